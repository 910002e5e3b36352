"""The latest transmissions, in arrays that are quick to search."""

from copy import copy
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...signals import Signal
from ..colours import colour_of
from .grids import View
from .timeline import Passband, Timeline

FIELDS = ("low", "high", "begin", "end", "is_on", "colour", "emitter", "number")
LOW, HIGH, BEGIN, END, IS_ON, COLOUR, EMITTER, NUMBER = range(len(FIELDS))

Found = NDArray[np.float64]
"""[fields, boxes]. A colour is 0xRRGGBB, and a number counts the transmissions from 0."""


def view_of(signal: Signal) -> View:
    """One of no known width fills the passband."""
    rate = signal.sample_rate or 1
    middle, half = (signal.offset_hz or 0) / rate, (signal.bandwidth_hz or rate) / rate / 2
    return View(middle - half, middle + half, signal.sample_start, signal.sample_end)


class Boxes:
    """The oldest gives way to the newest. One that is still on comes back with its next record."""

    def __init__(self, capacity: int) -> None:
        self.fields = np.zeros((len(FIELDS), capacity))
        self.signals: dict[int, Signal] = {}
        """By number."""
        self.unfinished: dict[int, int] = {}
        """The number for each id."""
        self.count = self.changes = 0

    def copy(self) -> "Boxes":
        twin = copy(self)
        twin.fields, twin.signals, twin.unfinished = self.fields.copy(), self.signals.copy(), self.unfinished.copy()
        return twin

    def add(self, signal: Signal) -> None:
        capacity = self.fields.shape[1]
        if (number := self.unfinished.pop(signal.id, None)) is None:
            number, self.count = self.count, self.count + 1
            if (oldest := self.signals.pop(number - capacity, None)) and not oldest.final:
                del self.unfinished[oldest.id]
        if not signal.final:
            self.unfinished[signal.id] = number
        emitter = -1 - number if signal.emitter is None else signal.emitter
        colour = int(colour_of(signal.family)[1:], 16)
        self.fields[:, number % capacity] = *view_of(signal), not signal.final, colour, emitter, number
        self.signals[number] = signal
        self.changes += 1

    def within(self, view: View, timeline: Timeline, passband: Passband, now: int) -> Found:
        """Those that are still on reach at least to the sample `now`, since their records lag."""
        fields: Any = self.fields[:, : self.count]
        reaches = (fields[END] > view.begin) | (fields[IS_ON] > 0)
        found = fields[:, reaches & (fields[BEGIN] < view.end)]
        here = timeline.covers(passband, (found[BEGIN] + found[END]) // 2)
        found[END] = np.maximum(found[END], now * found[IS_ON])
        return found[:, here & (found[HIGH] > view.low) & (found[LOW] < view.high) & (found[END] > view.begin)]

    def latest_of(self, emitters: frozenset[int]) -> Signal | None:
        own = (signal for signal in self.signals.values() if signal.emitter in emitters)
        return max(own, key=lambda signal: signal.sample_end, default=None)
