"""For how long each frequency was listened to."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from enum import IntEnum, auto
from itertools import accumulate
from typing import NamedTuple


class Scale(IntEnum):
    """Frequencies compare only on one scale."""

    ON_AIR = auto()
    OFFSET = auto()
    CYCLES_PER_SAMPLE = auto()

    @classmethod
    def of(cls, on_air_hz: float | None, sample_rate: float | None) -> "Scale":
        return cls.CYCLES_PER_SAMPLE if sample_rate is None else cls.OFFSET if on_air_hz is None else cls.ON_AIR


class Passband(NamedTuple):
    scale: Scale
    low: float
    high: float

    @classmethod
    def around(cls, tuned_hz: float | None, sample_rate: float | None) -> "Passband":
        scale, half = Scale.of(tuned_hz, sample_rate), (sample_rate or 1) / 2
        middle = tuned_hz or 0 if scale is Scale.ON_AIR else 0
        return cls(scale, middle - half, middle + half)


class Listening:
    def __init__(self, passbands: Iterable[tuple[Passband, float]]) -> None:
        """Each comes with its seconds."""
        steps: dict[tuple[Scale, float], float] = defaultdict(float)
        for (scale, low, high), seconds in passbands:
            steps[scale, low] += seconds
            steps[scale, high] -= seconds
        self.edges = sorted(steps)
        self.seconds = list(accumulate((steps[edge] for edge in self.edges), initial=0.0))

    def at(self, scale: Scale, hertz: float) -> float:
        return self.seconds[bisect_right(self.edges, (scale, hertz))]
