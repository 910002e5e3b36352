"""A stretch of the UHF business band, whose digital radios send the sync words of their systems."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from scipy import fft

from ..common.arrays import Samples
from ..systems.entries import Mode
from ..systems.loading import shipped_systems
from ..systems.notation import parse_word
from .basics import Array, amplitude, at_unit_power, frequencies, low_pass, modulate_frequency, phasor, white_noise
from .captures import Capture, Truth
from .messages import VOICE_TOP, message, speech
from .pulses import Clock, Pulse, gaussian, raised_cosine

RATE, CENTER_HZ, SECONDS = 288_000, 453.5e6, 10
CHANNEL_RATE = 72_000
"""Each station is made at this rate, which every symbol rate here divides."""
LEVELS = np.array([1, 3, -1, -3])
"""Of each dibit. They are also its step of phase, in eighths of a turn."""
KEYING_SECONDS = 0.0005

Modulator = Callable[[Generator, int], Samples]


class Station(NamedTuple):
    offset_hz: float
    label: str
    bandwidth_hz: float
    snr_db: float
    modulate: Modulator
    times: list[tuple[float, float]]


def train(values: Callable[[int], Array], baud: float, pulse: Pulse, count: int) -> Samples:
    """`values` is told how many symbols it takes."""
    symbols = int(count * baud / CHANNEL_RATE) + 8
    return Clock(symbols, round(symbols * CHANNEL_RATE / baud)).shape(values(symbols), pulse)[:count]


def framed(rng: Generator, mode: Mode, word: str, period: int, count: int) -> Array:
    """Random symbols, with one of the catalogue's sync words in the middle of each period."""
    assert mode.sync
    sync = parse_word(mode.sync.words[word], mode.alphabet.base)
    frames = rng.integers(mode.alphabet.base, size=(count // period + 1, period))
    frames[:, (period - len(sync)) // 2 :][:, : len(sync)] = sync
    return frames.ravel()[:count]


def digital(system: str, word: str, period: int, baud: float, step_hz: float = 0) -> Modulator:
    """`step_hz` is the deviation of FSK's innermost tones."""

    def modulate(rng: Generator, count: int) -> Samples:
        mode = shipped_systems()[system].modes[0]
        symbols = partial(framed, rng, mode, word, period)
        if mode.modulation == "PI4QPSK":
            return train(lambda n: phasor(LEVELS[symbols(n)].cumsum() / 8), baud, raised_cosine(0.35, True), count)
        if mode.modulation == "4FSK":
            levels = train(lambda n: LEVELS[symbols(n)], baud, raised_cosine(0.2, True), count)
        else:
            levels = train(lambda n: 1 - 2 * symbols(n), baud, gaussian(1), count)
        return modulate_frequency(levels.real * (step_hz / CHANNEL_RATE))

    return modulate


def voice(ctcss_hz: float) -> Modulator:
    def modulate(rng: Generator, count: int) -> Samples:
        sound = 2000 * np.tanh(0.6 * message(rng, count, VOICE_TOP / CHANNEL_RATE, speech))
        return modulate_frequency(
            (sound + 350 * phasor(np.arange(count) * ctcss_hz / CHANNEL_RATE).real) / CHANNEL_RATE
        )

    return modulate


def slots(start: float, end: float) -> list[tuple[float, float]]:
    """A DMR handset sends in one slot of two."""
    return [(first, first + 0.0275) for first in np.arange(start, end, 0.06).tolist()]


ALWAYS = [(0.0, float(SECONDS))]
DMR_REPEATER = digital("DMR", "base-station data sync", 144, 4800, 648)
DMR_HANDSET = digital("DMR", "mobile data sync", 132, 4800, 648)
P25 = digital("P25", "frame sync", 864, 4800, 600)
NXDN = digital("NXDN", "frame sync", 192, 2400, 350)
DPMR = digital("dPMR", "superframe sync", 384, 2400, 350)
POCSAG = digital("POCSAG", "sync codeword", 544, 1200, 4500)
TETRA = digital("TETRA", "normal training sequence 1", 255, 18_000)
STATIONS = [
    Station(-112_500, "PI4QPSK", 24e3, 27, TETRA, ALWAYS),
    Station(-87_500, "FM", 8e3, 32, voice(123.0), [(0.4, 2.9), (3.8, 5.1), (7.2, 9.4)]),
    Station(-62_500, "4FSK", 7.6e3, 30, DMR_REPEATER, ALWAYS),
    Station(-50_000, "4FSK", 7.6e3, 24, DMR_HANDSET, slots(2.5, 5.48)),
    Station(-25_000, "2FSK", 11e3, 33, POCSAG, [(0.8, 2.3), (4.3, 5.8), (7.8, 9.3)]),
    Station(12_500, "FM", 8e3, 22, voice(88.5), [(1.7, 4.6), (6.0, 7.5)]),
    Station(28_125, "4FSK", 4e3, 26, NXDN, [(0.3, 3.3), (5.2, 8.8)]),
    Station(50_000, "4FSK", 8e3, 29, P25, [(1.1, 3.9), (4.7, 6.6), (7.6, 9.8)]),
    Station(71_875, "4FSK", 4e3, 23, DPMR, [(4.1, 7.9)]),
    Station(100_000, "FM", 8e3, 36, voice(203.5), [(0.0, 1.6), (5.5, 9.0)]),
]


def keyed(rng: Generator, station: Station) -> Samples:
    stream = np.zeros(SECONDS * CHANNEL_RATE, np.complex64)
    for start, end in station.times:
        count = round((end - start) * CHANNEL_RATE)
        ramp = np.minimum(np.arange(count), np.arange(count)[::-1]) / (KEYING_SECONDS * CHANNEL_RATE)
        burst = at_unit_power(station.modulate(rng, count)) * np.sin(np.pi / 2 * ramp.clip(max=1)) ** 2
        stream[round(start * CHANNEL_RATE) :][:count] = burst
    return stream


def land_mobile(rng: Generator) -> Capture:
    """In noise of unit power, through a receiver's filter."""
    spectrum = fft.fft(white_noise(rng, SECONDS * RATE), norm="forward")
    hertz, sent = frequencies(SECONDS * CHANNEL_RATE) * CHANNEL_RATE, []
    for station in STATIONS:
        own = fft.fft(keyed(rng, station), norm="forward") * low_pass(hertz, 0.8 * station.bandwidth_hz, 6)
        offset, width = station.offset_hz / RATE, station.bandwidth_hz / RATE
        spectrum[np.rint((hertz + station.offset_hz) * SECONDS).astype(int)] += (
            own * amplitude(station.snr_db) * width**0.5
        )
        sent += [
            Truth(station.label, round(start * RATE), round((end - start) * RATE), offset, width, station.snr_db)
            for start, end in station.times
        ]
    return Capture(fft.ifft(spectrum * low_pass(frequencies(len(spectrum)), 0.47, 24), norm="forward"), tuple(sent))
