"""Running totals over one emitter's transmissions."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..analysis.emitters import Channel
from ..signals import Signal
from .occupancy import Occupancy
from .pauses import Span, goes_on, joined, length_of, outlasts_absence

REMEMBERED = 16
"""Transmissions of each tally. They show its period, and whether it takes turns with another."""


class Place(NamedTuple):
    """Times compare only within one run, at one tuning."""

    run: int
    tuned_hz: float | None


def frequency_of(signal: Signal) -> float:
    """On the air where that is known."""
    return signal.offset_hz or 0.0 if signal.center_hz is None else signal.center_hz


@dataclass(eq=False, slots=True)
class Tally:
    """It keeps only what hindsight leaves alone, so a live log and its recording give the same."""

    place: Place
    latest: Signal
    """The record that ends last. It holds what all of its emitter's transmissions have shown."""
    emitters: frozenset[int]
    """Those that its records name, in the newest run."""
    first: float = math.inf
    last: float = -math.inf
    """In seconds: since 1970 if its run is dated, or else since the survey began."""
    transmissions: int = 0
    airtime: float = 0
    weight: float = 0
    """The sum of the records' durations, which weigh the means."""
    frequency_sum: float = 0
    power_sum: float = 0
    density_sum: float = 0
    """Of the SNR in one hertz, which stays as it is when the bandwidth is revised."""
    density_weight: float = 0
    recent: deque[Span] = field(default_factory=lambda: deque(maxlen=REMEMBERED))
    occupancy: Occupancy | None = None
    is_on: bool = False
    scanned: float = -math.inf
    """In a scan, how long its step had been listened to when the last record ended."""

    def add(self, signal: Signal, start: float, duration: float, time: float) -> None:
        """`start` is on the run's clock, and `time` is the same moment on that of `first` and `last`."""
        end = start + duration
        began, ended = self.recent[-1] if self.recent else (-math.inf, -math.inf)
        if goes_on(began, ended, start, end, signal):
            self.recent[-1] = min(start, began), max(end, ended)
            self.airtime += max(began - start, 0) + max(end - ended, 0)
            bridged = max(start - ended, 0)
        elif signal.scanned_s is not None and outlasts_absence(start - ended, signal.scanned_s - self.scanned):
            self.recent[-1] = began, end
            self.airtime += duration
            bridged = start - ended
        else:
            self.recent.append((start, end))
            self.airtime += duration
            self.transmissions += 1
            bridged = 0
        if signal.scanned_s is not None:
            self.scanned = signal.scanned_s + duration
        if time < self.first:
            self.first = time
        if time + duration >= self.last:
            self.last, self.latest = time + duration, signal
        self.weight += duration
        self.frequency_sum += duration * frequency_of(signal)
        self.power_sum += duration * (signal.power_dbfs or 0)
        if signal.snr_db is not None:
            self.density_sum += duration * (signal.snr_db + 10 * math.log10(signal.bandwidth_hz or 1))
            self.density_weight += duration
        if self.occupancy:
            self.occupancy.add(time - bridged, duration + bridged)

    @property
    def channel(self) -> Channel:
        """Each piece of a sweep has another middle, and only the latest record has that of the whole."""
        is_swept = self.latest.family == "chirp"
        center = frequency_of(self.latest) if is_swept else self.frequency_sum / self.weight
        return Channel(center, self.latest.bandwidth_hz or 0)

    @property
    def power_dbfs(self) -> float:
        return self.power_sum / self.weight


def summed(tallies: Sequence[Tally]) -> Tally:
    """The first describes them all. Only the newest's transmissions are remembered."""
    newest = max(tallies, key=lambda each: each.last)
    occupancies = [each.occupancy for each in tallies if each.occupancy]
    return replace(
        newest,
        latest=tallies[0].latest,
        emitters=frozenset().union(*(each.emitters for each in tallies if each.place.run == newest.place.run)),
        first=min(each.first for each in tallies),
        transmissions=sum(each.transmissions for each in tallies),
        airtime=sum(each.airtime for each in tallies),
        weight=sum(each.weight for each in tallies),
        frequency_sum=sum(each.weight * each.channel.center for each in tallies),
        power_sum=sum(each.power_sum for each in tallies),
        density_sum=sum(each.density_sum for each in tallies),
        density_weight=sum(each.density_weight for each in tallies),
        recent=newest.recent.copy(),
        occupancy=Occupancy.of(occupancies) if occupancies else None,
        is_on=any(each.is_on for each in tallies),
    )


def total(tallies: Sequence[Tally]) -> Tally:
    """Of one channel. Where remembered transmissions are parts of one, they count once."""
    if len(tallies) == 1:
        return tallies[0]
    whole = summed(tallies)
    places: dict[Place, list[Span]] = {}
    for each in tallies:
        places.setdefault(each.place, []).extend(each.recent)
    for place, apart in places.items():
        together = joined(apart, whole.latest)
        whole.transmissions -= len(apart) - len(together)
        whole.airtime -= length_of(apart) - length_of(together)
        if place == whole.place:
            whole.recent = deque(together, REMEMBERED)
    return whole
