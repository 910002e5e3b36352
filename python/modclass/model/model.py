"""A network with its card."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from copy import copy
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike
from threadpoolctl import ThreadpoolController

from .. import modclass_python as native
from ..common.arrays import Reals, Samples, as_samples
from ..common.choices import Augmentation
from ..errors import ModelError
from .card import Card
from .inputs.augmentation import check_augmentation
from .inputs.kinds import Prepared
from .inputs.pieces import BATCH, pieces_of
from .storage import save_model

if TYPE_CHECKING:
    from torch import Tensor, nn

BATCH_SAMPLES = BATCH * 4096


def softmax(logits: Reals) -> Reals:
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    probabilities: Reals = odds / odds.sum(-1, keepdims=True)
    return probabilities


@cache
def openmp() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="openmp")


def on_threads(count: int) -> AbstractContextManager[object]:
    """OpenMP's thread count belongs to the calling thread, whereas torch's own setting is the whole program's."""
    import torch

    torch.get_num_threads()  # On a new thread, torch's first call would undo the limit.
    return openmp().limit(limits=count)


def as_frames(frames: ArrayLike) -> Samples:
    frames = np.asarray(frames)
    if frames.ndim != 2 or not np.iscomplexobj(frames):
        raise ModelError(f"frames must be complex with the shape [n, samples], not {frames.dtype} {list(frames.shape)}")
    return frames


class Model:
    """Names the modulation in frames of samples. Make one with `load_model`."""

    augment: Augmentation = "none"

    def __init__(self, card: Card, network: "nn.Module", device: str = "cpu", threads: int = 1) -> None:
        self.card = card
        self.device = device
        self.threads = threads
        self.network = network.to(device).eval()

    @property
    def labels(self) -> tuple[str, ...]:
        return self.card.labels

    def augmented(self, augment: Augmentation) -> "Model":
        """The same model, fusing its verdicts on every view of a frame: rotation, flip, noise or rotation_flip."""
        check_augmentation(augment, self.labels)
        twin = copy(self)
        twin.augment = augment
        return twin

    def predict(self, frames: ArrayLike) -> Reals:
        """complex64 [n, samples], one signal in each -> float32 [n, labels], calibrated probabilities.

        A frame holds at least 32 samples. One that is longer than the model reads is judged in parts.
        """
        frames = as_frames(frames)
        logits = np.empty((len(frames), len(self.labels)), np.float32)
        step = BATCH_SAMPLES // max(frames.shape[1], self.card.input.frame_size) or 1
        for first in range(0, len(frames), step):
            pieces, _ = pieces_of(self.card.input, frames[first : first + step], None, self.augment)
            logits[first : first + step] = self.fused(pieces)
        return softmax(logits)

    def recover(self, frames: ArrayLike) -> Samples:
        """What a `recovernet` takes to have been sent: [n, samples] at about unit power, for frames of its length."""
        if (restorer := getattr(self.network, "restorer", None)) is None:
            raise ModelError(f"the architecture {self.card.architecture} restores no waveform")
        return as_samples(self.run(restorer, self.card.input.prepare(as_frames(frames))[0]))

    def prepare(self, frames: Samples, band: native.Band | None = None) -> Prepared:
        """The pieces of each frame, and its parameters, which are measured whatever the network reads."""
        pieces, parameters = pieces_of(self.card.input, frames, band, self.augment, measure=True)
        return pieces, parameters or native.describe(frames[:, : native.LONGEST_FRAME], (), band, measure=True)[1]

    def fused(self, pieces: Reals) -> Reals:
        """[n, pieces, *card.input.shape] -> logits [n, labels]"""
        return self.logits(pieces.reshape(-1, *pieces.shape[2:])).reshape(*pieces.shape[:2], -1).mean(1)

    def logits(self, inputs: Reals) -> Reals:
        """[n, *card.input.shape] -> [n, labels], calibrated."""
        return self.run(self.network, inputs) / np.float32(self.card.calibration.temperature)

    def run(self, network: Callable[["Tensor"], "Tensor"], inputs: Reals) -> Reals:
        import torch

        with torch.inference_mode(), on_threads(self.threads):
            rows = torch.from_numpy(np.require(inputs, np.float32, ["C", "W"]))
            return np.concatenate([network(batch.to(self.device)).cpu().numpy() for batch in rows.split(BATCH)])

    def save(self, folder: Path | str) -> None:
        save_model(self.card, self.network, Path(folder))
