"""How much searching a second of input may cost, however crowded the band.

Work is counted in samples and not by a clock, so that the same input always gives the same results.
"""

PER_SECOND = 1.5e6
"""About a tenth of a core."""
MOST_SAVED = 2e6
OVERHEAD = 5000
"""Of each pass over some samples, in samples."""
SEARCHED_OFTEN = 8
LONGEST_LAG = 60
"""In seconds. A signal that ends further back than this is of an input that has started again."""


class Budget:
    def __init__(self) -> None:
        self.saved, self.position = MOST_SAVED, 0

    def allows(self, position: int, rate: float, searches: int) -> bool:
        """An emitter that has been searched so many times must leave a reserve for those that have not."""
        if not -LONGEST_LAG < (elapsed := (position - self.position) / rate) <= 0:
            self.saved, self.position = min(self.saved + PER_SECOND * abs(elapsed), MOST_SAVED), position
        return self.saved > MOST_SAVED / 4 * min(searches / SEARCHED_OFTEN, 1)

    @property
    def is_ample(self) -> bool:
        return self.saved > 0.75 * MOST_SAVED

    def spend(self, samples: int, passes: float) -> None:
        self.saved -= passes * (samples + OVERHEAD)
