"""Putting a verdict, its measurements and its place together as a `Signal`."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from .. import modclass_python as native
from ..signals import Signal, Tuning
from .measurements import Measured, measure
from .verdicts import Verdict


class Finding(NamedTuple):
    """What a signal is. An image tells only the verdict."""

    verdict: Verdict
    measured: Sequence[Measured] = ()
    band: native.Band | None = None
    power: float = 0


class Place(NamedTuple):
    """Where in the input it is."""

    id: int
    start: int
    samples: int
    tuning: Tuning
    final: bool = True


def decibels(ratio: float) -> float | None:
    return 10 * math.log10(ratio) if 0 < ratio < math.inf else None


def report(finding: Finding, place: Place) -> Signal:
    verdict, band, tuning = finding.verdict, finding.band, place.tuning
    (time, clock), rate = tuning.time_at(place.start), tuning.rate
    found: dict[str, Any] = measure(verdict.likeliest if verdict.family else verdict.label, finding.measured, rate)
    if band is not None:
        found.update(offset_hz=band.center * rate, bandwidth_hz=band.width * rate, snr_db=decibels(band.snr))
    return Signal(
        label=verdict.label,
        family=verdict.family,
        confidence=verdict.confidence,
        id=place.id,
        final=place.final,
        sample_start=place.start,
        sample_count=place.samples,
        time=time,
        center_hz=tuning.on_air(found.get("offset_hz", 0)),
        power_dbfs=decibels(finding.power),
        sample_rate=tuning.sample_rate,
        radio_time=tuning.seconds_at(place.start),
        clock=clock,
        probabilities=verdict.probabilities,
        **found,
    )
