"""Which of a long signal's excerpts are examined."""

from dataclasses import dataclass

from .. import modclass_python as native
from .gathering import Gathered

LONGEST_REST = 16
"""In excerpts."""


@dataclass
class Watch:
    band: native.Band
    power: float
    examined: int = 0
    """Excerpts since the box or the power last changed."""
    rested: int = 0

    def is_steady(self, band: native.Band, power: float) -> bool:
        in_place = abs(band.center - self.band.center) < 0.05 * band.width
        return in_place and 0.8 < self.band.width / band.width < 1.25 and power / 2 <= self.power <= 2 * power


class Schedule:
    """A signal whose box and power hold still is examined ever more rarely.

    It goes by the detections alone, so that a whole batch can be chosen before the network sees any of it.
    """

    def __init__(self) -> None:
        self.longest_rest = LONGEST_REST
        self.watches: dict[int, Watch] = {}

    def is_due(self, seen: native.Detection, gathered: Gathered | None) -> bool:
        if seen.final:
            self.watches.pop(seen.id, None)
            return True
        if gathered is None:
            return False
        watch, band, power = self.watches.get(seen.id), seen.occupied, seen.power
        if watch is None or not watch.is_steady(band, power):
            watch = self.watches[seen.id] = Watch(band, power)
        elif gathered.supersedes:
            return watch.rested == 0
        elif watch.rested < min(watch.examined // 2, self.longest_rest):
            watch.rested += 1
            return False
        watch.examined, watch.rested = watch.examined + 1, 0
        return True
