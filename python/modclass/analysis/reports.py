"""Putting a verdict, its measurements and its place together as a `Signal`."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from .. import modclass_python as native
from ..signals import Details, Signal, Tuning
from ..systems.search import Identity
from .details.keying import tone_details
from .measurements import Measured, Reading, read
from .verdicts import Verdict, vetted

HIGHEST_SNR = 1e8
"""A floor this far down is rounding, or a gap that was filled with zeros, and not the receiver's noise."""
NEAR_MIDDLE = 0.2
"""Of the bandwidth. A carrier that lies further out has drifted, or has one sideband."""


class Finding(NamedTuple):
    """What a signal is. An image tells only the verdict."""

    verdict: Verdict
    measured: Sequence[Measured] = ()
    band: native.Band | None = None
    power: float = 0
    reading: Reading | None = None
    """In place of `measured`, where that has been read and pooled."""
    width: float | None = None
    """In hertz, where its emitter has shown that better than `band` does."""
    identity: Identity | None = None
    likely_systems: Sequence[str] = ()
    details: Details | None = None


class Place(NamedTuple):
    """Where in the input it is."""

    id: int
    start: int
    samples: int
    tuning: Tuning
    final: bool = True
    emitter: int | None = None


def decibels(ratio: float) -> float | None:
    return 10 * math.log10(ratio) if 0 < ratio < math.inf else None


def band_of(band: native.Band, reading: Reading, rate: float) -> tuple[float, float]:
    """The offset and the bandwidth. A carrier gives the middle better than the edges do."""
    offset, width = band.center * rate, band.width * rate
    if reading.pulse_width:  # The main lobe of its pulses, much of which lies far under the carrier.
        width = max(width, min(2 / reading.pulse_width, rate))
    if reading.sweep:
        return sum(reading.sweep) / 2, reading.sweep[1] - reading.sweep[0]
    if reading.carrier is not None and abs(reading.carrier - offset) < NEAR_MIDDLE * width:
        return reading.carrier, width
    return offset, width


def snr_within(width: float, band: native.Band, rate: float) -> float | None:
    snr = band.snr * band.width * rate / width
    return decibels(snr) if snr < HIGHEST_SNR else None


def report(finding: Finding, place: Place) -> Signal:
    verdict, tuning = finding.verdict, place.tuning
    (time, clock), rate = tuning.time_at(place.start), tuning.rate
    reading = finding.reading or read(verdict.modulation, finding.measured, rate)
    offset = width = snr_db = None
    if finding.band is not None:
        offset, width = band_of(finding.band, reading, rate)
        width = finding.width or width
        snr_db = snr_within(width, finding.band, rate)
    if verdict.card.taught and tuning.sample_rate:
        verdict = vetted(verdict, reading.symbol_rate, width)
    return Signal(
        label=verdict.label,
        family=verdict.family,
        confidence=verdict.confidence,
        id=place.id,
        final=place.final,
        sample_start=place.start,
        sample_count=place.samples,
        time=time,
        offset_hz=offset,
        bandwidth_hz=width,
        center_hz=tuning.on_air(offset or 0),
        power_dbfs=decibels(finding.power),
        snr_db=snr_db,
        symbol_rate_hz=reading.symbol_rate,
        carrier_offset_hz=reading.carrier,
        deviation_hz=reading.deviation,
        pulse_width_s=reading.pulse_width,
        gap_width_s=reading.gap_width,
        sample_rate=tuning.sample_rate,
        radio_time=tuning.seconds_at(place.start),
        clock=clock,
        emitter=place.emitter,
        system=finding.identity and finding.identity.system,
        system_evidence=finding.identity and finding.identity.evidence,
        likely_systems=list(finding.likely_systems),
        details=tone_details(verdict.modulation, reading) | (finding.details or {}),
        probabilities=verdict.probabilities,
    )
