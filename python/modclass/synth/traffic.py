"""What one station sends while a band is recorded."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator
from scipy import fft, ndimage

from ..common.arrays import Samples
from ..labels import CARRIER
from .basics import (
    amplitude,
    chance,
    fast_length,
    frequencies,
    log_uniform,
    low_pass,
    phasor,
    pick,
    tone,
)
from .captures import Truth
from .channel import RUGGED, propagate
from .plans import Station
from .waveforms import transmit

VOICE_HANG = 5000
"""In cycles of the bandwidth: over a second and a half in a voice channel."""
LEAST_HANG = 10
FEWEST_CYCLES = 80
MOST_BURSTS = 14
REDRAWS = 4


@dataclass(frozen=True)
class Transmission:
    truth: Truth
    iq: Samples
    """Alone, centred on its offset, and at a rate of its own."""
    rate: float
    """Its samples for each of the band's."""
    hang: float
    """A silence of this many of the band's samples would mean that it had ended."""
    mask: tuple[float, int] | None = None
    """The cutoff and the order of a filter that `iq` has yet to pass."""


def in_half_duplex(rng: Generator, x: Samples, bandwidth: float) -> Samples:
    """A cell that is silent while its handsets answer."""
    period = log_uniform(rng, 1000, 8000) / bandwidth
    return x * ((np.arange(len(x)) / period + rng.random()) % 1 < rng.uniform(0.55, 0.95))


def hang_of(label: str, iq: Samples, bandwidth: float) -> float:
    """In samples of its own."""
    if label in ("SSB", "DSB"):
        return VOICE_HANG / bandwidth
    envelope = ndimage.uniform_filter1d(iq.real**2 + iq.imag**2, max(int(3 / bandwidth), 1))
    longest = np.diff(np.flatnonzero(envelope > 0.05 * envelope.mean())).max(initial=0)
    return max((3 if label == "OOK" else 1.5) * float(longest), LEAST_HANG / bandwidth)


def burst(rng: Generator, station: Station, count: int, bandwidth: float) -> tuple[Samples, float | None]:
    """One transmission at unit power, and its symbol rate."""
    is_cell = station.label == "OFDM" and station.is_steady
    waveform = transmit(rng, station.label, count, bandwidth, single=not is_cell)
    for _ in range(REDRAWS * station.is_slow):
        if (waveform.symbol_rate or 0) > bandwidth / 5:
            waveform = transmit(rng, station.label, count, bandwidth)
    iq = waveform.iq
    if is_cell and count * bandwidth > 4000 and chance(rng, 0.25):
        iq = in_half_duplex(rng, iq, bandwidth)
    if chance(rng, 0.5):
        iq = propagate(rng, iq, bandwidth, station.label in RUGGED)
    if chance(rng, 0.08) and bandwidth < 0.2:  # Doppler.
        sweep = rng.normal(0, bandwidth * min(count * bandwidth / 8000, 1))
        iq = iq * phasor(sweep * count / 8 * np.linspace(-1, 1, count) ** 2)
    if chance(rng, 0.6):
        ramp = np.minimum(np.arange(1, count + 1), np.arange(count, 0, -1)) * (bandwidth / rng.uniform(1, 5))
        iq = iq * np.minimum(ramp, 1).astype(np.float32)
    return iq.astype(np.complex64, copy=False), waveform.symbol_rate


def traffic(rng: Generator, station: Station, spectrum: Samples) -> list[Transmission]:
    """Adds a station to the spectrum of a band, in which noise of unit power would have unit mean square bins."""
    total = len(spectrum)
    skirts = max(2 * station.mask, 3 * station.bandwidth) if station.mask else 40 * station.bandwidth
    span = total if station.is_slow else min(fast_length(max(total * (skirts + 2 * station.hops), 256)), total)
    rate = span / total
    bandwidth, offset = station.bandwidth / rate, round(station.offset * total) / total
    shortest = int(min(max(FEWEST_CYCLES / bandwidth, 64), span))
    typical = station.burst_cycles / bandwidth if station.burst_cycles else span * log_uniform(rng, 0.15, 0.9)
    pause, jitter = typical * log_uniform(rng, 0.1, 10), pick(rng, (0, 0.2, 0.7))
    stream, sent = np.zeros(span, np.complex64), list[Transmission]()
    start = 0 if station.is_steady or chance(rng, 0.1) else int(rng.uniform(0, 0.7) * (span - shortest))
    while len(sent) < MOST_BURSTS and span - start >= shortest:
        wanted = span if station.is_steady else max(int(typical * math.exp(rng.normal(0, jitter))), shortest)
        iq, symbol_rate = burst(rng, station, count := min(wanted, span - start), bandwidth)
        snr_db = station.snr_db + rng.normal(0, 4 * jitter)
        iq *= amplitude(snr_db) * math.sqrt(station.bandwidth)
        hop = rng.uniform(-station.hops, station.hops)
        stream[start : start + count] = iq * tone(count, hop / rate, rng.random())
        truth = Truth(station.label, round(start / rate), round(count / rate), offset + hop, station.bandwidth, snr_db)
        hang = hang_of(station.label, iq, bandwidth) if station.label != CARRIER else LEAST_HANG / bandwidth
        sent.append(Transmission(replace(truth, symbol_rate=symbol_rate and symbol_rate * rate), iq, rate, hang / rate))
        start += count + station.pauses * int(max(pause * math.exp(rng.normal(0, jitter)), 2 * hang))

    where = frequencies(span)
    # Even without a mask, its skirts must not end in a step.
    mask = station.mask / rate / 2 if station.mask and not station.hops else (0.4 if span < total else math.inf)
    bins = fft.fft(stream, norm="forward") * math.sqrt(total)
    if mask < math.inf:
        order = pick(rng, (3, 6, 12)) if mask < 0.25 else 12
        bins *= low_pass(where, mask, order)
        sent = [replace(each, mask=(mask, order)) if not station.hops else each for each in sent]
    spectrum[(np.rint(where * span).astype(np.intp) + round(offset * total)) % total] += bins
    return sent
