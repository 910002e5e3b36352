"""Who is on the air in a band: where each station is, how strong, and when it transmits."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from ..labels import CARRIER, FAMILY_OF, LABELS, NOISE
from .basics import chance, log_uniform, pick

COMMONER = {"FM": 6, "AM": 3, "SSB": 4, "OOK": 7, "2FSK": 7, "MSK": 3, "4FSK": 3, "8FSK": 2, "OFDM": 4, "CHIRP": 2}
MODULATED = tuple(label for label in LABELS if label not in (NOISE, CARRIER) for _ in range(COMMONER.get(label, 1)))
LINEAR = tuple(label for label in LABELS if FAMILY_OF[label] in ("psk", "qam"))
MOST_STATIONS = 18


@dataclass(frozen=True)
class Station:
    label: str
    offset: float
    bandwidth: float
    snr_db: float
    """In its own band."""
    mask: float | None = None
    """The width to which its transmitter is filtered. Without one, its skirts reach across the band."""
    is_steady: bool = False
    burst_cycles: float | None = None
    """How long its bursts are, if they are all much alike, as slots and packets are."""
    hops: float = 0
    """How far from its offset a burst may lie."""
    is_slow: bool = False
    """Whether it is keyed far more slowly than its bandwidth allows."""
    pauses: bool = True
    """Otherwise each burst follows the last at once."""


Plan = Callable[[Generator, float], list[Station]]
"""It is given the typical bandwidth."""


def timed(rng: Generator, station: Station, steady: float) -> Station:
    if chance(rng, steady):
        return replace(station, is_steady=True)
    is_voice = station.label in ("AM", "DSB", "SSB", "FM")
    return (
        station
        if is_voice or chance(rng, 0.5)
        else replace(station, burst_cycles=log_uniform(rng, 90, pick(rng, (2500, 2500, 30000))))
    )


def empty(rng: Generator, width: float) -> list[Station]:
    return []


def lone(rng: Generator, width: float) -> list[Station]:
    """One that the receiver is tuned for, often close by; and perhaps others further off."""
    room = max(0.48 - width / 2, 0.01)
    offset = rng.uniform(-room, room) * (log_uniform(rng, 1e-3, 0.3) if chance(rng, 0.35) else 1)
    label = CARRIER if chance(rng, 0.12) else pick(rng, MODULATED)
    snr_db = rng.uniform(*pick(rng, ((0, 12), (8, 35), (8, 35), (30, 62))))
    stations = [timed(rng, Station(label, offset, width, snr_db, None if chance(rng, 0.7) else 2 * width), 0.3)]
    if width < 0.1 and stations[0].burst_cycles and chance(rng, 0.15):
        return [replace(stations[0], offset=0, hops=0.4, mask=3 * width)]
    for _ in range(pick(rng, (0, 0, 0, 1, 2, 4))):
        other = width * log_uniform(rng, 0.1, 3)
        at = rng.uniform(-0.45, 0.45) if chance(rng, 0.8) else -offset  # Where its image would be.
        if all(abs(at - each.offset) > each.bandwidth + other for each in stations) and abs(at) + other / 2 < 0.5:
            label = CARRIER if chance(rng, 0.25) else pick(rng, MODULATED)
            stations.append(timed(rng, Station(label, at, other, rng.uniform(3, 35), 2.5 * other), 0.5))
    return stations


def remote(rng: Generator, width: float) -> list[Station]:
    """A remote control or a sensor in the same room: loud, slow and unfiltered."""
    label = pick(rng, ("OOK", "2FSK"))
    width = log_uniform(rng, 0.002, 0.08) if label == "OOK" else log_uniform(rng, 0.02, 0.5)
    offset, cycles = rng.uniform(-1, 1) * (0.47 - width / 2), log_uniform(rng, 150, 20000)
    return [Station(label, offset, width, rng.uniform(20, 68), burst_cycles=cycles, is_slow=True)]


def replies(rng: Generator, width: float) -> list[Station]:
    """Short bursts of pulses as wide as the band, as aircraft send in Mode S."""
    station = Station("OOK", rng.normal(0, 0.03), rng.uniform(0.5, 1), 0, burst_cycles=rng.uniform(90, 240))
    return [replace(station, snr_db=rng.uniform(5, 30))]


def handover(rng: Generator, width: float) -> list[Station]:
    """Stations that take over from each other on channels that overlap."""
    label, hops = pick(rng, (*LINEAR, "OFDM", "MSK", "4FSK")), width * rng.uniform(0.5, 1.5)
    offset, cycles = rng.uniform(-1, 1) * (0.48 - width / 2 - hops), log_uniform(rng, 300, 20000)
    return [Station(label, offset, width, rng.uniform(8, 35), 3 * width, False, cycles, hops, pauses=False)]


def filling(rng: Generator, width: float) -> list[Station]:
    """One that leaves little or no floor to be seen."""
    label = pick(rng, ("OFDM", "OFDM", "OFDM", "OFDM", "FM", "MSK", pick(rng, MODULATED)))
    station = Station(label, rng.normal(0, 0.01), rng.uniform(0.6, 1), rng.uniform(3, 35))
    return [timed(rng, station, 0.6)]


def side_by_side(rng: Generator, widths: Iterator[float], pitch: Callable[[], float]) -> list[Station]:
    """Neighbours up to 30 dB apart. `pitch` draws a channel's width over that of its signal."""
    labels = [pick(rng, MODULATED) for _ in range(pick(rng, (1, 2, 4, 12)))]
    labels = list(LINEAR) if chance(rng, 0.2) else labels  # As on a transponder.
    spread, steady, vacant = pick(rng, (3, 10, 20, 30)), pick(rng, (0, 0.3, 0.3, 1, 1)), pick(rng, (0, 0, 0.2, 0.5))
    weakest, strongest = pick(rng, ((5, 20), (8, 45), (12, 45)))
    stations, edge, snr_db = [], 0.0, rng.uniform(weakest, strongest)
    for width, _ in zip(widths, range(rng.integers(2, MOST_STATIONS + 1)), strict=False):
        channel = width * pitch()
        edge += channel * chance(rng, vacant) * pick(rng, (1, 1, 2, 5))
        if edge + channel > 0.92:
            break
        snr_db = float(np.clip(snr_db + rng.uniform(-spread, spread), weakest, strongest))
        mask = max(channel * rng.uniform(0.9, 1.6), 1.1 * width) if chance(rng, 0.75) else 4 * width
        stations.append(timed(rng, Station(pick(rng, labels), edge + channel / 2, width, snr_db, mask), steady))
        edge += channel
    first = rng.uniform(-0.46, 0.46 - min(edge, 0.92))
    return [replace(station, offset=first + station.offset) for station in stations]


def raster(rng: Generator, width: float) -> list[Station]:
    """Channels of one size."""
    pitch = log_uniform(rng, 1.05, pick(rng, (1.6, 2.5, 6)))
    return side_by_side(rng, iter(lambda: min(width, 0.2), 0), lambda: pitch)


def packed(rng: Generator, width: float) -> list[Station]:
    """Signals of every size, edge to edge or nearly."""
    spread, loosest = pick(rng, (0.3, 0.6, 1.2)), pick(rng, (1.25, 2, 4))
    widths = iter(lambda: min(width * float(np.exp(rng.normal(0, spread))), 0.3), 0)
    return side_by_side(rng, widths, lambda: log_uniform(rng, 1.0, loosest))


def transponder(rng: Generator, width: float) -> list[Station]:
    """Steady carriers of much the same density, with only a notch between each and the next."""
    stations, edge, level, cycles = [], 0.0, rng.uniform(8, 25), log_uniform(rng, 1000, 30000)
    for _ in range(MOST_STATIONS):
        own = min(max(width, 0.008) * 2.0 ** rng.integers(-1, 3), 0.25)
        if edge + (slot := own * rng.uniform(1, 1.25)) > 0.92:
            break
        snr_db = max(level + rng.normal(0, 4), 4)
        stations.append(Station(pick(rng, LINEAR), edge + slot / 2, own, snr_db, 1.3 * slot, True, cycles))
        edge += slot
    first = rng.uniform(-0.46, 0.46 - edge)
    return [replace(station, offset=first + station.offset) for station in stations]


def tuned_in(rng: Generator, width: float) -> list[Station]:
    """One that fills much of a receiver's audio."""
    label, width = pick(rng, ("SSB", "SSB", pick(rng, MODULATED), pick(rng, MODULATED))), log_uniform(rng, 0.04, 0.35)
    station = Station(label, width * rng.uniform(0.55, 0.7), width, rng.uniform(0, pick(rng, (10, 35))), 1.5 * width)
    return [replace(timed(rng, station, 0.5), burst_cycles=log_uniform(rng, 200, 10000))]


def cell(rng: Generator, width: float) -> list[Station]:
    """A base station, which may be nearly idle."""
    width = rng.uniform(0.85, 1) * pick(rng, (1, 1, 0.6, 0.3))
    return [Station("OFDM", rng.normal(0, 0.1) * (1 - width), width, rng.uniform(-6, 22), None, True, 60000)]


def scattered(rng: Generator, width: float) -> list[Station]:
    """Signals and bare carriers of every size all over the band, each with room for its skirts."""
    shares = rng.uniform(1, 3, rng.integers(2, MOST_STATIONS + 1))
    channels, weakest = 0.92 * shares / shares.sum(), pick(rng, (2, 10, 10))
    stations = []
    for channel, end in zip(channels.tolist(), channels.cumsum().tolist(), strict=True):
        label, own = CARRIER if chance(rng, 0.15) else pick(rng, MODULATED), channel * log_uniform(rng, 0.15, 0.6)
        offset = end - 0.46 - channel * rng.uniform(0.4, 0.6)
        stations.append(timed(rng, Station(label, offset, own, rng.uniform(weakest, 4 * weakest), channel), 0.6))
    return stations


def digimodes(rng: Generator, width: float) -> list[Station]:
    """Slow and often weak, scattered over a receiver's audio."""
    width, labels = log_uniform(rng, 0.0015, 0.012), pick(rng, (["OOK"], ["8FSK"], ["4FSK"], ["OOK", "BPSK", "2FSK"]))
    span = min(width * log_uniform(rng, 15, 150), 0.4)
    pitch = width * log_uniform(rng, 1.2, 3)
    slots = rng.permutation(int(span / pitch))[: rng.integers(1, 13)]
    first, strongest = rng.uniform(0.02, 0.44 - span), pick(rng, (10, 20, 35))
    return [
        timed(rng, Station(pick(rng, labels), first + pitch * slot, width, rng.uniform(0, strongest), 4 * width), 0.4)
        for slot in slots
    ]


def crowd(rng: Generator, width: float) -> list[Station]:
    """So many like carriers that from afar they seem one signal."""
    count, pitch, level = rng.integers(25, 70), log_uniform(rng, 1.3, 3), rng.uniform(8, 30)
    width, label, spread = rng.uniform(0.3, 0.9) / (count * pitch), pick(rng, MODULATED), pick(rng, (0, 0, 2, 5))
    first = rng.uniform(-0.46, 0.46 - count * pitch * width)
    return [
        Station(label, first + (slot + 0.5) * pitch * width, width, level + rng.normal(0, spread), pitch * width, True)
        for slot in range(count)
    ]


SHARES: dict[Plan, int] = {
    lone: 20,
    remote: 12,
    replies: 4,
    handover: 3,
    filling: 4,
    cell: 6,
    tuned_in: 10,
    digimodes: 4,
    raster: 9,
    packed: 9,
    transponder: 4,
    scattered: 5,
    crowd: 1,
    empty: 6,
}
PLANS = tuple(plan for plan, share in SHARES.items() for _ in range(share))
