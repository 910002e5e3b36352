"""Steady lines: a pilot tone, and the rhythm of a cyclic prefix."""

from dataclasses import dataclass

from ..lines import prefix_line, strongest_line
from ..matches import DRIFT, Match
from ..reception import Reception
from .base import Name, Positive, SampleMatcher, Span

FEWEST_CYCLES = 100
"""So that the frequency is known to about 0.5%."""
FEWEST_SYMBOLS = 10


@dataclass(frozen=True, eq=False)
class Tone(SampleMatcher):
    name: Name
    frequency_hz: Positive
    swing: Span
    """The least and the most: in hertz inside FM, and as a depth inside AM."""

    def find(self, reception: Reception) -> list[Match]:
        frequency = self.frequency_hz / reception.rate
        if frequency >= 0.5 or frequency * len(reception.iq) < FEWEST_CYCLES:
            return []
        line = strongest_line(reception.iq, frequency * (1 - DRIFT), frequency * (1 + DRIFT))
        is_in_range = self.swing[0] <= 2 * line.amplitude <= self.swing[1]
        return [Match(reception.start, self.name, line.strength)] * is_in_range


@dataclass(frozen=True, eq=False)
class CyclicPrefix(SampleMatcher):
    name: Name
    length_s: Positive
    useful_s: Positive
    """The symbol without its prefix."""

    def find(self, reception: Reception) -> list[Match]:
        lag, symbol = round(self.useful_s * reception.rate), (self.useful_s + self.length_s) * reception.rate
        if not lag or len(reception.iq) < FEWEST_SYMBOLS * symbol:
            return []
        line = prefix_line(reception.iq, lag, symbol * (1 - DRIFT), symbol * (1 + DRIFT))
        # Power that comes and goes at that rate would leave a line at any lag.
        other = prefix_line(reception.iq, lag * 4 // 7 + 1, symbol * (1 - DRIFT), symbol * (1 + DRIFT))
        return [Match(reception.start, self.name, line.strength)] * (line.amplitude > 4 * other.amplitude)
