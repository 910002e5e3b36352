"""For how long each frequency was listened to."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple


class Passband(NamedTuple):
    is_on_air: bool
    """Otherwise its edges are offsets."""
    low: float
    high: float

    @classmethod
    def around(cls, tuned_hz: float | None, sample_rate: float | None) -> "Passband":
        is_on_air, half = tuned_hz is not None and sample_rate is not None, (sample_rate or 1) / 2
        middle = tuned_hz or 0 if is_on_air else 0
        return cls(is_on_air, middle - half, middle + half)


class Listening:
    def __init__(self, passbands: Iterable[tuple[Passband, float]]) -> None:
        """Each comes with its seconds."""
        steps: dict[tuple[bool, float], float] = defaultdict(float)
        for (is_on_air, low, high), seconds in passbands:
            steps[is_on_air, low] += seconds
            steps[is_on_air, high] -= seconds
        self.edges = sorted(steps)
        self.seconds = list(accumulate((steps[edge] for edge in self.edges), initial=0.0))

    def at(self, is_on_air: bool, hertz: float) -> float:
        return self.seconds[bisect_right(self.edges, (is_on_air, hertz))]
