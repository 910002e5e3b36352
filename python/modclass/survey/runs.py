"""A run is one recording, or one monitor from its start to its stop. Each counts samples, ids and emitters from 0."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import pairwise

from ..signals import Signal
from .listening import Passband, Scale

CLOCK_SLACK = 2.0
"""Seconds by which an overflow, or the computer's clock, may move a run's origin from one record to the next."""
EARLY_IDS = 1024
"""A new run soon repeats one of these."""


class Clock(Enum):
    """Times compare only on one clock."""

    UTC = auto()
    SECONDS = auto()
    SAMPLES = auto()

    @classmethod
    def of(cls, is_dated: bool, sample_rate: float | None) -> "Clock":
        return cls.UTC if is_dated else cls.SECONDS if sample_rate else cls.SAMPLES


@dataclass(eq=False, slots=True)
class Run:
    number: int
    source: str | None
    sample_rate: float | None
    is_dated: bool
    origin: float
    """When its first sample came: in seconds since 1970, or else since the first run on its clock began."""
    start: float = math.inf
    end: float = -math.inf
    """Of what its records show, in seconds since its first sample."""
    heard: dict[float | None, float] = field(default_factory=dict)
    """Seconds at each tuning, as far as the records show."""
    recorded: dict[float | None, float] = field(default_factory=dict)
    """The same, where its recording tells."""
    scanned: dict[float, float] = field(default_factory=dict)
    """The same for a scan, up to each step's last record."""
    longest: float = 0
    """Of a scan's records."""
    least_scanned: float = 0
    ids: set[int] = field(default_factory=set)
    unfinished: dict[int, Signal] = field(default_factory=dict)

    def may_hold(self, signal: Signal, source: str | None, origin: float | None) -> bool:
        if source != self.source or signal.sample_rate != self.sample_rate or signal.id in self.ids:
            return False
        if origin is None or not self.is_dated:
            is_earlier = signal.id < EARLY_IDS and signal.sample_end / (self.sample_rate or 1) < self.start
            return origin is None and not self.is_dated and not is_earlier
        return source is not None or abs(origin - self.origin) < CLOCK_SLACK

    def resumes_with(self, signal: Signal, source: str | None, origin: float) -> bool:
        """After a long gap in its samples, in which time went on."""
        end = signal.sample_end / (self.sample_rate or 1)
        is_next = origin > self.origin and end > self.end and signal.id > max(self.ids, default=-1)
        return is_next and self.may_hold(signal, source, self.origin)

    def hear(self, signal: Signal, tuned: float | None, start: float, duration: float) -> None:
        """The time since the record before is taken to have been spent at this one's tuning."""
        end = start + duration
        if signal.id < EARLY_IDS:
            start = 0  # Otherwise the run began in an earlier log.
            if signal.final:
                self.ids.add(signal.id)
        if tuned not in self.heard:
            if not self.heard:
                self.start = self.end = start
            self.heard[tuned] = 0
        if start < self.start:
            self.heard[tuned] += self.start - start
            self.start = start
        if end > self.end:
            self.heard[tuned] += end - self.end
            self.end = end
        if signal.recorded_s:
            self.recorded[tuned] = signal.recorded_s
        if signal.scanned_s is not None and tuned is not None:
            self.scanned[tuned] = max(self.scanned.get(tuned, 0), signal.scanned_s + duration)
            self.longest = max(self.longest, duration)

    def advance(self, seconds: float) -> None:
        if self.scanned:
            self.least_scanned = seconds
        elif seconds > self.end:
            self.heard[next(reversed(self.heard))] += seconds - self.end
            self.end = seconds

    @property
    def last(self) -> float:
        """When it ended, on the clock of `origin`."""
        return self.origin + max(self.end, sum(self.recorded.values()))

    def listening(self) -> Iterator[tuple[Passband, float]]:
        """With the seconds spent on each."""
        if not self.scanned:
            for tuned, seconds in (self.heard | self.recorded).items():
                yield Passband.around(tuned, self.sample_rate), seconds
            return
        # Steps take equal turns, so a quiet one is at most a dwell behind the one that was last heard from.
        least = max(max(self.scanned.values()) - self.longest, self.least_scanned)
        share = 1 - self.start / self.end  # Of a run that began in an earlier log.
        steps, half = sorted(self.scanned), (self.sample_rate or 1) / 2
        edges = [steps[0] - half, *((low + high) / 2 for low, high in pairwise(steps)), steps[-1] + half]
        for tuned, (low, high) in zip(steps, pairwise(edges), strict=True):
            yield Passband(Scale.ON_AIR, low, high), share * max(self.scanned[tuned], least)
