"""When a channel was in use, in a fixed amount of memory."""

from array import array
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

MOST_SPANS = 1024


class Occupancy:
    """Each transmission is kept until there are too many. Then neighbours share a span, which keeps their airtime."""

    def __init__(self) -> None:
        self.values = array("d")

    @classmethod
    def of(cls, parts: Iterable["Occupancy"]) -> "Occupancy":
        whole = cls()
        for part in parts:
            whole.values += part.values
            whole.make_room()
        return whole

    @property
    def spans(self) -> NDArray[np.float64]:
        """[spans, 3]: a start, an end and the airtime between them, in seconds."""
        return np.array(self.values).reshape(-1, 3)

    def shares(self, edges: NDArray[np.float64]) -> NDArray[np.float64]:
        """How much of the time between each edge and the next it was in use."""
        shares, step = np.zeros(len(edges) - 1), edges[1] - edges[0]
        for start, end, airtime in self.spans:
            first = min(max(int(edges.searchsorted(start, "right")) - 1, 0), len(shares) - 1)
            last = max(int(edges.searchsorted(end)), first + 1)
            within = np.diff(edges[first : last + 1].clip(start, end)) + 1e-9 * step
            shares[first:last] += airtime * within / within.sum() / step
        return shares.clip(max=1)

    def add(self, start: float, duration: float) -> None:
        self.values.extend((start, start + duration, duration))
        self.make_room()

    def make_room(self) -> None:
        if len(self.values) <= 3 * MOST_SPANS:
            return
        spans = self.spans
        starts, ends, airtimes = spans[spans[:, 0].argsort()].T
        cells = np.digitize(starts, np.linspace(starts[0], starts[-1], MOST_SPANS // 2))
        firsts = np.unique(cells, return_index=True)[1]
        shared = starts[firsts], np.maximum.reduceat(ends, firsts), np.add.reduceat(airtimes, firsts)
        self.values = array("d", np.column_stack(shared).tobytes())
