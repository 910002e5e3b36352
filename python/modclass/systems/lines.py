"""Spectral lines, judged against the spectrum around them."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import modclass_python as native
from ..common.arrays import Samples, peak_offset, power_of

NEIGHBOURS = 48
"""The floor is measured over this many bins on each side, besides those that are searched."""


class Line(NamedTuple):
    frequency: float = 0
    """In cycles per sample."""
    amplitude: float = 0
    """As a complex tone. A real one swings twice as far."""
    strength: float = 0


def fast_size(least: int) -> int:
    size = 1 << (least - 1).bit_length()
    return size // 4 * 3 if size // 4 * 3 >= least else size


def strongest_line(x: NDArray[Any], low: float, high: float) -> Line:
    """Between two frequencies, each widened by half a bin. The strength allows for the search."""
    center, reach = (low + high) / 2, (high - low + 1 / len(x)) / 2
    around = reach + NEIGHBOURS / len(x)
    if around > 0.5:
        return Line()
    tuned, ratio = native.select_band(x.astype(np.complex64, copy=False), center, around, 1.3 * around, 2.6 * around)
    size = fast_size(4 * len(tuned))
    power, offsets = power_of(np.fft.fft(tuned, size)), np.fft.fftfreq(size, 1.0) * ratio
    # A slope makes the mean of the whole too low for one side.
    floor = max(np.median(power[(side * offsets >= 0) & (side * offsets <= around)]) for side in (1, -1)) / math.log(2)
    peak = int(np.where(np.abs(offsets) <= reach, power, 0).argmax())
    if not floor > 0:
        return Line()
    before, top, after = np.sqrt(power.take([peak - 1, peak, peak + 1], mode="wrap")).tolist()
    nudge = peak_offset(before, top, after) if top > max(before, after) else 0
    floor_bins = around * len(x) / 2  # A median is worth a mean of half as many.
    strength = floor_bins * math.log1p(top * top / floor / floor_bins) - math.log(4 * reach * len(x))
    return Line(center + float(offsets[peak]) + nudge * ratio / size, top / len(tuned), strength)


def prefix_line(iq: Samples, lag: int, shortest: float, longest: float) -> Line:
    """Of a cyclic prefix: the samples resemble those a lag later once in each symbol, whose length is sought."""
    product = iq[lag:] * iq[:-lag].conj()
    return strongest_line(product - product.mean(), 1 / longest, 1 / shortest) if len(product) > 2 * longest else Line()
