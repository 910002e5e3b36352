"""Sets of labelled frames, and the `.npz` files that hold them."""

import math
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from ..arrays import Reals, Samples
from ..errors import RecordingError
from ..files import replacing
from .captures import Conditions, capture


@dataclass(frozen=True)
class Frames:
    MOST_SAMPLES: ClassVar[int] = 1 << 29

    iq: Samples
    """[frames, samples]"""
    label: NDArray[np.str_]
    snr: Reals
    """In dB over the whole sampled band; NaN for noise."""

    def save(self, path: Path) -> None:
        with replacing(path) as scratch, scratch.open("wb") as file:
            np.savez(file, iq=np.stack([self.iq.real, self.iq.imag], 1), label=self.label, snr=self.snr)

    @classmethod
    def load(cls, path: Path) -> "Frames":
        try:
            with np.load(path) as arrays:
                rails, label, snr = (arrays["iq"], arrays["label"].astype(str), arrays["snr"].astype(np.float32))
        except (zipfile.BadZipFile, KeyError, ValueError, TypeError, EOFError) as error:
            raise RecordingError(f"{path}: not an .npz file with iq, label and snr: {error}") from error
        if rails.ndim != 3 or rails.shape[1] != 2 or not label.shape == snr.shape == rails.shape[:1] != (0,):
            raise RecordingError(f"{path}: iq must be [frames, 2, samples], with one label and one snr for each frame")
        return cls(rails.swapaxes(1, 2).astype(np.float32, order="C").view(np.complex64)[..., 0], label, snr)


def synthesise(seed: int, labels: Sequence[str], count: int, samples: int, conditions: Conditions) -> Frames:
    """The labels take turns."""
    rng = np.random.default_rng(seed)
    frames = Frames(
        np.empty((count, samples), np.complex64), np.resize(labels, count), np.full(count, np.nan, np.float32)
    )
    for row, label in enumerate(frames.label.tolist()):
        made = capture(rng, label, samples, conditions)
        frames.iq[row] = made.iq
        for truth in made.signals:
            frames.snr[row] = truth.snr_db + 10 * math.log10(truth.bandwidth)
    return frames
