"""Whether two channels of a sound file are I and Q, or a receiver's audio twice."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from ..common.arrays import Samples
from .encodings import Encoding
from .recording import Recording

LEAST_COEFFICIENT = 0.9


def paired(rail: str, channels: int, sample_type: str | None) -> Encoding:
    """Pairs of channels are I and Q, unless `sample_type` is a real one."""
    is_complex = channels % 2 == 0 and not (sample_type or "").lower().startswith("r")
    encoding = Encoding.named(("c" if is_complex else "r") + rail)
    return replace(encoding, channels=channels // encoding.rails)


def are_equal(chunks: Iterable[Samples]) -> bool:
    """A closed squelch gives silence, which shows nothing, so the first sound decides."""
    with np.errstate(invalid="ignore"):
        return next((bool((iq.real == iq.imag).all()) for iq in chunks if (iq != iq[:1]).any()), False)


def are_in_proportion(chunks: Iterable[Samples]) -> bool:
    """By the circularity coefficient, which is 1 for one sound in two channels, and near 0 for I and Q."""
    pseudo_variance, variance = 0j, 0.0
    for iq in filter(len, chunks):
        centred = iq.astype(np.complex128) - iq.mean(dtype=np.complex128)
        pseudo_variance += np.sum(centred**2)
        variance += np.sum(abs(centred) ** 2)
    return abs(pseudo_variance) > LEAST_COEFFICIENT * variance


def as_audio_if_doubled(recording: Recording, is_lossy: bool = False) -> Recording:
    """Receivers save what they demodulate in both channels alike. A lossy codec adds its own noise to each."""
    encoding, are_alike = recording.encoding, are_in_proportion if is_lossy else are_equal
    if encoding.is_complex and are_alike(recording.chunks(recording.stretches[0])):
        return replace(recording, encoding=replace(encoding, is_complex=False, channels=2 * encoding.channels))
    return recording
