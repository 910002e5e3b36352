"""Pulse shapes, as gains against frequency in units of the symbol rate, and trains of them."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import fft

from ..common.arrays import Reals, Samples
from .basics import Array, fast_length, frequencies, low_pass

FEWEST_SYMBOLS = 24
"""With fewer, a keyed carrier would not show what it is."""


@dataclass(frozen=True)
class Pulse:
    gain: Callable[[Reals], Array]
    reach: float
    """The frequency past which the gain is nil."""


def raised_cosine(roll_off: float, root: bool) -> Pulse:
    def gain(f: Reals) -> Array:
        edge = np.cos(np.minimum(np.maximum(np.abs(f) - (1 - roll_off) / 2, 0) / roll_off, 1) * (math.pi / 2))
        return edge if root else edge * edge

    return Pulse(gain, (1 + roll_off) / 2)


def rectangle(cutoff: float, order: int = 3) -> Pulse:
    """Hard keying through the transmitter's low-pass filter."""
    return Pulse(lambda f: np.sinc(f) * low_pass(f, cutoff, order), cutoff * 216 ** (1 / order))


def gaussian(bandwidth_time: float) -> Pulse:
    return Pulse(lambda f: np.sinc(f) * np.exp(-math.log(2) / 2 * (f / bandwidth_time) ** 2), 5 * bandwidth_time)


def half_sine(symbols: float) -> Pulse:
    return Pulse(lambda f: (np.sinc(f * symbols - 0.5) + np.sinc(f * symbols + 0.5)) * (math.pi / 4), 8)


def hann() -> Pulse:
    """A raised cosine in time, two symbols long, as PSK31 has."""
    return Pulse(lambda f: np.sinc(2 * f) + (np.sinc(2 * f - 1) + np.sinc(2 * f + 1)) / 2, 3)


@dataclass(frozen=True)
class Clock:
    """A whole number of symbols in a span that transforms quickly and is longer than the signal.

    Shaping is circular over the span. Any rate is met to half a symbol in the span, and the cut hides the circle.
    """

    symbols: int
    span: int

    @classmethod
    def covering(cls, count: int, rate: float, slack: float) -> "Clock":
        span = fast_length(count * (1 + slack) + 6 / rate)
        return cls(max(round(span * rate), 2), span)

    @property
    def rate(self) -> float:
        return self.symbols / self.span

    def shape(self, values: Array, pulse: Pulse, delay: float = 0.5) -> Samples:
        """One pulse for each value. The first peaks `delay` symbols in."""
        width = min(2 * math.ceil(pulse.reach * self.symbols) + 1, self.span)
        bins = np.rint(frequencies(width) * width).astype(np.intp)
        f = bins.astype(np.float32) / self.symbols
        turn = f * (-2 * math.pi * delay)
        spectrum = np.zeros(self.span, np.complex64)
        weights = pulse.gain(f) * (np.cos(turn) + 1j * np.sin(turn))
        spectrum[bins] = fft.fft(values.astype(np.complex64), norm="forward").take(bins, mode="wrap") * weights
        result: Samples = fft.ifft(spectrum, norm="forward", overwrite_x=True)
        return result
