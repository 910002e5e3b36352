"""Random draws and single-precision arithmetic that every part of the generator uses."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray
from scipy import fft, signal

from ..common.arrays import Reals, Samples

T = TypeVar("T")
Array = NDArray[Any]


@dataclass(frozen=True)
class Waveform:
    """A clean signal, centred on 0."""

    iq: Samples
    symbol_rate: float | None = None
    deviation: float | None = None
    """Of FSK: from the middle to the outer tones."""


def chance(rng: Generator, probability: float) -> bool:
    return rng.random() < probability


def pick(rng: Generator, options: Sequence[T]) -> T:
    return options[rng.integers(len(options))]


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return low * math.exp(rng.random() * math.log(high / low))


def cycled(word: ArrayLike, count: int) -> Array:
    """`np.resize`, which is slow for a short word."""
    word = np.asarray(word)
    return word[None].repeat(count // len(word) + 1, 0).ravel()[:count]


def interleaved(first: Array, second: Array) -> Array:
    return np.stack([first, second], 1).ravel()


def amplitude(decibels: float) -> float:
    return math.pow(10, decibels / 20)


def power(x: Array) -> float:
    return float(np.vdot(x, x).real) / len(x)


def at_unit_power(x: Array) -> Array:
    return x * (1 / math.sqrt(power(x) + 1e-30))


def white_noise(rng: Generator, count: int) -> Samples:
    """Complex Gaussian noise of unit power."""
    return (rng.standard_normal(2 * count, np.float32) * math.sqrt(0.5)).view(np.complex64)


def phasor(cycles: Array) -> Samples:
    """exp(2j pi cycles). Whole turns are dropped first, so single precision holds over any length."""
    angle = (cycles - np.rint(cycles)).astype(np.float32) * (2 * math.pi)
    result = np.empty(angle.shape, np.complex64)
    result.real, result.imag = np.cos(angle), np.sin(angle)
    return result


def tone(count: int, frequency: float, phase: float = 0.0) -> Samples:
    side = math.isqrt(count) + 1
    steps = np.arange(side) * frequency
    return np.multiply.outer(phasor(steps * side + phase), phasor(steps)).ravel()[:count]


def modulate_frequency(frequency: Array) -> Samples:
    return phasor(np.cumsum(frequency, dtype=np.float64))


def wander(rng: Generator, count: int, knots: float) -> Reals:
    """A smooth random curve of unit variance that turns about `knots` times."""
    stride = min(math.ceil(count / knots), 2 * count)
    first = int(rng.integers(stride))
    heights = rng.standard_normal(((first + count) // stride + 2, 1), np.float32) * 1.15
    curve = (heights[:-1] - heights[1:]) / 2 * np.cos(np.arange(stride, dtype=np.float32) * (math.pi / stride))
    curve += (heights[:-1] + heights[1:]) / 2
    return curve.ravel()[first : first + count]


def frequencies(count: int) -> Reals:
    """The frequency of each bin of a transform."""
    bins = np.arange(count, dtype=np.float32)
    bins[(count + 1) // 2 :] -= count
    return bins * (1 / count)


def low_pass(frequency: Reals, cutoff: float, order: int) -> Reals:
    """The gain of a Butterworth filter."""
    log_ratio = np.log(np.abs(frequency) * float(1 / cutoff) + 1e-2)
    return 1 / np.sqrt(1 + np.exp(np.minimum(np.maximum(2 * int(order) * log_ratio, -20), 40)))


def filtered(x: Array, gains: Array) -> Samples:
    """Circular filtering by a gain for each bin."""
    result: Samples = fft.ifft(fft.fft(x) * gains, overwrite_x=True)
    return result


def padded(x: Array) -> Array:
    """With zeros, to a length that transforms quickly."""
    return np.concatenate([x, np.zeros(fast_length(len(x)) - len(x), x.dtype)])


def band_passed(x: Array, centre: float, cutoff: float, order: int) -> Samples:
    """Through a Butterworth filter."""
    longer = padded(x)
    return filtered(longer, low_pass(frequencies(len(longer)) - centre, cutoff, order))[: len(x)]


def running_mean(x: Array, memory: float) -> Array:
    """Through a resistor and a capacitor whose time constant is `memory` samples."""
    keep = math.exp(-1 / memory)
    return signal.lfilter([1 - keep], [1, -keep], x).astype(np.float32)


def shaped(source: Array, gains: Array) -> Array:
    """Circular filtering of a real signal, by a gain for each bin of its real transform."""
    return fft.irfft(fft.rfft(source) * gains, len(source))


def fast_length(count: float) -> int:
    return int(fft.next_fast_len(max(math.ceil(count), 16), real=True))
