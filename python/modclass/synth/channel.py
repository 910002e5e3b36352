"""What happens to a signal between its modulator and the receiver's antenna."""

import math

import numpy as np
from numpy.random import Generator
from scipy import fft

from ..common.arrays import Samples
from .basics import (
    Array,
    amplitude,
    at_unit_power,
    chance,
    filtered,
    frequencies,
    log_uniform,
    low_pass,
    padded,
    phasor,
    pick,
    tone,
    wander,
    white_noise,
)

RUGGED = ("CW", "AM", "DSB", "SSB", "FM", "OOK", "BPSK", "QPSK", "8PSK", "2FSK", "MSK", "4FSK", "8FSK", "OFDM")
"""What is sent over shortwave and heard through narrow filters. Denser constellations would not survive it."""


def iq_imbalance(rng: Generator, x: Samples, worst_db: float) -> Samples:
    """Unequal rails leak a mirror image."""
    return x + complex(amplitude(rng.uniform(-50, worst_db)) * np.exp(2j * np.pi * rng.random())) * x.conj()


def amplifier(rng: Generator, x: Samples) -> Samples:
    """Rapp's compression, and a phase that turns with the power. With too little bias, the gain first rises."""
    drive = (x.real**2 + x.imag**2) * amplitude(-2 * rng.uniform(2, 14))
    load = drive / (1 + drive)
    gain = (1 + rng.uniform(0, 0.6) * chance(rng, 0.3) * load) / np.sqrt(np.sqrt(1 + drive * drive))
    return x * gain * phasor(rng.normal(0, 0.025) * load)


def clock_error(rng: Generator, x: Samples, bandwidth: float) -> Samples:
    """The sampling instants wander, by up to a sixth of a cycle of the band."""
    slip = wander(rng, len(x), log_uniform(rng, 0.5, 30)) * min(log_uniform(rng, 0.01, 0.15) / bandwidth, 0.4)
    slope = np.gradient(x)
    return x + slip * (slope + slip / 2 * np.gradient(slope))


def multipath(rng: Generator, count: int, bandwidth: float) -> Samples:
    """A gain for each bin: a few echoes of a direct path, or Rayleigh scatter with no line of sight."""
    if chance(rng, 0.3):
        direct, paths, spread, level = 0, int(log_uniform(rng, 3, 60)), log_uniform(rng, 0.7, 20), 1.0
    else:
        direct, paths, spread, level = 1, rng.integers(1, 5), log_uniform(rng, 0.1, 4), log_uniform(rng, 0.08, 1.2)
    lateness = rng.random(paths)
    taps = np.zeros(count, np.complex64)
    delays = np.ceil(lateness * min(spread / bandwidth, count / 4)).astype(int)
    taps[delays] = white_noise(rng, paths) * np.exp(-pick(rng, (0, 0, 2)) * lateness) * (level / math.sqrt(paths))
    gains: Samples = direct + fft.fft(taps)
    return gains


def dispersion(rng: Generator, x: Samples, bandwidth: float, echoes: bool, band_filter: bool) -> Samples:
    """Echoes, mostly within a symbol and some several long, and a channel filter that trims the band."""
    longer = padded(x)
    gains = multipath(rng, len(longer), bandwidth) if echoes else np.ones(len(longer), np.complex64)
    if band_filter:
        f = frequencies(len(longer)) - rng.normal(0, 0.04) * bandwidth
        gains *= low_pass(f, bandwidth * log_uniform(rng, 0.38, 0.9), rng.integers(2, 9))
        if chance(rng, 0.3):  # An analogue filter delays the edges of its band more than the middle.
            gains *= phasor(rng.uniform(0, 1.5) * (f / bandwidth) ** 3)
    return filtered(longer, gains)[: len(x)]


def scatter(rng: Generator, count: int, knots: float) -> Array:
    """The gain of a path that fades: complex, nearly Gaussian, and of unit power."""
    return (wander(rng, count, knots) + 1j * wander(rng, count, knots)) * math.sqrt(0.5)


def ionosphere(rng: Generator, x: Samples, bandwidth: float) -> Samples:
    """Watterson's model: two or three paths, each with its own delay, Doppler shift and Rayleigh fading.

    A slow signal sees flat fading within a few dozen symbols. A wide one sees notches that move slowly through it.
    """
    cycles_per_fade = log_uniform(rng, 60, 20_000)
    knots = max(len(x) * bandwidth / cycles_per_fade, 0.3)
    spread = min(cycles_per_fade * log_uniform(rng, 2e-4, 4e-3), 8) / bandwidth
    heard = x * (scatter(rng, len(x), knots) + pick(rng, (0, 0, 1)))
    for _ in range(pick(rng, (1, 1, 2))):
        doppler = tone(len(x), rng.normal(0, 0.3) * knots / len(x))
        late = np.roll(x, round(spread * rng.uniform(0.3, 1)))
        heard += late * scatter(rng, len(x), knots) * doppler * rng.uniform(0.3, 1)
    return heard


def fading(rng: Generator, x: Samples, cycles: float) -> Samples:
    """Rician fading: a steady path, and scatter that changes slowly beside the symbols."""
    knots = log_uniform(rng, 0.3, 1 + cycles / 500)
    return x * (1 + log_uniform(rng, 0.06, 0.7) * scatter(rng, len(x), knots))


def oscillator(rng: Generator, x: Samples, cycles: float) -> Samples:
    """Drift, as of Doppler or a warming crystal, and phase noise near and far from the carrier."""
    phase = np.zeros(len(x), np.float32)
    if chance(rng, 0.5):
        drift = rng.normal(0, log_uniform(rng, 0.02, 0.2 + cycles / pick(rng, (1000, 1000, 200))))
        phase += drift * (np.arange(len(x), dtype=np.float32) * (2 / len(x)) - 1) ** 2
    if chance(rng, 0.5):
        stray = log_uniform(rng, 0.005, pick(rng, (0.15, 0.15, 0.6)))
        phase += stray * wander(rng, len(x), log_uniform(rng, 1, 2 + cycles / 150))
    if chance(rng, 0.5):
        phase += log_uniform(rng, 0.001, 0.012) * wander(rng, len(x), 1 + cycles * log_uniform(rng, 0.02, 0.5))
    return x * phasor(phase)


def key_up(rng: Generator, x: Samples, bandwidth: float) -> Samples:
    """The power builds, and the synthesiser pulls in to its frequency."""
    settling = min(log_uniform(rng, 2, 60) / bandwidth, len(x) / 20)
    unsettled = np.exp(np.maximum(np.arange(len(x), dtype=np.float32) / -settling, -30))
    return x * (1 - unsettled**2) * phasor(rng.normal(0, 0.2) * bandwidth * settling * unsettled)


def time_slots(rng: Generator, x: Samples, bandwidth: float) -> Samples:
    """The power dips between slots, and each has its own level and may have its own phase."""
    period = int(log_uniform(rng, 100, 1000) / bandwidth)
    slots = len(x) // period + 2
    shape = np.ones(period, np.float32)
    guard = int(rng.uniform(2, 12) / bandwidth) + 2
    shape[:guard] -= rng.uniform(0.3, 1) * np.hanning(guard)
    gains = np.exp(rng.normal(0, log_uniform(rng, 0.01, 0.25), slots)) * phasor(rng.random(slots) * chance(rng, 0.4))
    return x * np.outer(gains.astype(np.complex64), shape).ravel()[rng.integers(period) :][: len(x)]


def share_of_slots(rng: Generator, x: Samples, bandwidth: float) -> Samples:
    """A handset sends in one slot of every few, each at a new phase, and is silent in the rest."""
    slot = int(min(log_uniform(rng, 100, 500) / bandwidth, len(x) / 2))
    period = slot * pick(rng, (2, 2, 2, 3, 4, 8))
    ramp = np.minimum(np.arange(period), slot - np.arange(period)) * (bandwidth / rng.uniform(1, 6))
    gate = np.outer(phasor(rng.random(len(x) // period + 2)), np.clip(ramp, 0, 1).astype(np.float32))
    return at_unit_power(x * np.roll(gate.ravel(), rng.integers(min(period, len(x) - slot) + 1))[: len(x)])


def lost_samples(rng: Generator, x: Samples) -> Samples:
    """A buffer runs over or dry, so that the phase and the symbol clock jump."""
    pieces = np.split(x, np.sort(rng.integers(len(x), size=rng.integers(1, 4))))
    return np.concatenate(pieces[::-1]) * phasor(rng.random(len(pieces))).repeat([len(each) for each in pieces[::-1]])


def propagate(rng: Generator, x: Samples, bandwidth: float, is_rugged: bool = False) -> Samples:
    """A random choice of the faults of a transmitter and a path. The result has unit power.

    A signal that `is_rugged` meets the worst of them more often.
    """
    cycles = len(x) * bandwidth
    if chance(rng, 0.2):
        x = iq_imbalance(rng, x, -20)
    if chance(rng, 0.12):  # The oscillator leaks through the modulator.
        x = x + complex(amplitude(rng.uniform(-42, -22)) * np.exp(2j * np.pi * rng.random()))
    if chance(rng, 0.05) and cycles > 200:
        x = time_slots(rng, x, bandwidth)
    if chance(rng, 0.06):
        x = key_up(rng, x, bandwidth)
    if chance(rng, 0.3):
        x = amplifier(rng, x)
    if chance(rng, 0.15):
        x = clock_error(rng, x, bandwidth)
    is_skywave = chance(rng, 0.14 if is_rugged else 0.02)
    echoes, band_filter = not is_skywave and chance(rng, 0.45), chance(rng, 0.2)
    if echoes or band_filter:
        x = dispersion(rng, x, bandwidth, echoes, band_filter)
    if is_skywave:
        x = ionosphere(rng, x, bandwidth)
    elif chance(rng, 0.2):
        x = fading(rng, x, cycles)
    if chance(rng, 0.75):
        x = oscillator(rng, x, cycles)
    if chance(rng, 0.025) and cycles > 300:
        x = lost_samples(rng, x)
    return at_unit_power(x).astype(np.complex64, copy=False)
