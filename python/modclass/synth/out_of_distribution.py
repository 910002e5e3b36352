"""Waveforms that no label fits. A model that is taught to doubt these also doubts others that it has never met."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from .basics import (
    Array,
    Waveform,
    chance,
    filtered,
    frequencies,
    log_uniform,
    low_pass,
    modulate_frequency,
    pick,
    wander,
    white_noise,
)
from .chirps import chirp
from .keyed import frequency_shift
from .linear import linear
from .pulses import Clock, raised_cosine


def ordinary(rng: Generator, count: int, bandwidth: float) -> Array:
    modulator, label = pick(
        rng, ((linear, "BPSK"), (linear, "QPSK"), (linear, "16QAM"), (frequency_shift, "2FSK"), (chirp, "CHIRP"))
    )
    return modulator(rng, label, count, bandwidth).iq


def hybrid(rng: Generator, count: int, bandwidth: float) -> Array:
    """One signal as the carrier of another."""
    return (
        ordinary(rng, count, 0.7 * bandwidth)
        * linear(rng, pick(rng, ("4PAM", "QPSK", "16QAM")), count, bandwidth * rng.uniform(0.2, 0.6)).iq
    )


def ragged(rng: Generator, count: int, bandwidth: float) -> Array:
    """Symbols from a constellation of random points, whose amplitudes beat with a second rhythm."""
    clock = Clock.covering(count, bandwidth / 1.3, 0)
    symbols = rng.choice(white_noise(rng, rng.integers(3, 12)), clock.symbols)
    beat = ordinary(rng, count, bandwidth * rng.uniform(0.2, 0.6)).real if chance(rng, 0.5) else 0
    return clock.shape(symbols, raised_cosine(0.35, root=True))[:count] * (1 + rng.uniform(0.3, 0.7) * beat)


def resonances(rng: Generator, count: int, bandwidth: float) -> Array:
    """Noise that rings at several frequencies."""
    f = frequencies(count)
    peaks = rng.uniform(-0.5, 0.5, (rng.integers(3, 24), 1)).astype(np.float32) * bandwidth
    gains = (1 / (1 + ((f - peaks) * (count / log_uniform(rng, 0.2, 3))) ** 2)).sum(0)
    return filtered(white_noise(rng, count), gains)


def crackle(rng: Generator, count: int, bandwidth: float) -> Array:
    """Snatches of a signal, each too short to carry anything."""
    size = max(round(log_uniform(rng, 2, 25) / bandwidth), 1)
    is_on = rng.random(count // size + 1) < log_uniform(rng, 0.04, 0.25)
    is_on[rng.integers(len(is_on) - 1 or 1)] = True
    return filtered(
        ordinary(rng, count, bandwidth) * np.repeat(is_on, size)[:count],
        low_pass(frequencies(count), 0.6 * bandwidth, 4),
    )


def warble(rng: Generator, count: int, bandwidth: float) -> Array:
    """A narrow signal that is swung across the band."""
    swing = wander(rng, count, 2 + count * bandwidth / log_uniform(rng, 10, 100)) * (bandwidth / 5)
    return linear(rng, pick(rng, ("BPSK", "QPSK", "16QAM")), count, bandwidth / 3).iq * modulate_frequency(swing)


KINDS: tuple[Callable[[Generator, int, float], Array], ...] = (hybrid, hybrid, ragged, resonances, crackle, warble)


def out_of_distribution(rng: Generator, label: str, count: int, bandwidth: float) -> Waveform:
    return Waveform(pick(rng, KINDS)(rng, count, bandwidth))
