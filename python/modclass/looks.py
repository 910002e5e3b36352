"""A long signal is judged by a few looks at it."""

import numpy as np

from .arrays import Samples

MOST_LOOKS = 4


def take_looks(iq: Samples, size: int) -> Samples:
    """[looks, samples]: up to `MOST_LOOKS` stretches of at most `size`, spread evenly from the start to the end."""
    count = min(-(-len(iq) // size), MOST_LOOKS)
    size = min(size, len(iq) // count)
    return np.stack([iq[first : first + size] for first in np.linspace(0, len(iq) - size, count).astype(int)])


def middle_look(iq: Samples, size: int) -> Samples:
    """[1, samples]"""
    looks = take_looks(iq, size)
    return looks[[len(looks) // 2]]
