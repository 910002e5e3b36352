"""A long signal is judged by a few snapshots of it."""

import numpy as np

from ..common.arrays import Samples

MOST_SNAPSHOTS = 4


def take_snapshots(iq: Samples, size: int) -> Samples:
    """[snapshots, samples]: up to `MOST_SNAPSHOTS` runs of at most `size`, spread evenly from the start to the end."""
    if len(iq) <= size:
        return iq[None]
    count = min(-(-len(iq) // size), MOST_SNAPSHOTS)
    size = min(size, len(iq) // count)
    return np.stack([iq[(len(iq) - size) * number // (count - 1) :][:size] for number in range(count)])


def middle_snapshot(iq: Samples, size: int) -> Samples:
    """[1, samples]"""
    snapshots = take_snapshots(iq, size)
    return snapshots[[len(snapshots) // 2]]
