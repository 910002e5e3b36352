"""The array types that cross the package, and what several folders do with them."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.complex64]
Reals = NDArray[np.float32]
Indices = NDArray[np.int64]
Values = TypeVar("Values", float, NDArray[Any])


def as_rails(frames: Samples) -> Reals:
    """[n, samples] -> [n, 2, samples]"""
    return np.stack([frames.real, frames.imag], 1)


def as_samples(rails: NDArray[Any]) -> Samples:
    """The inverse of `as_rails`, from any real type."""
    return rails.swapaxes(1, 2).astype(np.float32, order="C").view(np.complex64)[..., 0]


def power_of(iq: NDArray[Any]) -> Reals:
    return np.square(np.abs(iq))


def peak_offset(before: Values, top: Values, after: Values) -> Values:
    """How far from the middle one of three values the parabola through them peaks."""
    return 0.5 * (after - before) / (2 * top - before - after)


def text_of(digits: NDArray[np.integer[Any]]) -> str:
    return (digits + ord("0")).astype(np.uint8).tobytes().decode()
