"""Adding signals up as they come."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from itertools import chain, count

from ..signals import Signal, Tuning
from .channels import by_channel
from .hopping import hoppers_among
from .listening import Listening, Passband, Scale
from .occupancy import Occupancy
from .pauses import Span
from .rows import Row, as_hopper, numbered, row_of
from .runs import Clock, Run
from .tallies import REMEMBERED, Place, Tally, frequency_of, summed, total

MOST_RUNS = 16
"""Monitors that may log to one file at once."""
MOST_ROWS = 16384
LEAST_ROOM = 2048
"""Tallies that may gather before those of one channel are joined for good."""


def kin_of(signal: Signal) -> Hashable:
    """For a record that names no emitter. A channel may get a few of these, which are joined later."""
    octave = math.frexp(signal.bandwidth_hz or 0)[1]
    symbol_rate = round(32 * math.log(signal.symbol_rate_hz or 1))
    return signal.label, symbol_rate, octave, frequency_of(signal) // 2.0 ** (octave - 3)


def is_elsewhere(signal: Signal, earlier: Signal) -> bool:
    """Logs that were cut and joined may give two channels of a run the same emitter."""
    distance = abs((signal.offset_hz or 0) - (earlier.offset_hz or 0))
    return distance > (signal.bandwidth_hz or 0) and distance > (earlier.bandwidth_hz or 0)


def to_the_hertz(tuned: float) -> float:
    """A tuning comes from a difference, whose last digits vary."""
    return (tuned + 0.5) // 1


def span_of(signal: Signal) -> tuple[float | None, float, float]:
    """Its tuning, and its start and its duration in seconds."""
    rate = signal.sample_rate or 1.0
    tuned = None if signal.center_hz is None else to_the_hertz(signal.center_hz - (signal.offset_hz or 0))
    return tuned, signal.sample_start / rate, (signal.sample_count or 1) / rate


class Survey:
    """Add records, interim or final, and ask for the rows at any time. It takes no lock."""

    def __init__(self, occupancy: bool = False) -> None:
        """With `occupancy`, each row also tells when its channel was in use."""
        self.keeps_occupancy = occupancy
        self.tallies: dict[Hashable, Tally] = {}
        self.room = LEAST_ROOM
        self.forgotten = 0
        """Transmissions of the least heard emitters, which had to make room."""
        self.runs: list[Run] = []
        """The newest comes first."""
        self.run_numbers = count()
        self.passbands: dict[Passband, float] = defaultdict(float)
        """The seconds of runs that are no longer kept."""
        self.origin = math.inf
        """Of the earliest dated run."""
        self.newest_on: dict[Clock, Run] = {}
        """Runs with no date are laid end to end on their clock."""

    def add(self, signal: Signal, source: str | None = None) -> None:
        """`source` names its recording, where there are several."""
        tuned, start, duration = span_of(signal)
        origin = signal.time.timestamp() - start if signal.time and signal.sample_rate else None
        run = self.run_of(signal, source, tuned, origin)
        run.hear(signal, tuned, start, duration)
        if not signal.final:
            run.unfinished[signal.id] = signal
            return
        if run.unfinished:
            run.unfinished.pop(signal.id, None)
        key: Hashable = run.number, tuned, signal.emitter
        tally = self.tallies.get(key)
        if signal.emitter is None or (tally and is_elsewhere(signal, tally.latest)):
            tally = self.tallies.get(key := (run.number, tuned, kin_of(signal)))
        if tally is None:
            self.make_room()
            tally = self.tallies[key] = self.new_tally(signal, run, tuned)
        tally.add(signal, start, duration, run.origin + start)

    def conclude(self, source: str, recorded: Mapping[Tuning, float]) -> None:
        """Tells a recording's seconds at each tuning, since no record tells of those at which it was silent."""
        for tuning, seconds in recorded.items():
            tuned = None if (on_air := tuning.on_air(0)) is None else to_the_hertz(on_air)
            own = (run for run in self.runs if (run.source, run.sample_rate) == (source, tuning.sample_rate))
            if run := next(own, None):
                run.recorded[tuned] = seconds
            else:
                self.passbands[Passband.around(tuned, tuning.sample_rate)] += seconds

    def advance(self, seconds: float) -> None:
        """How long a live input has been heard, or each step of a scan, so that silence lowers every duty."""
        if self.runs:
            self.runs[0].advance(seconds)

    def run_of(self, signal: Signal, source: str | None, tuned: float | None, origin: float | None) -> Run:
        """Of two monitors that began together, the one at its tuning. Without a date, only the newest can go on."""
        found = None
        for run in self.runs if origin else self.runs[:1]:
            if run.may_hold(signal, source, origin):
                if tuned in run.heard:
                    found = run
                    break
                found = found or run
        if found is None and origin and self.runs and self.runs[0].resumes_with(signal, source, origin):
            found = self.runs[0]
        if found is None:
            clock = Clock.of(origin is not None, signal.sample_rate)
            after = self.newest_on[clock].last if clock in self.newest_on else 0
            found = Run(next(self.run_numbers), source, signal.sample_rate, origin is not None, after)
            self.newest_on[clock] = found
            self.origin = min(self.origin, origin or math.inf)
            self.runs.insert(0, found)
            if len(self.runs) > MOST_RUNS:
                self.retire(self.runs.pop())
        if origin:
            found.origin = origin
        return found

    def retire(self, run: Run) -> None:
        self.tallies |= {object(): tally for tally in self.unfinished(run)}
        for passband, seconds in run.listening():
            self.passbands[passband] += seconds

    def new_tally(self, signal: Signal, run: Run, tuned: float | None) -> Tally:
        emitters = frozenset(() if signal.emitter is None else (signal.emitter,))
        return Tally(
            Place(run.number, tuned), signal, emitters, occupancy=Occupancy() if self.keeps_occupancy else None
        )

    def unfinished(self, run: Run) -> Iterator[Tally]:
        for signal in run.unfinished.values():
            tuned, start, duration = span_of(signal)
            tally = self.new_tally(signal, run, tuned)
            tally.add(signal, start, duration, run.origin + start)
            tally.is_on = run in self.runs
            yield tally

    def make_room(self) -> None:
        """Each channel's total takes the place of its newest tally."""
        if len(self.tallies) < self.room:
            return
        keys = {tally: key for key, tally in self.tallies.items()}
        groups = sorted(by_channel(keys), key=lambda group: -sum(each.airtime for each in group))
        self.forgotten += sum(each.transmissions for group in groups[MOST_ROWS:] for each in group)
        self.tallies = {keys[max(group, key=lambda each: each.last)]: total(group) for group in groups[:MOST_ROWS]}
        for tally in self.tallies.values():
            tally.emitters = frozenset(sorted(tally.emitters)[:REMEMBERED])
        self.room = max(2 * len(self.tallies), LEAST_ROOM)

    @property
    def has_one_clock(self) -> bool:
        """Otherwise its inputs share no axis of time, and `span` means nothing."""
        return len(self.newest_on) <= 1

    @property
    def span(self) -> Span:
        """From the start of listening to its end, on the clock of the rows' occupancy."""
        starts = [*(run.origin + run.start for run in self.runs), *(each.first for each in self.tallies.values())]
        ends = [*(run.last for run in self.runs), *(each.last for each in self.tallies.values())]
        return min(starts, default=0), max(ends, default=0)

    def rows(self) -> list[Row]:
        """By frequency. Transmissions that are still on count as far as they have come."""
        listening = Listening(chain(self.passbands.items(), *(run.listening() for run in self.runs)))

        def row(tally: Tally) -> Row:
            scale = Scale.of(tally.latest.center_hz, tally.latest.sample_rate)
            return row_of(tally, listening.at(scale, tally.channel.center), self.origin)

        channels = [
            total(group) for group in by_channel(chain(self.tallies.values(), *map(self.unfinished, self.runs)))
        ]
        rows, hopping = [], set()
        for hopper in hoppers_among(channels):
            own = [channels[index] for index in hopper.channels]
            rows.append(as_hopper(row(summed(own)), hopper, own))
            hopping.update(hopper.channels)
        rows += [row(tally) for index, tally in enumerate(channels) if index not in hopping]
        return list(numbered(sorted(rows, key=lambda each: each.frequency)))
