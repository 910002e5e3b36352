"""How much searching a second of input may cost, however crowded the band.

Work is counted in samples and not by a clock, so that the same input always gives the same results.
"""

import math

PER_SECOND = 1.5e6
"""About a tenth of a core."""
MOST_SAVED = 2e6
AMPLE = 0.85 * MOST_SAVED
OVERHEAD = 5000
"""Of each pass over some samples, in samples."""
LONGEST_WAIT = 5
"""In seconds: an emitter that was refused is expected to ask again by then."""
LONGEST_LAG = 60
"""In seconds. A signal that ends further back than this is of an input that has started again."""


class Budget:
    def __init__(self) -> None:
        self.saved, self.position = MOST_SAVED, 0
        self.neediest, self.waited = math.inf, 0.0
        """The fewest searches of an emitter that was refused, and the seconds since."""

    def advance(self, position: int, rate: float) -> None:
        if -LONGEST_LAG < (elapsed := (position - self.position) / rate) <= 0:
            return
        self.saved = min(self.saved + PER_SECOND * abs(elapsed), MOST_SAVED)
        self.position, self.waited = position, self.waited + abs(elapsed)
        if self.waited > LONGEST_WAIT:
            self.neediest = math.inf

    def allows(self, searches: int) -> bool:
        """While an emitter that has been searched less is waiting, one gets only what is to spare."""
        if searches > self.neediest:
            return self.is_ample
        if self.saved <= 0:
            self.neediest, self.waited = searches, 0
        return self.saved > 0

    @property
    def is_ample(self) -> bool:
        return self.saved > AMPLE

    def spend(self, samples: int, passes: float) -> None:
        self.saved -= passes * (samples + OVERHEAD)
