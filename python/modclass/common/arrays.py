"""The array types that cross the package."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.complex64]
Reals = NDArray[np.float32]
Indices = NDArray[np.int64]


def as_rails(frames: Samples) -> Reals:
    """[n, samples] -> [n, 2, samples]"""
    return np.stack([frames.real, frames.imag], 1)


def as_samples(rails: NDArray[Any]) -> Samples:
    """The inverse of `as_rails`, from any real type."""
    return rails.swapaxes(1, 2).astype(np.float32, order="C").view(np.complex64)[..., 0]
