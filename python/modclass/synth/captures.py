"""One signal, from its transmitter through a receiver."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from ..common.arrays import Samples
from ..labels import CARRIER, NOISE
from .basics import amplitude, band_passed, chance, log_uniform, pick, tone, white_noise
from .channel import RUGGED, propagate, share_of_slots
from .receiver import receive
from .waveforms import transmit

SHORTEST_BURST = 128
CARRIER_BANDWIDTH = 0.002
"""The band in which a carrier's SNR is counted."""
SLOTTED = ("MSK", "2FSK", "4FSK", "QPSK", "PI4QPSK", "8PSK")
NEVER_CUT = (NOISE, CARRIER, "2FSK", "4FSK", "8FSK")
"""FSK that has lost a tone is another modulation."""
INTERFERERS = ("CW", "SSB", "FM", "OOK", "2FSK", "QPSK")


@dataclass(frozen=True)
class Truth:
    """A signal that the generator made. `snr_db` is within its own band."""

    label: str
    start: int
    count: int
    offset: float
    bandwidth: float
    snr_db: float
    symbol_rate: float | None = None


@dataclass(frozen=True)
class Capture:
    iq: Samples
    signals: tuple[Truth, ...]

    @property
    def whole_band_snr_db(self) -> float:
        """That of its one signal; NaN for noise."""
        return next((truth.snr_db + 10 * math.log10(truth.bandwidth) for truth in self.signals), math.nan)


@dataclass(frozen=True)
class Conditions:
    """The ranges from which a capture is drawn. A range whose ends are equal fixes the value."""

    snr_db: tuple[float, float] = (-12.0, 60.0)
    """Over the whole sampled band. Draws favour the lower part, where naming is hard."""
    bandwidth: tuple[float, float] = (0.01, 0.95)
    impaired: float = 0.75
    """The share with faults beyond white noise and an offset."""
    bursts: float = 0.15
    """The share in which the signal does not last throughout."""
    shortest_burst: float = 0.3
    """As a share of the capture."""
    spurs: float = 0.0
    """The share of the impaired whose receiver has spurs that stand clear of its noise."""


def radiate(rng: Generator, truth: Truth, impaired: bool, into: Samples, channel: float | None = None) -> float | None:
    """Add a signal, at its level over noise of unit power, to a stream. Returns its symbol rate.

    Given the width of a `channel`, it is a single transmission, which a transmit filter keeps within that.
    """
    waveform = transmit(rng, truth.label, truth.count, truth.bandwidth, single=channel is not None)
    iq = propagate(rng, waveform.iq, truth.bandwidth, truth.label in RUGGED) if impaired else waveform.iq
    if channel:
        iq = band_passed(iq, 0, 0.42 * channel, 12)
    elif impaired and truth.label in SLOTTED and truth.count * truth.bandwidth > 400 and chance(rng, 0.08):
        iq = share_of_slots(rng, iq, truth.bandwidth)
    if truth.bandwidth < 0.9 and abs(truth.offset) + truth.bandwidth / 2 > 0.5:  # The anti-alias filter takes the rest.
        iq = band_passed(iq, -truth.offset, rng.uniform(0.47, 0.5), pick(rng, (30, 100)))
    level = amplitude(truth.snr_db) * math.sqrt(truth.bandwidth)
    into[truth.start : truth.start + truth.count] += iq * tone(truth.count, truth.offset, rng.random()) * level
    return waveform.symbol_rate


def interferer(rng: Generator, truth: Truth) -> Truth:
    """A much weaker station on the same channel."""
    bandwidth = truth.bandwidth * rng.uniform(0.3, 1)
    offset = truth.offset + rng.uniform(-0.5, 0.5) * (truth.bandwidth - bandwidth)
    snr_db = truth.snr_db - rng.uniform(10, 25)
    return replace(truth, label=pick(rng, INTERFERERS), offset=offset, bandwidth=bandwidth, snr_db=snr_db)


def draw_snr(rng: Generator, conditions: Conditions, count: int, bandwidth: float) -> float:
    """An SNR in the signal's own band, where possible one at which it can be seen at all."""
    low, high = (level - 10 * math.log10(bandwidth) for level in conditions.snr_db)
    low = min(max(low, 10 * math.log10(7 / math.sqrt(count * bandwidth))), high)
    return rng.uniform(low, high if chance(rng, 0.25) else min(high, max(low + 20, 27)))


def capture(rng: Generator, label: str, count: int, conditions: Conditions = Conditions()) -> Capture:
    """`count` samples that hold one signal, or none for `NOISE`. The noise has unit power."""
    burst = max(int(count * log_uniform(rng, conditions.shortest_burst, 0.97)), min(SHORTEST_BURST, count // 2))
    duration = burst if chance(rng, conditions.bursts) else count
    narrowest, widest = conditions.bandwidth
    narrowest = min(max(narrowest, 64 / duration), widest)
    bandwidth = math.sqrt(log_uniform(rng, narrowest, widest) * rng.uniform(narrowest, widest))
    if label == CARRIER:
        bandwidth = max(CARRIER_BANDWIDTH, 8 / duration)
    room = max(1 - bandwidth, 0.05) / 2 * 0.9
    offset = rng.uniform(-room, room)
    if label != CARRIER and chance(rng, 0.4):  # Tuned in, roughly or exactly. A bare carrier there would be DC.
        offset *= log_uniform(rng, 1e-3, 0.3) if chance(rng, 0.85) else 0
    impaired = chance(rng, conditions.impaired)
    cuts = 0 if label in NEVER_CUT or not impaired else 0.05 if label in RUGGED else 0.015
    if chance(rng, cuts):  # Over the edge of the band.
        offset = pick(rng, (-1, 1)) * (0.5 - bandwidth * rng.uniform(0.2, 0.5)) * (bandwidth < 0.9)
    start = int(rng.integers(count - duration + 1))
    truth = Truth(label, start, duration, offset, bandwidth, draw_snr(rng, conditions, duration, bandwidth))

    air = np.zeros(count, np.complex64)
    signals = () if label == NOISE else (replace(truth, symbol_rate=radiate(rng, truth, impaired, air)),)
    if not impaired:
        return Capture(air + white_noise(rng, count), signals)
    if label in RUGGED and label != CARRIER and chance(rng, 0.05):
        radiate(rng, interferer(rng, truth), False, air)
    low, high = offset - bandwidth / 2, offset + bandwidth / 2
    return Capture(receive(rng, air, low, high, not signals, conditions.spurs, cuts), signals)
