"""A long signal is judged by a few snapshots of it."""

import numpy as np

from ..common.arrays import Samples

MOST_SNAPSHOTS = 4


def take_snapshots(iq: Samples, size: int) -> Samples:
    """[snapshots, samples]: up to `MOST_SNAPSHOTS` runs of at most `size`, spread evenly from the start to the end."""
    count = min(-(-len(iq) // size), MOST_SNAPSHOTS)
    size = min(size, len(iq) // count)
    return np.stack([iq[first : first + size] for first in np.linspace(0, len(iq) - size, count).astype(int)])


def middle_snapshot(iq: Samples, size: int) -> Samples:
    """[1, samples]"""
    snapshots = take_snapshots(iq, size)
    return snapshots[[len(snapshots) // 2]]
