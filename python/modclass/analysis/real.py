"""Real signals, such as audio. Their band from 0 to half the rate becomes complex samples at half the rate."""

from collections.abc import Iterable, Iterator

import numpy as np

from ..common.arrays import Samples
from ..signals import Tuning

PERIOD = 1024
SHIFT = 257 / PERIOD
"""What comes to lie at 0, in cycles per real sample. A line there is lost as DC, so it is no round frequency."""
REACH = 512
"""Of the filter, each way. It leaves out at most 0.4% of the rate at each end of the band."""


def as_complex(chunks: Iterable[Samples]) -> Iterator[Samples]:
    """Sample k is of the instant of the real sample 2k. A sine keeps its amplitude."""
    from scipy.signal import firwin, oaconvolve

    taps = (2 * firwin(2 * REACH + 1, 0.494, window=("kaiser", 8))).astype(np.float32)
    turns = np.exp(-2j * np.pi * SHIFT * np.arange(PERIOD)).astype(np.complex64)
    held, position = np.zeros(REACH, np.complex64), 0

    def drain(samples: Samples) -> tuple[Samples, Samples]:
        """The output whose taps all lie in these samples, and those that the next output needs."""
        count = (len(samples) - 2 * REACH + 1) // 2
        return (oaconvolve(samples, taps, "valid")[::2], samples[2 * count :]) if count > 0 else (samples[:0], samples)

    for chunk in chunks:
        real = np.nan_to_num(chunk.real, posinf=0, neginf=0)  # A transform would spread them over the chunk.
        output, held = drain(np.concatenate([held, real * np.resize(np.roll(turns, -position), len(real))]))
        position += len(real)
        yield output
    yield drain(np.pad(held, (0, REACH - position % 2)))[0]


def complex_tuning(tuning: Tuning) -> Tuning:
    """That of what `as_complex` gives."""
    if tuning.sample_rate is None:
        return Tuning(seconds=tuning.seconds)
    return Tuning(tuning.sample_rate / 2, (tuning.center_hz or 0) + SHIFT * tuning.sample_rate, tuning.seconds)
