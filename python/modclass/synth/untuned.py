"""One signal as a waterfall shows it: of any width, anywhere, on and off, and among the receiver's own marks."""

import math
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from ..common.arrays import Reals, Samples
from ..labels import CARRIER, NOISE
from .basics import amplitude, chance, filtered, frequencies, log_uniform, low_pass, pick, power, wander, white_noise
from .captures import CARRIER_BANDWIDTH, Capture, Conditions, Truth, draw_snr, radiate
from .receiver import add_dc, add_impulses, add_spurs, receive

FEWEST_CYCLES = 48
"""The least product of a burst's length and its bandwidth."""
LOUDEST_SPUR = 1.0
"""A steady line with less power than all of the band's noise is taken for the receiver's own."""
NEIGHBOURS = ("2FSK", "MSK", "QPSK", "OOK", "FM")


def draw_truth(rng: Generator, label: str, count: int, conditions: Conditions) -> Truth:
    widest = conditions.bandwidth[1]
    bandwidth = log_uniform(rng, min(max(conditions.bandwidth[0], FEWEST_CYCLES / count), widest), widest)
    shortest = min(max(conditions.shortest_burst * count, FEWEST_CYCLES / bandwidth), count)
    duration = int(log_uniform(rng, shortest, count)) if chance(rng, conditions.bursts) else count
    # A burst is often cut by the start or the end.
    start = int(np.clip(rng.integers(-duration // 2, count - duration // 2), 0, count - duration))
    offset = rng.uniform(-0.45, 0.45) * max(1 - bandwidth, 0.02)
    if label == CARRIER:
        bandwidth = max(CARRIER_BANDWIDTH, 8 / duration)
        conditions = replace(conditions, snr_db=(max(conditions.snr_db[0], 3), max(conditions.snr_db[1], 3)))
    elif chance(rng, 0.35):
        offset *= log_uniform(rng, 1e-3, 0.3)
    return Truth(label, start, duration, offset, bandwidth, draw_snr(rng, conditions, duration, bandwidth))


def packet_train(rng: Generator, count: int, bandwidth: float) -> Reals:
    """The envelope of a transmitter that sends again and again, or in slots."""
    length = int(log_uniform(rng, FEWEST_CYCLES, max(count * bandwidth / 2, FEWEST_CYCLES)) / bandwidth)
    ramp = log_uniform(rng, 0.2, 4) / bandwidth
    time = np.arange(length + int(length * log_uniform(rng, 0.08, 3)), dtype=np.float32)
    period = np.clip(np.minimum(time, length - time) / np.float32(ramp), 0, 1)
    return np.resize(np.roll(period, -rng.integers(length // 2)), count)


def add_neighbour(rng: Generator, air: Samples, wanted: Truth, conditions: Conditions) -> None:
    """A weaker signal on another channel, if it finds room."""
    other = draw_truth(rng, pick(rng, NEIGHBOURS), len(air), conditions)
    if abs(other.offset - wanted.offset) > 0.7 * (other.bandwidth + wanted.bandwidth):
        larger_db = 10 * math.log10(max(other.bandwidth * other.count / (wanted.bandwidth * wanted.count), 1))
        radiate(rng, replace(other, snr_db=wanted.snr_db - larger_db - rng.uniform(8, 30)), False, air)


def channel_filter(rng: Generator, x: Samples, truth: Truth) -> Samples:
    """Behind a steep filter, or as a receiver's audio: a passband of noise, and next to nothing outside."""
    width = max(truth.bandwidth, 0.015)
    below, above = width * (0.5 + log_uniform(rng, 0.04, 3) * rng.uniform(0.3, 1.5, 2))
    from_middle = frequencies(len(x)) - float(truth.offset + (above - below) / 2)
    gains = low_pass(from_middle, float(above + below) / 2, pick(rng, (8, 20, 60, 200)))
    x = filtered(x, gains * np.exp(rng.uniform(0, 0.15) * wander(rng, len(x), log_uniform(rng, 2, 30))))
    return x + white_noise(rng, len(x)) * amplitude(rng.uniform(-50, -8)) if chance(rng, 0.35) else x


def untuned_capture(rng: Generator, label: str, count: int, conditions: Conditions) -> Capture:
    """As `capture`, but with no detector to cut the signal out. Every octave of bandwidth is as likely."""
    truth, impaired = draw_truth(rng, label, count, conditions), chance(rng, conditions.impaired)
    air = np.zeros(count, np.complex64)
    signals = () if label == NOISE else (replace(truth, symbol_rate=radiate(rng, truth, impaired, air)),)
    if not impaired:
        return Capture(air + white_noise(rng, count), signals)

    if signals and signals[0].symbol_rate and chance(rng, 0.25):
        air[truth.start :][: truth.count] *= packet_train(rng, truth.count, truth.bandwidth)
    level = max(math.sqrt(power(air)), 1)
    if signals and chance(rng, 0.08):
        add_neighbour(rng, air, truth, conditions)
    if chance(rng, conditions.spurs):
        add_spurs(rng, air, log_uniform(rng, 0.1, LOUDEST_SPUR))
    if chance(rng, 0.07):
        add_impulses(rng, air, level * log_uniform(rng, 2, 12))
    low, high = truth.offset - truth.bandwidth / 2, truth.offset + truth.bandwidth / 2
    x = receive(rng, air, low, high, not signals, spurs=0, cuts=0)
    if chance(rng, 0.2):  # Where a signal comes and goes, DC of any strength can be told from its carrier.
        add_dc(rng, x, amplitude(rng.uniform(-20, 10)) * (level if truth.count < count else 1))
    if chance(rng, 0.3):
        x = channel_filter(rng, x, truth)
    if truth.count == count and chance(rng, 0.02):  # Samples that a driver lost, or a squelch muted.
        x[rng.integers(count) :][: int(count * rng.uniform(0.02, 0.4))] = 0
    return Capture(x.astype(np.complex64, copy=False), signals)
