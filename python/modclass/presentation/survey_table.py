"""A survey as a table for people to read."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from ..common.units import pretty
from ..survey import Row
from .table import frequency_text, headline_of, label_of, snr_text, system_of

HEADINGS = [
    "Emitter",
    "Frequency",
    "Bandwidth",
    "Label",
    "System",
    "SNR",
    "Count",
    "Airtime",
    "Duty",
    "Period",
    "First",
    "Last",
    "Detail",
]
WORDY = ("Label", "System", "Detail")


def clock_text(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"


def duration_text(seconds: float | None, has_rate: bool = True) -> str:
    """Where the sample rate is unknown, times are in samples."""
    if seconds is None or (has_rate and seconds < 100):
        return pretty(seconds, "s", 3)
    return clock_text(seconds) if has_rate else f"{seconds:.0f}"


def moment_text(time: datetime | None, seconds: float, has_rate: bool, with_date: bool) -> str:
    if time:
        return time.strftime("%Y-%m-%d %H:%M:%S" if with_date else "%H:%M:%S")
    return f"{seconds:.3f} s" if has_rate and seconds < 100 else duration_text(seconds, has_rate)


def duty_text(duty: float) -> str:
    return f"{duty:.1%}" if duty >= 0.01 else f"{pretty(100 * duty, '', 2)}%"


def frequency_of(row: Row) -> str:
    return frequency_text(row.center_hz, row.offset_hz, row.latest.sample_rate is not None)


def detail_of(row: Row) -> str:
    if not row.channels_hz:
        return headline_of(row.latest)
    spread = pretty(row.channels_hz[-1] - row.channels_hz[0], "Hz", 3)
    return f"hops on {len(row.channels_hz)} channels over {spread}, dwell {pretty(row.dwell_s, 's', 3)}"


def cells(row: Row, with_date: bool = False) -> list[str]:
    """One for each of `HEADINGS`. Times of day are in UTC."""
    signal, has_rate = row.latest, row.latest.sample_rate is not None
    return [
        str(row.emitter),
        frequency_of(row),
        pretty(row.bandwidth_hz, "Hz" if has_rate else "", 3),
        label_of(signal),
        system_of(signal),
        snr_text(row.snr_db),
        str(row.transmissions),
        duration_text(row.airtime_s, has_rate),
        duty_text(row.duty),
        duration_text(row.period_s, has_rate),
        moment_text(row.first_heard, row.first_heard_s, has_rate, with_date),
        "still on" if row.is_on else moment_text(row.last_heard, row.last_heard_s, has_rate, with_date),
        detail_of(row),
    ]


def lines(rows: Sequence[Row]) -> Iterator[str]:
    """The headings, and a line for each row. If all fall on one day, its date goes in the headings."""
    days = {time.date() for row in rows for time in (row.first_heard, row.last_heard) if time}
    dated = {"First": f"First ({min(days) if len(days) == 1 else 'UTC'})", "Last": "Last (UTC)"} if days else {}
    table = [[dated.get(name, name) for name in HEADINGS], *(cells(row, len(days) > 1) for row in rows)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    aligns = [str.ljust if name in WORDY else str.rjust for name in HEADINGS]
    for texts in table:
        yield "  ".join(align(text, width) for align, text, width in zip(aligns, texts, widths, strict=True)).rstrip()


def screenful(rows: Sequence[Row], height: int) -> list[str]:
    """At most `height` lines. Where the rows are too many, those that were heard last."""
    if len(rows) < height:
        return list(lines(rows)) if rows else []
    newest = sorted(rows, key=lambda row: (not row.is_on, -row.last_heard_s))[: max(height - 2, 0)]
    return [*lines(sorted(newest, key=lambda row: row.frequency)), f"and {len(rows) - len(newest)} more emitters"]
