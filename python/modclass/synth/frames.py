"""Sets of labelled frames."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from ..common.arrays import Indices, Reals, Samples, as_rails, as_samples
from ..common.files import replacing
from ..errors import RecordingError
from .captures import Conditions, capture


@dataclass(frozen=True)
class Rails:
    """Frames that are stored as real rails, perhaps on disk. They become complex only as they are read."""

    stored: Any
    """[frames, 2, samples], or with `axis` 2 [frames, samples, 2]."""
    axis: int = 1

    @property
    def shape(self) -> tuple[int, int]:
        return self.stored.shape[0], self.stored.shape[3 - self.axis]

    def __getitem__(self, rows: Indices) -> Samples:
        wanted, order = np.unique(rows, return_inverse=True)  # HDF5 reads only rising rows.
        return as_samples(np.moveaxis(self.stored[wanted][order], self.axis, 1))


@dataclass(frozen=True)
class Frames:
    MOST_SAMPLES: ClassVar[int] = 1 << 29

    iq: Samples | Rails
    """[frames, samples]"""
    label: NDArray[np.str_]
    snr: Reals
    """In dB over the whole sampled band; NaN for noise, and where it is not known."""

    @classmethod
    def joined(cls, parts: Sequence["Frames"]) -> "Frames":
        if len(parts) == 1:
            return parts[0]
        if len(sizes := {part.iq.shape[1] for part in parts}) > 1:
            raise RecordingError(f"frames of different lengths cannot be used together: {sorted(sizes)}")
        iq, label, snr = zip(*((part.read(), part.label, part.snr) for part in parts), strict=True)
        return cls(np.concatenate(iq), np.concatenate(label), np.concatenate(snr))

    def __len__(self) -> int:
        return len(self.label)

    def read(self) -> Samples:
        return self.iq[np.arange(len(self))] if isinstance(self.iq, Rails) else self.iq

    def save(self, path: Path) -> None:
        with replacing(path) as scratch, scratch.open("wb") as file:
            np.savez(file, iq=as_rails(self.read()), label=self.label, snr=self.snr)


def synthesise(
    seed: int | Generator, labels: Sequence[str], count: int, samples: int, conditions: Conditions
) -> Frames:
    """The labels take turns."""
    rng = np.random.default_rng(seed)
    turns = np.resize(labels, count)
    iq, snr = np.empty((count, samples), np.complex64), np.empty(count, np.float32)
    for row, label in enumerate(turns.tolist()):
        made = capture(rng, label, samples, conditions)
        iq[row], snr[row] = made.iq, made.whole_band_snr_db
    return Frames(iq, turns, snr)
