"""Sorting and filtering a survey's rows."""

import math
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any

from ...common.units import parse_hertz
from ...survey import Row
from ..survey_table import HEADINGS, cells

QUANTITIES: dict[str, Callable[[Row], Any]] = {
    "Emitter": attrgetter("emitter"),
    "Frequency": attrgetter("frequency"),
    "Bandwidth": attrgetter("bandwidth_hz"),
    "SNR": attrgetter("snr_db"),
    "Count": attrgetter("transmissions"),
    "Airtime": attrgetter("airtime_s"),
    "Duty": attrgetter("duty"),
    "Period": attrgetter("period_s"),
    "First": attrgetter("first_heard_s"),
    "Last": lambda row: math.inf if row.is_on else row.last_heard_s,
}
"""The other columns sort by their text."""


def matches(row: Row, term: str) -> bool:
    """A term is a range of frequencies, such as 460M:461M, or else a part of any cell."""
    try:
        low, high = map(parse_hertz, term.split(":") if term[-1] in "kmgz" else ())
    except ValueError:
        return any(term in text.lower() for text in cells(row))
    return low <= row.frequency <= high


def listed(rows: Iterable[Row], wanted: str, column: int, descending: bool) -> list[Row]:
    """The rows that match every word of `wanted`. Those with nothing in the column come last."""
    value_of = QUANTITIES.get(HEADINGS[column], lambda row: cells(row)[column])
    terms = wanted.lower().split()
    valued = [(value_of(row), row) for row in rows if all(matches(row, term) for term in terms)]
    known = sorted(
        (each for each in valued if each[0] not in (None, "-")), key=lambda each: each[0], reverse=descending
    )
    return [row for _, row in known] + [row for value, row in valued if value in (None, "-")]
