"""How the receiver was tuned at each sample of the input."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...common.arrays import Indices
from ...signals import Tuning

MOST_SEGMENTS = 1024


class Passband(NamedTuple):
    """A tuning without its clocks. The display shows one at a time."""

    rate: float
    center: float
    """0 where it is unknown."""
    is_real: bool
    has_rate: bool

    @classmethod
    def of(cls, tuning: Tuning) -> "Passband":
        return cls(tuning.rate, tuning.on_air(0) or 0, tuning.is_real, tuning.sample_rate is not None)

    @property
    def per_hertz(self) -> float:
        """Decibels to take from a density for each cycle per sample."""
        return 10 * math.log10(self.rate)

    @property
    def edges(self) -> tuple[float, float]:
        return self.center - (0 if self.is_real else self.rate / 2), self.center + self.rate / 2


class Timeline:
    """It never changes, so threads may share it."""

    def __init__(self, segments: Iterable[tuple[int, Tuning]]) -> None:
        """The first sample and the tuning of each capture segment, in order."""
        self.segments = list(segments)
        self.firsts = np.array([first for first, _ in self.segments])
        self.passbands: dict[Passband, int] = {}
        self.kinds = np.array(
            [self.passbands.setdefault(Passband.of(tuning), len(self.passbands)) for _, tuning in self.segments]
        )
        self.latest = Passband.of(self.segments[-1][1])

    def then(self, first: int, tuning: Tuning) -> "Timeline":
        earlier = [each for each in self.segments[1 - MOST_SEGMENTS :] if each[0] < first]
        return Timeline([*earlier, (first, tuning)])

    def tuning_at(self, sample: float) -> Tuning:
        return self.segments[max(int(self.firsts.searchsorted(sample, "right")) - 1, 0)][1]

    def covers(self, passband: Passband, samples: Indices) -> NDArray[np.bool_]:
        """Which of the samples were received in that passband."""
        places = self.firsts.searchsorted(samples, "right") - 1
        return (places >= 0) & (self.kinds[places] == self.passbands.get(passband))
