"""Where a word lies among digits."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...common.arrays import Indices

PREAMBLE_ERRORS = 1 / 8
PREAMBLE_END = 12
"""A preamble ends within this many digits of a place at which it fits, and no longer does then."""


def agreements(values: Indices, word: Indices) -> NDArray[np.unsignedinteger[Any]]:
    """How many of its digits are right, at each place where it has room."""
    if (places := len(values) - len(word) + 1) <= 0:
        return np.zeros(0, np.uint8)
    shifted: NDArray[np.int8] = np.ndarray((len(word), places), np.int8, values.astype(np.int8), strides=(1, 1))
    is_right = shifted == word.astype(np.int8)[:, None]
    return np.add.reduce(is_right.view(np.uint8), dtype=np.uint8 if len(word) < 256 else np.uint16)


def after_preamble(values: Indices, preamble: Indices) -> NDArray[np.bool_]:
    """For each digit, whether a word may start there. Many systems share a preamble, so it only narrows the search."""
    if not len(preamble):
        return np.ones(len(values), bool)
    fits = np.zeros(len(values) + 1 + PREAMBLE_END, bool)
    fits[len(preamble) : len(values) + 1] = agreements(values, preamble) >= (1 - PREAMBLE_ERRORS) * len(preamble)
    return fits[: len(values)] & ~fits[PREAMBLE_END:-1]
