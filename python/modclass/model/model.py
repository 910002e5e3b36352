"""A network with its card."""

import hashlib
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import yaml
from numpy.typing import ArrayLike
from threadpoolctl import ThreadpoolController

from .. import modclass_python as native
from .. import schema
from ..arrays import Reals
from ..errors import ModelError
from ..files import replacing
from .card import CARD_FILE, WEIGHTS_FILE, Card, ModelName, find_model, read_card, shipped_models

if TYPE_CHECKING:
    from torch import Tensor, nn

BATCH = 256
LARGEST_WEIGHTS = 1 << 30


def softmax(logits: Reals) -> Reals:
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    probabilities: Reals = odds / odds.sum(-1, keepdims=True)
    return probabilities


@cache
def openmp() -> ThreadpoolController:
    """OpenMP's thread count belongs to the calling thread, whereas torch's own setting is the whole program's."""
    return ThreadpoolController().select(user_api="openmp")


def at_precision(state: dict[str, "Tensor"], precision: str) -> dict[str, "Tensor"]:
    import torch

    return {
        name: tensor.to("cpu", getattr(torch, precision) if tensor.is_floating_point() else None).contiguous()
        for name, tensor in state.items()
    }


class Model:
    """Names the modulation in frames of samples. Make one with `load_model`."""

    def __init__(self, card: Card, network: "nn.Module", device: str = "cpu", threads: int = 1) -> None:
        self.card = card
        self.device = device
        self.threads = threads
        self.network = network.to(device).eval()

    @property
    def labels(self) -> tuple[str, ...]:
        return self.card.labels

    def predict(self, frames: ArrayLike) -> Reals:
        """complex64 [n, samples], one signal in each -> float32 [n, labels], calibrated probabilities.

        Gain, offset and oversampling are free. A frame holds at least 32 samples; past 65,536 it is judged in parts.
        """
        frames = np.asarray(frames)
        if frames.ndim != 2 or not np.iscomplexobj(frames):
            raise ModelError(
                f"frames must be complex with the shape [n, samples], not {frames.dtype} {list(frames.shape)}"
            )
        parts = -(-frames.shape[1] // native.LONGEST_FRAME) or 1
        size = frames.shape[1] // parts
        looks = frames[:, : parts * size].reshape(len(frames) * parts, size)
        logits = np.empty((len(looks), len(self.labels)), np.float32)
        for first in range(0, len(looks), BATCH):
            logits[first : first + BATCH] = self.logits(self.card.input.prepare(looks[first : first + BATCH])[0])
        return softmax(logits.reshape(len(frames), parts, len(self.labels)).mean(1))

    def logits(self, inputs: Reals) -> Reals:
        """[n, *card.input.shape] -> [n, labels], calibrated."""
        import torch

        torch.get_num_threads()  # On a new thread, torch's first call would undo the limit below.
        with torch.inference_mode(), openmp().limit(limits=self.threads):
            batch = torch.from_numpy(np.require(inputs, np.float32, ["C", "W"])).to(self.device)
            logits: Reals = self.network(batch).cpu().numpy()
        return logits / np.float32(self.card.calibration.temperature)

    def save(self, folder: Path) -> None:
        """Weights are stored at half precision."""
        from safetensors.torch import save

        weights = save(at_precision(self.network.state_dict(), "float16"))
        card = replace(self.card, weights_sha256=hashlib.sha256(weights).hexdigest())
        folder.mkdir(parents=True, exist_ok=True)
        with replacing(folder / CARD_FILE) as card_file, replacing(folder / WEIGHTS_FILE) as weights_file:
            weights_file.write_bytes(weights)
            card_file.write_text(yaml.safe_dump(schema.plain(card), sort_keys=False, default_flow_style=None), "utf-8")


def read_weights(path: Path, card: Card) -> bytes:
    try:
        if path.stat().st_size > LARGEST_WEIGHTS:
            raise ModelError(f"{path}: larger than the limit of {LARGEST_WEIGHTS} bytes")
        weights = path.read_bytes()
    except OSError as error:
        raise ModelError(f"{path}: {error.strerror}") from error
    if card.weights_sha256 not in (None, hashlib.sha256(weights).hexdigest()):
        raise ModelError(f"{path}: damaged or replaced: its checksum is not the one in {CARD_FILE}")
    return weights


def check_device(device: str) -> None:
    if device == "cpu":
        return
    import torch

    if device not in ["cuda"] * torch.cuda.is_available() + [
        f"cuda:{index}" for index in range(torch.cuda.device_count())
    ]:
        raise ModelError(f"the device '{device}' is not available to this PyTorch; use 'cpu'")


def check_model(name: "Model | ModelName", device: str) -> Card:
    """The card of a model whose weights are all there. On the CPU this is quick, and does not import torch."""
    if isinstance(name, Model):
        return name.card
    card = read_card(name)
    read_weights(find_model(name) / WEIGHTS_FILE, card)
    check_device(device)
    return card


def load_model(name: ModelName = "default", device: str = "cpu", threads: int = 1) -> Model:
    """A shipped model by name, or a model's folder. Nothing in the folder is unpickled or run."""
    card = read_card(name)
    path = find_model(name) / WEIGHTS_FILE
    weights = read_weights(path, card)

    import torch
    from safetensors import SafetensorError
    from safetensors.torch import load

    from ..nets import build_network

    check_device(device)
    with torch.device("meta"):  # Takes no memory, and leaves the host program's random numbers alone.
        network = build_network(card)
    try:
        with openmp().limit(limits=1):
            network.load_state_dict(at_precision(load(weights), "float32"), assign=True)
    except (SafetensorError, RuntimeError) as error:
        raise ModelError(f"{path}: does not fit {CARD_FILE}: {' '.join(str(error).split()):.200}") from error
    return Model(card, network, device, threads)


@cache
def shipped_model(name: str, device: str) -> Model:
    return load_model(name, device)


def as_model(model: Model | ModelName, device: str = "cpu") -> Model:
    """Shipped models are loaded once. A user's folder may change between calls, so it is read each time."""
    if isinstance(model, Model):
        return model
    return (
        shipped_model(model, device)
        if isinstance(model, str) and model in shipped_models()
        else load_model(model, device)
    )
