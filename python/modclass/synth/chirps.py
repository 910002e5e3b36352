"""Linear sweeps: LoRa's shifted chirps, data on the direction of the sweep, and plain sweeps."""

import math

import numpy as np
from numpy.random import Generator

from .basics import Waveform, chance, log_uniform, modulate_frequency, pick


def chirp(rng: Generator, label: str, count: int, bandwidth: float, pauses: bool = True) -> Waveform:
    cycles = pick(rng, (2 ** rng.integers(5, 13), log_uniform(rng, 8, 4096)))  # In one sweep.
    period = max(min(cycles / bandwidth, count * rng.uniform(0.3, 1.2)), 8 / bandwidth)
    sweeps = math.ceil(count / period) + 1
    shift, direction = np.zeros(sweeps), np.ones(sweeps)
    style = pick(rng, ("shifted", "shifted", "keyed", "sawtooth", "triangle"))
    if style == "shifted":
        opening = rng.integers(6, 12) if chance(rng, 0.4) else 0
        shift[opening:] = rng.random(len(shift[opening:]))
        direction[max(opening - 2, 0) : opening] = -1
    elif style == "keyed":
        direction = rng.choice((-1.0, 1.0), sweeps)
    elif style == "triangle":
        direction[::2] = -1
    position = np.arange(count) / period + rng.random()
    sweep = position.astype(np.intp)
    position += shift[sweep]
    frequency = (position - np.floor(position) - 0.5) * direction[sweep]
    if pauses and style == "sawtooth" and sweeps > 3 and chance(rng, 0.4):  # A radar listens between its sweeps.
        frequency /= rng.uniform(0.2, 0.9)
    return Waveform(modulate_frequency(frequency * (bandwidth * pick(rng, (-1, 1)))) * (np.abs(frequency) <= 0.5))
