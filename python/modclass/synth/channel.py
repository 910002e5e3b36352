"""What happens to a signal between its modulator and the receiver's antenna."""

import math

import numpy as np
from numpy.random import Generator
from scipy import fft

from ..common.arrays import Samples
from .basics import (
    amplitude,
    at_unit_power,
    chance,
    fast_length,
    filtered,
    frequencies,
    log_uniform,
    low_pass,
    phasor,
    pick,
    wander,
    white_noise,
)


def iq_imbalance(rng: Generator, x: Samples, worst_db: float) -> Samples:
    """Unequal rails leak a mirror image."""
    return x + complex(amplitude(rng.uniform(-50, worst_db)) * np.exp(2j * np.pi * rng.random())) * x.conj()


def amplifier(rng: Generator, x: Samples) -> Samples:
    """Rapp's compression, and a phase that turns with the power."""
    drive = (x.real**2 + x.imag**2) * amplitude(-2 * rng.uniform(2, 14))
    return x * (1 + drive * drive) ** -0.25 * phasor(rng.normal(0, 0.025) * drive / (1 + drive))


def clock_error(rng: Generator, x: Samples, bandwidth: float) -> Samples:
    """The sampling instants wander, by up to a sixth of a cycle of the band."""
    slip = wander(rng, len(x), log_uniform(rng, 0.5, 30)) * min(log_uniform(rng, 0.01, 0.15) / bandwidth, 0.4)
    slope = np.gradient(x)
    return x + slip * (slope + slip / 2 * np.gradient(slope))


def dispersion(rng: Generator, x: Samples, bandwidth: float, echoes: bool, band_filter: bool) -> Samples:
    """Echoes, mostly within a symbol and some several long, and a channel filter that trims the band."""
    f = frequencies(fast_length(len(x)))
    gains = np.ones(len(f), np.complex64)
    if echoes:
        is_severe = chance(rng, 0.25)  # No line of sight.
        paths = rng.integers(2, 12) if is_severe else rng.integers(1, 5)
        spread, level = (
            (log_uniform(rng, 0.5, 16), rng.uniform(0.7, 3))
            if is_severe
            else (log_uniform(rng, 0.1, 4), log_uniform(rng, 0.08, 1.2))
        )
        taps = np.zeros(len(f), np.complex64)
        delays = np.ceil(rng.random(paths) * min(spread / bandwidth, len(f) / 4)).astype(int)
        taps[delays] = white_noise(rng, paths) * (level / math.sqrt(paths))
        gains += fft.fft(taps)
    if band_filter:
        gains *= low_pass(f - rng.normal(0, 0.04) * bandwidth, bandwidth * rng.uniform(0.42, 0.9), rng.integers(2, 9))
    return filtered(np.pad(x, (0, len(f) - len(x))), gains)[: len(x)]


def fading(rng: Generator, x: Samples, cycles: float) -> Samples:
    """Rician fading: a steady path, and scatter that changes slowly beside the symbols."""
    knots = log_uniform(rng, 0.3, 1 + cycles / 500)
    return x * (1 + log_uniform(rng, 0.04, 0.5) * (wander(rng, len(x), knots) + 1j * wander(rng, len(x), knots)))


def oscillator(rng: Generator, x: Samples, cycles: float) -> Samples:
    """Drift, as of Doppler or a warming crystal, and phase noise near and far from the carrier."""
    phase = np.zeros(len(x), np.float32)
    if chance(rng, 0.5):
        phase += (
            rng.normal(0, log_uniform(rng, 0.02, 0.2 + cycles / pick(rng, (1000, 1000, 200))))
            * np.linspace(-1, 1, len(x), dtype=np.float32) ** 2
        )
    if chance(rng, 0.5):
        phase += log_uniform(rng, 0.005, pick(rng, (0.15, 0.15, 0.6))) * wander(
            rng, len(x), log_uniform(rng, 1, 2 + cycles / 150)
        )
    if chance(rng, 0.5):
        phase += log_uniform(rng, 0.001, 0.012) * wander(rng, len(x), 1 + cycles * log_uniform(rng, 0.02, 0.5))
    return x * phasor(phase)


def time_slots(rng: Generator, x: Samples, bandwidth: float) -> Samples:
    """The power dips between slots, and each has its own level and may have its own phase."""
    period = int(log_uniform(rng, 100, 1000) / bandwidth)
    slots = len(x) // period + 2
    shape = np.ones(period, np.float32)
    guard = int(rng.uniform(2, 12) / bandwidth) + 2
    shape[:guard] -= rng.uniform(0.3, 1) * np.hanning(guard)
    gains = np.exp(rng.normal(0, log_uniform(rng, 0.01, 0.25), slots)) * phasor(rng.random(slots) * chance(rng, 0.4))
    return x * np.outer(gains.astype(np.complex64), shape).ravel()[rng.integers(period) :][: len(x)]


def propagate(rng: Generator, x: Samples, bandwidth: float) -> Samples:
    """A random choice of the faults of a transmitter and a path. The result has unit power."""
    cycles = len(x) * bandwidth
    if chance(rng, 0.2):
        x = iq_imbalance(rng, x, -20)
    if chance(rng, 0.12):  # The oscillator leaks through the modulator.
        x = x + complex(amplitude(rng.uniform(-42, -22)) * np.exp(2j * np.pi * rng.random()))
    if chance(rng, 0.05) and cycles > 200:
        x = time_slots(rng, x, bandwidth)
    if chance(rng, 0.3):
        x = amplifier(rng, x)
    if chance(rng, 0.15):
        x = clock_error(rng, x, bandwidth)
    echoes, band_filter = chance(rng, 0.45), chance(rng, 0.2)
    if echoes or band_filter:
        x = dispersion(rng, x, bandwidth, echoes, band_filter)
    if chance(rng, 0.2):
        x = fading(rng, x, cycles)
    if chance(rng, 0.75):
        x = oscillator(rng, x, cycles)
    return at_unit_power(x).astype(np.complex64, copy=False)
