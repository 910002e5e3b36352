"""Carriers that are keyed in amplitude or frequency."""

import numpy as np
from numpy.random import Generator

from .basics import Waveform, chance, log_uniform, modulate_frequency, phasor, pick, wander
from .data import line_code, morse, payload, preamble
from .linear import linear
from .pulses import Clock, Pulse, gaussian, raised_cosine, rectangle

FEWEST_SYMBOLS = 24


def by_hand(rng: Generator, clock: Clock, count: int) -> Waveform:
    """Morse, with soft edges and a pace that is not quite even."""
    envelope = clock.shape(morse(rng, clock.symbols), rectangle(log_uniform(rng, 1, 8))).real
    slip = rng.uniform(0, 0.15) / clock.rate * wander(rng, count, 1 + clock.symbols / 3)
    return Waveform(
        np.interp(np.arange(count) + slip, np.arange(len(envelope)), envelope).astype(np.complex64), clock.rate
    )


def on_off(rng: Generator, label: str, count: int, bandwidth: float) -> Waveform:
    if chance(rng, 0.3):
        return linear(rng, label, count, bandwidth)
    edge = log_uniform(rng, 0.6, 100)
    spread = (
        rng.uniform(0.9, 2) if bandwidth > 0.7 else min(2 * edge, log_uniform(rng, 2, 12))
    )  # The receiver cuts the rest.
    rate = max(bandwidth / spread, min(FEWEST_SYMBOLS / count, bandwidth))
    clock = Clock.covering(count, rate, rng.uniform(0, 0.1))
    if chance(rng, 0.15):
        return by_hand(rng, clock, count)
    chips = line_code(rng, clock.symbols)
    if chance(rng, 0.4) and clock.symbols > 80:  # A short packet, sent again and again.
        packet = chips[: int(log_uniform(rng, 40, 400))]
        chips = np.resize(np.r_[packet, np.zeros(int(log_uniform(rng, 4, 40)), int)], clock.symbols)
    envelope = clock.shape(chips, rectangle(edge)).real[:count]
    if chance(rng, 0.3):  # A cheap oscillator is pulled as its amplitude builds.
        pull = rng.normal(0, 0.15) * rate * (envelope + wander(rng, count, log_uniform(rng, 1, 20)))
        return Waveform(envelope * modulate_frequency(pull), clock.rate)
    if chance(rng, 0.25):  # One that is switched off between pulses starts each at a new phase.
        pulse_number = np.cumsum(np.diff(envelope > 0.1, prepend=False))
        return Waveform(envelope * phasor(rng.random(pulse_number[-1] + 1))[pulse_number], clock.rate)
    leak = rng.uniform(0, 0.2) if chance(rng, 0.25) else 0
    return Waveform((envelope + leak).astype(np.complex64), clock.rate)


def draw_frequency_pulse(rng: Generator, tones: int) -> Pulse:
    style = rng.random()
    if style < 0.45:
        return rectangle(log_uniform(rng, 1.5, 10))
    if style < 0.75 or (tones == 2 and style < 0.96):
        return gaussian(pick(rng, (0.3, 0.5, rng.uniform(0.2, 0.6), rng.uniform(0.3, 1))))
    return raised_cosine(rng.uniform(0.2, 0.5), root=chance(rng, 0.6))


def draw_index(rng: Generator, label: str) -> float:
    """The spacing of neighbouring tones over the symbol rate."""
    if label == "MSK":
        return 0.5 + (rng.normal(0, 0.012) if chance(rng, 0.3) else 0)
    if label == "2FSK":
        near, far = rng.uniform(0.58, 1.3), log_uniform(rng, 1, 8)
        return pick(
            rng, (rng.uniform(0.2, 0.42), pick(rng, (1.0, 1.0, 2.0)), near, near, far, far, log_uniform(rng, 4, 40))
        )
    return pick(rng, (rng.uniform(0.2, 0.4), rng.uniform(0.3, 1), 1.0, 2.0, log_uniform(rng, 0.5, 4)))


def frequency_shift(rng: Generator, label: str, count: int, bandwidth: float) -> Waveform:
    tones = 2 if label == "MSK" else int(label.removesuffix("FSK"))
    index = draw_index(rng, label)
    if index > 1:
        index = max(min(index, bandwidth * count / (FEWEST_SYMBOLS * tones / 2) / (tones - 1)), 1)
    clock = Clock.covering(
        count, min(bandwidth / (index * (tones - 1) + min(0.6 + index / 2, 1.6)), 0.6), rng.uniform(0, 0.1)
    )
    if tones == 2 and chance(rng, 0.15 if label == "MSK" else 0.55):
        symbols = line_code(rng, clock.symbols)
    else:
        symbols = payload(rng, clock.symbols, tones)
        if chance(rng, 0.3):
            opening = preamble(rng, clock.symbols)
            symbols[: len(opening)] = opening * (tones - 1)
    values = symbols - (tones - 1) / 2
    if chance(rng, 0.1):  # A bare carrier or one tone, while the transmitter settles.
        values[: int(rng.uniform(0.02, 0.25) * len(values))] = pick(rng, (0, values.min()))
    levels = clock.shape(values, draw_frequency_pulse(rng, tones)).real[:count]
    if index > 1.5 and chance(rng, 0.15):  # A synthesiser that rings as it settles.
        levels += rng.uniform(0.5, 2) * np.gradient(levels) / clock.rate / 8
    iq = modulate_frequency(levels * (index * clock.rate))
    if index > 1 and chance(rng, 0.25):  # The tones fall on different parts of a filter's slope.
        iq *= 1 + rng.uniform(-0.6, 0.6) * levels / (tones - 1)
    return Waveform(iq, clock.rate, index * clock.rate * (tones - 1) / 2)
