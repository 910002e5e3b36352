"""How long a scan has listened at each of its steps, by the count of the radio's samples."""

from bisect import bisect_right
from typing import NamedTuple

REMEMBERED = 4096
"""Dwells. A record comes soon after its own has ended."""


class Dwell(NamedTuple):
    first: int
    """The first sample after the tuner had settled."""
    earlier: int
    """The samples of that step's dwells before this one."""


class Dwells:
    """One thread steps, and another may ask."""

    def __init__(self, steps: int, rate: float) -> None:
        self.rate, self.samples, self.current = rate, [0] * steps, 0
        self.recent = [Dwell(0, 0)]

    def step(self, left: int, first: int) -> None:
        """The current dwell ended at the sample `left`, and the next step's begins at `first`."""
        self.samples[self.current] += max(left - self.recent[-1].first, 0)
        self.current = (self.current + 1) % len(self.samples)
        self.recent = [*self.recent[-REMEMBERED:], Dwell(first, self.samples[self.current])]

    def before(self, start: int, end: int) -> float:
        """The seconds for which the step of a signal with these samples had been listened to when it began."""
        recent = self.recent
        dwell = recent[max(bisect_right(recent, (start + end) // 2, key=lambda each: each.first) - 1, 0)]
        return max(dwell.earlier + start - dwell.first, 0) / self.rate

    @property
    def least(self) -> float:
        return min(self.samples) / self.rate
