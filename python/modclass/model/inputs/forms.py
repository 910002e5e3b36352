"""The forms in which a network may read raw samples. Each maps [n, samples] to [n, channels, steps].

`xp` is the library that the frames belong to: NumPy, or in training PyTorch.
"""

import math
from collections.abc import Callable
from types import ModuleType
from typing import Any, Literal

import numpy as np

from ... import modclass_python as native
from ...common.arrays import Reals, Samples, as_rails

Form = Literal["iq", "amplitude_phase", "phase_difference", "spectrum", "spectrogram"]
SPECTROGRAM_BINS = 32


def amplitude_phase(frames: Any, xp: ModuleType = np) -> Any:
    return xp.stack([abs(frames), xp.angle(frames) / math.pi], 1)


def phase_difference(frames: Any, xp: ModuleType = np) -> Any:
    """With the amplitude, which says how far to trust it."""
    steps = frames * xp.roll(frames, 1, 1).conj()
    steps[:, 0] = 0
    return xp.stack([abs(frames), xp.angle(steps) / math.pi], 1)


def spectrum(frames: Any, xp: ModuleType = np) -> Any:
    """The magnitude, with DC in the middle."""
    return xp.asarray(abs(xp.fft.fftshift(xp.fft.fft(frames, norm="ortho"), 1)), dtype=xp.float32)[:, None]


def spectrogram(frames: Samples) -> Reals:
    """A channel for each bin. 1 is a full-scale tone, and 0 is 40 dB under it."""
    decibels = np.stack([native.spectrogram(frame, SPECTROGRAM_BINS, SPECTROGRAM_BINS // 4).T for frame in frames])
    return np.maximum(1 + decibels / np.float32(40), np.float32(-1))


FORMS: dict[Form, Callable[..., Any]] = {
    "iq": as_rails,
    "amplitude_phase": amplitude_phase,
    "phase_difference": phase_difference,
    "spectrum": spectrum,
    "spectrogram": spectrogram,
}
