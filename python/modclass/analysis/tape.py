"""The unbroken samples of a transmission, kept until they have been searched for a system."""

import numpy as np

from .. import modclass_python as native
from ..common.arrays import Samples
from .gathering import while_on

FULL = 1 << 15
LONGEST = 1 << 17
"""A burst that comes whole is searched this far."""
SHORTEST = 64


class Tape:
    """A run is due when it starts, each time that it has doubled, and when it ends."""

    def __init__(self) -> None:
        self.last: native.Detection | None = None
        self.chunks: list[Samples] = []
        self.start = 0
        """The input sample at which the run begins."""
        self.length = self.searched = 0
        self.is_wanted: bool | None = None
        """None until the run has first been due."""
        self.is_confirmed = False
        self.runs = 0

    def add(self, seen: native.Detection) -> None:
        if not len(iq := while_on(seen)):
            return
        if not (self.last and seen.carries_on_from(self.last)) or self.length >= FULL:
            self.chunks, self.start = [], max(seen.iq_start, seen.sample_start)
            # A run that was wanted but could not be afforded leaves its turn to the next.
            self.length, self.searched, self.is_wanted = 0, 0, (self.is_wanted and not self.searched) or None
            self.is_confirmed, self.runs = False, self.runs + 1
        self.last, self.length = seen, self.length + len(iq)
        if self.is_wanted is not False:
            self.chunks.append(iq)

    def is_due(self, has_ended: bool) -> bool:
        growth = 1.05 if has_ended or self.length >= FULL else 2
        return self.length >= max(SHORTEST, growth * self.searched)

    def skip(self) -> None:
        self.chunks, self.searched = [], self.length

    def take(self) -> Samples:
        self.chunks, self.searched = [np.concatenate(self.chunks)[:LONGEST]], self.length
        return self.chunks[0]
