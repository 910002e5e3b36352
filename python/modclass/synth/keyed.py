"""Carriers that are keyed in frequency."""

import numpy as np
from numpy.random import Generator

from ..common.arrays import Indices, Samples
from .basics import Array, Waveform, band_passed, chance, log_uniform, modulate_frequency, phasor, pick, running_mean
from .data import line_code, payload, preamble, scrambled, teleprinter
from .pulses import FEWEST_SYMBOLS, Clock, Pulse, gaussian, raised_cosine, rectangle


def draw_frequency_pulse(rng: Generator, tones: int, index: float) -> Pulse:
    if tones == 4 and index < 0.45 and chance(rng, 0.75):  # As land mobile radio has.
        return raised_cosine(pick(rng, (0.2, rng.uniform(0.2, 0.5))), root=chance(rng, 0.6))
    style = rng.random()
    if style < 0.45:
        return rectangle(log_uniform(rng, 1.5, 10))
    if tones > 2 and style < 0.6:  # Slow tones, whose steps are only just rounded.
        return gaussian(rng.uniform(1, 2))
    if style < (0.96 if tones == 2 else 0.88):
        return gaussian(pick(rng, (0.3, 0.5, rng.uniform(0.15, 0.6), rng.uniform(0.3, 1))))
    return raised_cosine(rng.uniform(0.2, 0.5), root=chance(rng, 0.6))


def draw_index(rng: Generator, label: str) -> float:
    """The spacing of neighbouring tones over the symbol rate."""
    if label == "MSK":
        return 0.5 + (rng.normal(0, 0.012) if chance(rng, 0.3) else 0)
    if label == "2FSK":
        near, far = rng.uniform(0.58, 1.3), log_uniform(rng, 1, 8)
        return pick(
            rng, (rng.uniform(0.15, 0.42), pick(rng, (1.0, 1.0, 2.0)), near, near, far, far, log_uniform(rng, 4, 40))
        )
    narrow = rng.uniform(0.2, 0.4)
    commonest = narrow if label == "4FSK" else 1.0
    return pick(rng, (narrow, commonest, rng.uniform(0.3, 1.1), 1.0, 1.0, 2.0, log_uniform(rng, 0.5, 4)))


def draw_symbols(rng: Generator, label: str, count: int, tones: int) -> Indices:
    if tones == 2 and chance(rng, 0.15 if label == "MSK" else 0.5):
        return line_code(rng, count)
    symbols = payload(rng, count, tones)
    if chance(rng, 0.3):
        opening = preamble(rng, count)
        symbols[: len(opening)] = opening * (tones - 1)
    return symbols


def separate_tones(rng: Generator, iq: Samples, symbols: Indices, rate: float, is_windowed: bool) -> Samples:
    """Tones that do not keep each other's phase: from oscillators that are switched, or each under its own window."""
    position = np.arange(len(iq)) * rate
    run = np.arange(len(symbols)) if is_windowed else np.cumsum(np.diff(symbols, prepend=0) != 0)
    iq = iq * phasor(rng.random(len(symbols) + 1))[run][position.astype(np.intp)]
    return iq * np.abs(phasor(position / 2).imag) ** rng.uniform(0.3, 1) if is_windowed else iq


def behind_channel_filter(rng: Generator, iq: Samples, rate: float) -> Samples:
    """MSK is given channels narrower than its symbol rate, and so its envelope is not constant when it is received."""
    return band_passed(iq, 0, rate * rng.uniform(0.36, 0.6), pick(rng, (4, 8, 16)))


def slot_bits(rng: Generator, slots: int, size: int, guard: int) -> Array:
    """[slots, size]: tail bits, data on each side of a training sequence, tail bits, and the guard."""
    bits = scrambled(rng, slots * size, 2).reshape(slots, size)
    bits[rng.random(slots) < pick(rng, (0, 0.5, 0.9))] = bits[0]  # A slot with nothing to carry sends a dummy.
    middle, half = (size - guard) // 2, int(size * rng.uniform(0.05, 0.12))
    bits[:, middle - half : middle + half] = bits[0, middle - half : middle + half]
    bits[1:][rng.random(slots - 1) < 0.02] = 0  # A pure tone, by which receivers correct their frequency.
    bits[:, :3] = bits[:, -guard - 3 :] = 0
    bits[:, -guard:] = 1
    return bits


def gmsk_slots(rng: Generator, count: int, bandwidth: float) -> Waveform:
    """Bursts back to back, as a GSM base station sends them. The power may dip in each guard time."""
    clock = Clock.covering(count, min(bandwidth / rng.uniform(0.9, 1.2), 0.7), rng.uniform(0, 0.1))
    size, guard = pick(rng, (156, int(log_uniform(rng, 90, 500)))), int(rng.integers(4, 13))
    slots = clock.symbols // size + 2
    sent = slice(first := rng.integers(size) * chance(rng, 0.6), first + clock.symbols)
    bits = slot_bits(rng, slots, size, guard).ravel()
    values = (0.5 - (bits ^ np.roll(bits, 1)))[sent]  # Differential coding.
    levels = clock.shape(values, gaussian(pick(rng, (0.3, 0.3, rng.uniform(0.25, 0.5))))).real[:count]
    iq = modulate_frequency(levels * (clock.rate / 2))
    if chance(rng, 0.6):
        gains = np.exp(rng.normal(0, pick(rng, (0, 0.03, 0.3)), (slots, 1))).repeat(size, 1)
        gains[:, -guard:] *= 1 - pick(rng, (1, rng.random())) * np.hanning(guard + 2)[1:-1] ** 0.5
        iq *= np.interp(np.arange(count) * clock.rate - 0.5, np.arange(clock.symbols), gains.ravel()[sent])
    return Waveform(behind_channel_filter(rng, iq, clock.rate) if chance(rng, 0.5) else iq, clock.rate, clock.rate / 4)


def frequency_shift(rng: Generator, label: str, count: int, bandwidth: float) -> Waveform:
    if label == "MSK" and chance(rng, 0.25):
        return gmsk_slots(rng, count, bandwidth)
    tones = 2 if label == "MSK" else int(label.removesuffix("FSK"))
    index = draw_index(rng, label)
    if index > 1:
        index = max(min(index, bandwidth * count / (FEWEST_SYMBOLS * tones / 2) / (tones - 1)), 1)
    rate = min(bandwidth / (index * (tones - 1) + min(0.6 + index / 2, 1.6)), 0.6)
    if label == "2FSK" and chance(rng, 0.18):
        clock = Clock.covering(count, 2 * rate, rng.uniform(0, 0.1))  # It ticks in half bits.
        symbols, pulse, rate = teleprinter(rng, clock.symbols), rectangle(log_uniform(rng, 0.4, 5)), clock.rate / 2
    else:
        clock = Clock.covering(count, rate, rng.uniform(0, 0.1))
        symbols, pulse = draw_symbols(rng, label, clock.symbols, tones), draw_frequency_pulse(rng, tones, index)
        rate = clock.rate
    values = symbols - (tones - 1) / 2
    if chance(rng, 0.1):  # A bare carrier or one tone, while the transmitter settles.
        values[: int(rng.uniform(0.02, 0.25) * len(values))] = pick(rng, (0, values.min()))
    if chance(rng, 0.08):  # A modulator that cannot pass DC lets a long run sag toward the middle.
        values -= rng.uniform(0.2, 0.7) * running_mean(values, log_uniform(rng, 15, 200))
    levels = clock.shape(values, pulse).real[:count]
    if index > 1.5 and chance(rng, 0.15):  # A synthesiser that rings as it settles.
        levels += rng.uniform(0.5, 2) * np.gradient(levels) / rate / 8
    iq = modulate_frequency(levels * (index * rate))
    if index >= 1 and chance(rng, 0.08):
        iq = separate_tones(rng, iq, symbols, clock.rate, is_windowed=tones > 2)
    if index > 0.6 and chance(rng, 0.25):  # The tones fall on different parts of a filter's slope.
        iq *= 1 + rng.uniform(-0.7, 0.7) * levels / (tones - 1)
    if label == "MSK" and chance(rng, 0.08):
        iq = behind_channel_filter(rng, iq, rate)
    return Waveform(iq, rate, index * rate * (tones - 1) / 2)
