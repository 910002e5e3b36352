"""One signal, from its transmitter through a receiver."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from ..common.arrays import Samples
from ..labels import CARRIER, NOISE
from .basics import amplitude, chance, fast_length, filtered, frequencies, log_uniform, low_pass, tone, white_noise
from .channel import propagate
from .receiver import receive
from .waveforms import transmit

SHORTEST_BURST = 128
CARRIER_BANDWIDTH = 0.002
"""The band in which a carrier's SNR is counted."""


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
    iq = propagate(rng, waveform.iq, truth.bandwidth) if impaired else waveform.iq
    if channel:
        padded = np.pad(iq, (0, fast_length(len(iq)) - len(iq)))
        iq = filtered(padded, low_pass(frequencies(len(padded)), 0.42 * channel, 12))[: len(iq)]
    level = amplitude(truth.snr_db) * math.sqrt(truth.bandwidth)
    into[truth.start : truth.start + truth.count] += iq * tone(truth.count, truth.offset, rng.random()) * level
    return waveform.symbol_rate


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
    start = int(rng.integers(count - duration + 1))
    truth = Truth(label, start, duration, offset, bandwidth, draw_snr(rng, conditions, duration, bandwidth))

    impaired = chance(rng, conditions.impaired)
    air = np.zeros(count, np.complex64)
    signals = () if label == NOISE else (replace(truth, symbol_rate=radiate(rng, truth, impaired, air)),)
    if not impaired:
        return Capture(air + white_noise(rng, count), signals)
    return Capture(
        receive(rng, air, offset - bandwidth / 2, offset + bandwidth / 2, not signals, conditions.spurs), signals
    )
