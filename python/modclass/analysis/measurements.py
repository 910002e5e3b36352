"""What a demodulator needs next, read from a signal's samples under the modulation that it was given."""

import math
from collections.abc import Iterable, Sequence
from statistics import median
from typing import NamedTuple

import numpy as np

from .. import modclass_python as native
from ..common.arrays import Samples
from ..labels import FAMILY_OF, TONES
from .clocks import CERTAIN, SIGNIFICANT, Clock, Keying, likelier, strongest_camp

LINEAR = frozenset(label for label, family in FAMILY_OF.items() if family in ("psk", "qam")) - {"OQPSK"} | {"4PAM"}
SAME_CARRIER = 0.1
FAINT_CARRIER = 0.02
"""How far from the middle of the band a line is believed, over its width. A dense QAM leaves only a faint one."""
ENVELOPE_STEEPNESS = 800
"""With this, band-limited noise of any length gives a clock about as rarely as `SIGNIFICANT` says."""
PULSE_ERROR = 0.12
LATEST = 3
"""A carrier may drift, so only this many readings give it."""


class Measured(NamedTuple):
    """One snapshot's parameters, and how to bring them to the input's samples."""

    parameters: native.Parameters
    samples: int
    decimation: float = 1
    shift: float = 0.0
    excerpt: Samples | None = None
    """The samples that it was taken from. Without them, the parameters are taken as they are."""

    def clock(self, line: native.Line, steepness: float = 0) -> Clock:
        return Clock.of(line, self.samples, self.parameters.occupied.width, steepness)


class Reading(NamedTuple):
    """Of one excerpt, or of several together. None is unknown, or does not apply."""

    clock: Clock = Clock()
    carrier: float | None = None
    deviation: float | None = None
    pulse_width: float | None = None
    gap_width: float | None = None
    sweep: tuple[float, float] | None = None
    """The lowest and the highest frequency of a chirp."""

    @property
    def symbol_rate(self) -> float | None:
        return self.clock.rate if self.clock.evidence >= SIGNIFICANT else None

    def scaled(self, rate: float, shift: float) -> "Reading":
        """From cycles per sample to hertz, and from samples to seconds."""
        return Reading(
            self.clock.times(rate),
            None if self.carrier is None else shift + self.carrier * rate,
            self.deviation and self.deviation * rate,
            self.pulse_width and self.pulse_width / rate,
            self.gap_width and self.gap_width / rate,
            self.sweep and (shift + self.sweep[0] * rate, shift + self.sweep[1] * rate),
        )

    def contradicts(self, other: "Reading") -> bool:
        if min(self.clock.evidence, other.clock.evidence) < CERTAIN:
            return False
        ratio = self.deviation / other.deviation if self.deviation and other.deviation else 1
        return not (self.clock.agrees_with(other.clock) and 0.87 < ratio < 1.15)


def are_read_alike(one: str | None, other: str | None) -> bool:
    return one == other or {one, other} <= LINEAR or {one, other} == {"2FSK", "MSK"}


def middle_of(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return median(known) if known else None


def pooled(readings: Sequence[Reading]) -> Reading:
    """The latest comes last. A deviation counts only where it was read at the clock that prevails."""
    if len(readings) == 1:
        return readings[0]
    clock, sweeps = strongest_camp(each.clock for each in readings), [each.sweep for each in readings if each.sweep]
    return Reading(
        clock,
        middle_of(each.carrier for each in readings[-LATEST:]),
        middle_of(each.deviation for each in readings if each.deviation and each.clock.agrees_with(clock)),
        middle_of(each.pulse_width for each in readings),
        middle_of(each.gap_width for each in readings),
        span_of(sweeps) if sweeps else None,
    )


def span_of(sweeps: Sequence[tuple[float, float]]) -> tuple[float, float]:
    """A piece of a slow chirp shows only a part of its band. The few that reach furthest are left out."""
    lows, highs = map(sorted, zip(*sweeps, strict=True))
    return lows[len(sweeps) // 10], highs[-1 - len(sweeps) // 10]


def carrier_of(modulation: str, found: native.Parameters) -> float | None:
    if modulation in ("CW", "AM", "OOK"):
        return found.carrier
    if modulation in ("BPSK", "4PAM", "DSB"):
        fine = found.squared_carrier
    elif modulation in ("OQPSK", "MSK"):
        fine = found.offset_carrier
    elif modulation == "QPSK" or modulation.endswith("QAM"):
        fine = found.fourth_carrier
    elif modulation in TONES:
        return found.middle_tone
    elif modulation == "FM":
        return found.mean_frequency
    else:
        return found.occupied.center if modulation in LINEAR else None
    # Where the line was too faint to find, what was found instead may lie anywhere.
    band = found.occupied
    reach = FAINT_CARRIER if modulation in ("32QAM", "64QAM", "256QAM") else SAME_CARRIER
    return fine if abs(fine - band.center) < reach * band.width else band.center


def first_reading(modulation: str, snapshot: Measured) -> Reading:
    """From what the features found on their way."""
    found = snapshot.parameters
    carrier = carrier_of(modulation, found)
    if modulation in LINEAR:
        return Reading(snapshot.clock(found.symbol_clock, ENVELOPE_STEEPNESS), carrier)
    if modulation == "OQPSK":
        return Reading(snapshot.clock(found.offset_clock).times(0.5), carrier)
    if modulation == "MSK" and (clock := snapshot.clock(found.offset_clock)).evidence >= SIGNIFICANT:
        return Reading(clock, carrier, clock.rate / 4)
    if modulation in TONES:
        # A filter turns the steps of FSK into ripples of the envelope, which are a second witness.
        clock = snapshot.clock(found.shift_clock)
        if clock.agrees_with(snapshot.clock(found.symbol_clock)):
            clock = clock._replace(evidence=clock.evidence + SIGNIFICANT)
        return Reading(clock, carrier, found.deviation if clock.evidence >= SIGNIFICANT else None)
    if modulation == "OOK" and min(found.pulse_width, found.gap_width) > 0:
        shorter, longer = sorted((found.pulse_width, found.gap_width))
        # Slicing gives one what it takes from the other.
        rate = 2 / (shorter + longer) if longer < 1.35 * shorter else 1 / shorter
        return Reading(Clock(rate, CERTAIN, PULSE_ERROR * rate), carrier, None, found.pulse_width, found.gap_width)
    return Reading(carrier=carrier)


def read_tones(keying: Keying, first: Reading, expected: Sequence[Clock]) -> Reading:
    if fit := keying.best_fit(first.clock, expected):
        return Reading(fit.clock, fit.eye.middle, fit.eye.deviation)
    # The tones are too noisy to decide, or are not as many as the label says.
    return Reading(first.clock._replace(evidence=min(first.clock.evidence, CERTAIN - 1)), first.carrier)


def read_minimum_shift(keying: Keying, first: Reading, expected: Sequence[Clock]) -> Reading:
    """The lines in its square lie four deviations apart, even behind a filter so narrow that it shuts the eye."""
    by_eye = read_tones(keying, first, expected)
    if first.clock.evidence < CERTAIN or not math.isclose(4 * (first.deviation or 0), first.clock.rate, rel_tol=0.01):
        return by_eye
    if by_eye.clock.evidence < CERTAIN:
        return first
    return by_eye._replace(deviation=first.deviation) if by_eye.clock.agrees_with(first.clock) else by_eye


def read_pulses(keying: Keying, first: Reading) -> Reading:
    """Where pulses and gaps are whole numbers of the shortest, their clock gives its length more exactly."""
    fit = keying.near(first.clock.rate, 2 * PULSE_ERROR)
    if fit.line.evidence < SIGNIFICANT or fit.eye.opening < 0.6:
        return first
    return first._replace(clock=first.clock._replace(rate=fit.line.rate))


def sweep_of(iq: Samples, band: native.Band) -> tuple[float, float]:
    """A chirp spreads its power evenly, so the middle nine tenths of that give its edges, whatever its skirts."""
    frequencies = np.fft.fftshift(np.fft.fftfreq(len(iq), 1.0))
    inside = np.abs(frequencies - band.center) <= 0.6 * band.width + 1 / len(iq)
    density = np.abs(np.fft.fftshift(np.fft.fft(native.normalise(iq[None])[0]))[inside]) ** 2
    below = np.maximum.accumulate(np.cumsum(density - density.mean() / (1 + max(band.snr, 1) / 1.2)))
    low, high = np.interp([0.05 * below[-1], 0.95 * below[-1]], below, frequencies[inside]).tolist()
    margin = (high - low + 1 / len(iq)) / 18
    return low - margin, high + margin


def refined(modulation: str, iq: Samples, band: native.Band, first: Reading, expected: Sequence[Clock]) -> Reading:
    if modulation in TONES:
        reader = read_minimum_shift if modulation == "MSK" else read_tones
        return reader(Keying(iq, band, TONES[modulation]), first, expected)
    if (modulation in LINEAR or modulation == "OQPSK") and not any(map(first.clock.agrees_with, expected)):
        line = native.linear_clock(iq, band) if modulation in LINEAR else native.offset_clock(iq, band)
        return first._replace(clock=likelier(first.clock, Clock.of(line, len(iq), band.width), band.width))
    if modulation == "OOK" and first.symbol_rate:
        return read_pulses(Keying(iq, band, 2, envelope=True), first)
    return Reading(sweep=sweep_of(iq, band)) if modulation == "CHIRP" else first


def read(modulation: str | None, snapshots: Sequence[Measured], rate: float, expected: Sequence[Clock] = ()) -> Reading:
    """The snapshots of one excerpt, in hertz and seconds. Where an `expected` clock holds, no other is sought."""
    if not (modulation and snapshots):
        return Reading()
    snapshot = snapshots[len(snapshots) // 2]
    own_rate = rate / snapshot.decimation
    reading = pooled([first_reading(modulation, each) for each in snapshots])
    if snapshot.excerpt is not None:
        first = max(len(snapshot.excerpt) - native.LONGEST_FRAME, 0) // 2
        iq = snapshot.excerpt[first : first + native.LONGEST_FRAME]
        clocks = [clock.times(1 / own_rate) for clock in expected]
        reading = refined(modulation, iq, snapshot.parameters.occupied, reading, clocks)
    return reading.scaled(own_rate, snapshot.shift * rate)


class Specimen:
    """An excerpt that is read once under each modulation that it is taken for."""

    def __init__(self, snapshots: Sequence[Measured]) -> None:
        self.snapshots = snapshots
        self.readings: dict[str | None, Reading] = {}

    def read(self, modulation: str | None, rate: float, expected: Sequence[Clock]) -> Reading:
        if modulation not in self.readings:
            self.readings[modulation] = read(modulation, self.snapshots, rate, expected)
        return self.readings[modulation]

    def discard_samples(self) -> None:
        self.snapshots = ()
