"""The matched filter, the clock and the carrier of PAM, PSK and QAM."""

import math
from typing import NamedTuple

import numpy as np

from .. import modclass_python as native
from ..common.arrays import Samples, power_of
from .constellations import CONSTELLATIONS, RADII, carrier_weights
from .symbols import RATE_ERROR, Symbols, Times, changes_of, clock_phase, instants_of, presence

OVERSAMPLING = 3.5
CLOCK_SPAN = 2048
PRESENCE_SPAN = 16
CARRIER_SPANS = {"BPSK": 64, "4PAM": 96, "QPSK": 96, "OQPSK": 384, "PI4QPSK": 96, "8PSK": 192, "16QAM": 256}
DENSE_CARRIER_SPAN = 768
"""In symbols. The fainter the carrier's line, the longer it must be averaged."""
CARRIER_ERROR = 0.06
"""How far the true carrier may lie from the given one, over the symbol rate."""


class Timed(NamedTuple):
    """The matched filter's output, and where the symbols lie in it."""

    iq: Samples
    rate: float
    """Its samples for each of the input's."""
    instants: Times

    @property
    def soft(self) -> Samples:
        return native.interpolate(self.iq, self.instants)


def turned(iq: Samples, phase: Times) -> Samples:
    """By a phase in cycles."""
    radians = ((phase - np.floor(phase)) * (2 * np.pi)).astype(np.float32)
    return iq * (np.cos(radians) + 1j * np.sin(radians))


def roll_off_of(band: native.Band, rate: float) -> float:
    """A band's edges lie about three quarters of the way through the roll-off."""
    return min(max((band.width / rate - 1) / 0.75, 0.15), 1)


def timed(iq: Samples, modulation: str, rate: float, carrier: float, roll_off: float) -> Timed:
    edges = (1 - roll_off) * rate / 2, (1 + roll_off) * rate / 2
    matched, ratio = native.select_band(iq, carrier, *edges, OVERSAMPLING * rate)
    matched, period = native.normalise(matched[None])[0], ratio / rate
    if modulation == "OQPSK":
        return rails_aligned(matched, ratio, period)
    # Differences leave out the middle of the band, which carries no timing. They peak between symbols.
    return Timed(matched, ratio, instants_of(clock_phase(changes_of(matched, period / 4), period, CLOCK_SPAN) + 0.5))


def rails_aligned(matched: Samples, ratio: float, period: float) -> Timed:
    """OQPSK as QPSK. Its square has a line a symbol rate either side of twice the carrier."""
    square, span = matched * matched, CARRIER_SPANS["OQPSK"] * period
    # In a short burst either line may be lost among the others, but not both at once.
    size = 2 << len(square).bit_length()
    density, apart = power_of(np.fft.fft(square, size)), round(size / period)
    bins = np.arange(-round(2 * CARRIER_ERROR * apart), round(2 * CARRIER_ERROR * apart) + 1)
    offset = bins[(density[bins + apart] * density[bins - apart]).argmax()] / size
    reach = min(RATE_ERROR * (1 + len(square) / span / 2), 2 * CARRIER_ERROR) / period
    above, below = (native.track_line(square, side / period + offset, reach, span) for side in (1, -1))
    level = turned(matched, -(above + below) / 4)
    later = native.interpolate(level, np.arange(len(level)) + period / 2)
    return Timed(level.real + 1j * later.imag, ratio, instants_of((above - below) / 2))


def carrier_phase(soft: Samples, modulation: str, snr: float, reach: float) -> Times:
    """After Viterbi and Viterbi, in cycles. The symbols are at unit power."""
    _, symmetry, harmonic = constellation = CONSTELLATIONS[modulation]
    radius = np.abs(soft)
    weights = carrier_weights(modulation, 3 * round(10 * math.log10(min(max(snr, 4), 300)) / 3))
    line = (soft / (radius + 1e-9)) ** harmonic * np.interp(radius, RADII, weights).astype(np.float32)
    span = CARRIER_SPANS.get(modulation, DENSE_CARRIER_SPAN)
    phase = native.track_line(line, 0, reach * harmonic, span) / harmonic
    if harmonic == symmetry:
        return phase
    # One ring has more symmetry than the whole.
    tried = [phase + step / harmonic for step in range(harmonic // symmetry)]
    trials = [turned(soft, -each) for each in tried]
    return tried[int(np.argmin([np.abs(trial - constellation.decided(trial)).sum() for trial in trials]))]


def eighths(count: int, modulation: str) -> Times:
    """The phase by which π/4-QPSK differs from QPSK."""
    return np.arange(count) * ((modulation == "PI4QPSK") / 8)


def locked(
    signal: Timed, soft: Samples, modulation: str, snr: float, reach: float = CARRIER_ERROR
) -> tuple[Symbols, Times]:
    """A value for each of the signal's symbols, put on its constellation; and the phase that was taken off each."""
    power = power_of(soft)
    present = presence(power, PRESENCE_SPAN)
    soft = soft / (math.sqrt(power @ present / max(present.sum(), 1)) + 1e-30)
    phase = eighths(len(soft), modulation)
    if modulation != "OQPSK":
        phase += carrier_phase(turned(soft, -phase) if phase[-1] else soft, modulation, snr, reach)
    return Symbols(turned(soft, -phase), signal.instants / signal.rate, present), phase
