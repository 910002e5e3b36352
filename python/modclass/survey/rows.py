"""What a survey says of one emitter."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from datetime import datetime
from itertools import count
from typing import Any

from ..analysis.details.keying import burst_period
from ..signals import Details, Signal, iso_time, utc
from .hopping import Hopper
from .occupancy import Occupancy
from .tallies import Tally


@dataclass(frozen=True)
class Row:
    """One emitter. docs/survey.md defines each field."""

    emitter: int
    label: str
    family: str | None
    confidence: float
    system: str | None
    system_evidence: str | None
    likely_systems: list[str]
    center_hz: float | None
    offset_hz: float | None
    bandwidth_hz: float | None
    snr_db: float | None
    symbol_rate_hz: float | None
    transmissions: int
    airtime_s: float
    listened_s: float
    duty: float
    period_s: float | None
    first_heard: datetime | None
    last_heard: datetime | None
    first_heard_s: float
    last_heard_s: float
    channels_hz: list[float]
    dwell_s: float | None
    details: Details

    latest: Signal = field(repr=False, compare=False)
    """The record that describes it."""
    emitters: frozenset[int] = field(repr=False, compare=False)
    """The `emitter` of each record that is in it."""
    is_on: bool = field(repr=False, compare=False)
    """Whether a transmission has yet to get its final record."""
    occupancy: list[tuple[float, Occupancy]] = field(repr=False, compare=False)
    """For each channel's frequency, if the survey keeps that."""

    @property
    def frequency(self) -> float:
        """On the air where that is known."""
        return self.offset_hz or 0.0 if self.center_hz is None else self.center_hz

    def record(self) -> dict[str, Any]:
        """The fields as JSON and CSV hold them."""
        values = {name: getattr(self, name) for name in ROW_FIELDS}
        return {name: iso_time(value) if isinstance(value, datetime) else value for name, value in values.items()}


ROW_FIELDS = tuple(each.name for each in fields(Row) if each.compare)


def row_of(tally: Tally, listened: float, origin: float) -> Row:
    """`origin` is when the survey's earliest dated run began."""
    signal, (center, width) = tally.latest, tally.channel
    first, last = (utc(tally.first), utc(tally.last)) if signal.sample_rate and origin < math.inf else (None, None)
    density = tally.density_sum / tally.density_weight if tally.density_weight else None
    period = burst_period(sorted(start for start, _ in tally.recent)).get("burst_period_s")
    listened = max(listened, tally.airtime)
    return Row(
        emitter=min(tally.emitters, default=-1),
        label=signal.label,
        family=signal.family,
        confidence=signal.confidence,
        system=signal.system,
        system_evidence=signal.system_evidence,
        likely_systems=signal.likely_systems,
        center_hz=None if signal.center_hz is None else center,
        offset_hz=None if signal.offset_hz is None else center - (tally.place.tuned_hz or 0),
        bandwidth_hz=signal.bandwidth_hz,
        snr_db=None if density is None else density - 10 * math.log10(width or 1),
        symbol_rate_hz=signal.symbol_rate_hz,
        transmissions=tally.transmissions,
        airtime_s=tally.airtime,
        listened_s=listened,
        duty=tally.airtime / listened,
        period_s=float(period) if period else None,
        first_heard=first,
        last_heard=last,
        first_heard_s=tally.first - (origin if first else 0),
        last_heard_s=tally.last - (origin if last else 0),
        channels_hz=[],
        dwell_s=None,
        details={name: value for name, value in signal.details.items() if name != "burst_period_s"},
        latest=signal,
        emitters=tally.emitters,
        is_on=tally.is_on,
        occupancy=[(center, tally.occupancy)] if tally.occupancy else [],
    )


def as_hopper(row: Row, hopper: Hopper, channels: Sequence[Tally]) -> Row:
    """From the row of its channels' sum. Its frequency is the middle of their range."""
    centers = sorted(each.channel.center for each in channels)
    move = (centers[0] + centers[-1]) / 2 - row.frequency
    return replace(
        row,
        center_hz=None if row.center_hz is None else row.center_hz + move,
        offset_hz=None if row.offset_hz is None else row.offset_hz + move,
        period_s=hopper.interval,
        channels_hz=centers,
        dwell_s=hopper.dwell,
        occupancy=[(each.channel.center, each.occupancy) for each in channels if each.occupancy],
    )


def numbered(rows: Sequence[Row]) -> Iterator[Row]:
    """A row keeps its records' lowest emitter, unless they have none, or another run gave it to an earlier row."""
    spare, taken = count(1 + max((each for row in rows for each in row.emitters), default=-1)), {-1}
    for row in rows:
        yield replace(row, emitter=next(spare)) if row.emitter in taken else row
        taken.add(row.emitter)
