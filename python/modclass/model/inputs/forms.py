"""The forms in which a network may read raw samples. Each maps [n, samples] to [n, channels, steps]."""

from collections.abc import Callable
from typing import Literal

import numpy as np

from ... import modclass_python as native
from ...common.arrays import Reals, Samples, as_rails

Form = Literal["iq", "amplitude_phase", "phase_difference", "spectrum", "spectrogram"]
SPECTROGRAM_BINS = 32


def amplitude_phase(frames: Samples) -> Reals:
    return np.stack([np.abs(frames), np.angle(frames) / np.float32(np.pi)], 1)


def phase_difference(frames: Samples) -> Reals:
    """With the amplitude, which says how far to trust it."""
    steps = np.pad(frames[:, 1:] * frames[:, :-1].conj(), ((0, 0), (1, 0)))
    return np.stack([np.abs(frames), np.angle(steps) / np.float32(np.pi)], 1)


def spectrum(frames: Samples) -> Reals:
    """The magnitude, with DC in the middle."""
    return np.abs(np.fft.fftshift(np.fft.fft(frames, norm="ortho"), 1)).astype(np.float32)[:, None]


def spectrogram(frames: Samples) -> Reals:
    """A channel for each bin. 1 is a full-scale tone, and 0 is 40 dB under it."""
    decibels = np.stack([native.spectrogram(frame, SPECTROGRAM_BINS, SPECTROGRAM_BINS // 4).T for frame in frames])
    return np.maximum(1 + decibels / np.float32(40), np.float32(-1))


FORMS: dict[Form, Callable[[Samples], Reals]] = {
    "iq": as_rails,
    "amplitude_phase": amplitude_phase,
    "phase_difference": phase_difference,
    "spectrum": spectrum,
    "spectrogram": spectrogram,
}
