"""What a receiver adds. Its noise has unit power, so every level here is relative to that."""

import math

import numpy as np
from numpy.random import Generator
from scipy import ndimage

from ..common.arrays import Samples
from .basics import (
    amplitude,
    chance,
    fast_length,
    filtered,
    frequencies,
    log_uniform,
    low_pass,
    pick,
    power,
    tone,
    wander,
    white_noise,
)
from .channel import iq_imbalance


def uneven_noise(rng: Generator, count: int) -> Samples:
    """Noise whose floor slopes and has a hump, and whose level may flutter."""
    f = frequencies(count)
    hump = rng.uniform(0, 1.5) / (1 + ((f - rng.uniform(-0.4, 0.4)) / log_uniform(rng, 0.01, 0.3)) ** 2)
    noise = filtered(white_noise(rng, count), 1 + rng.uniform(-0.5, 0.5) * f + hump)
    return noise * np.exp(0.15 * wander(rng, count, log_uniform(rng, 1, count / 20))) if chance(rng, 0.3) else noise


def add_patch(rng: Generator, x: Samples) -> None:
    """Part of the floor rises for a while, as when a noisy appliance runs."""
    patch = x[rng.integers(len(x) // 2) :][: fast_length(len(x) * log_uniform(rng, 0.05, 1))]
    gains = low_pass(
        frequencies(len(patch)) - rng.uniform(-0.45, 0.45), log_uniform(rng, 0.01, 0.3), pick(rng, (1, 2, 3))
    )
    rise = rng.uniform(0.6, 2) * (
        1 + rng.uniform(0, 0.6) * wander(rng, len(patch), log_uniform(rng, 1, len(patch) / 20))
    )
    patch += filtered(white_noise(rng, len(patch)), gains) * rise


def add_impulses(rng: Generator, x: Samples, level: float) -> None:
    """Ignition and switching noise: clicks, and short crashes."""
    for _ in range(int(log_uniform(rng, 1, 3 + len(x) / 500))):
        crash = x[rng.integers(len(x)) :][: int(log_uniform(rng, 1, min(300, len(x) / 16)))]
        crash += white_noise(rng, len(crash)) * (level * log_uniform(rng, 0.3, 1))


def add_crashes(rng: Generator, x: Samples, level: float) -> None:
    """Lightning, or the packets of a far wider system: noise over the whole band, for a good part of the time."""
    crashes = rng.integers(1, 7)
    for _ in range(crashes):
        crash = x[rng.integers(len(x)) :][: 1 + int(len(x) * rng.uniform(0.03, 0.3) / crashes)]
        crash += white_noise(rng, len(crash)) * (level * log_uniform(rng, 0.3, 1))


def add_flicker(rng: Generator, x: Samples) -> None:
    """A direct-conversion receiver's noise rises toward 0 Hz."""
    corner = log_uniform(rng, 0.003, 0.05)
    x += filtered(white_noise(rng, len(x)), np.sqrt(corner / (np.abs(frequencies(len(x))) + corner / 100)))


def add_mains(rng: Generator, x: Samples) -> None:
    """Arcs that buzz in every half cycle of the mains, or the hum of its harmonics."""
    mains = log_uniform(rng, 10 / len(x), 0.02)
    if chance(rng, 0.5):
        is_arcing = (np.arange(len(x)) * mains + rng.random()) % 1 < log_uniform(rng, 0.02, 0.4)
        x[is_arcing] *= log_uniform(rng, 1.3, 8)
        return
    first, level = rng.uniform(-0.3, 0.3), log_uniform(rng, 0.05, 1)
    for harmonic in range(rng.integers(3, 10)):
        x += level * log_uniform(rng, 0.05, 1) * tone(len(x), first + harmonic * mains, rng.random())


def automatic_gain(rng: Generator, x: Samples, bandwidth: float) -> Samples:
    """The gain follows the recent peaks, so fades are evened out and the noise swells in every pause."""
    window = int(min(log_uniform(rng, 40, 1500) / bandwidth, len(x) / 2))
    recent = ndimage.maximum_filter1d(np.abs(x), window, origin=(window - 1) // 2)
    return x * (ndimage.uniform_filter1d(recent, window // 4 + 1) / recent.mean()) ** -rng.uniform(0.4, 1)


def add_dc(rng: Generator, x: Samples, level: float) -> None:
    """The mixer's own leakage, which may wander."""
    drift = log_uniform(rng, 0.003, 0.1) * wander(rng, len(x), log_uniform(rng, 1, 30)) if chance(rng, 0.4) else 0
    x += complex(level * np.exp(2j * np.pi * rng.random())) * (1 + drift * complex(np.exp(2j * np.pi * rng.random())))


def gain_step(rng: Generator, x: Samples, most_db: float) -> None:
    x[rng.integers(len(x)) :] *= amplitude(rng.uniform(-most_db, most_db))


def add_spurs(rng: Generator, x: Samples, level: float) -> None:
    for _ in range(rng.integers(1, 4)):
        x += level * log_uniform(rng, 0.2, 1) * tone(len(x), rng.uniform(-0.5, 0.5), rng.random())


def passband(rng: Generator, x: Samples, low: float, high: float) -> Samples:
    """The decimator's roll-off, or a narrower filter that still passes `low` to `high`, as an SSB receiver has."""
    f = frequencies(len(x))
    if chance(rng, 0.5) or high - low > 0.8:
        return filtered(x, low_pass(f, rng.uniform(0.38, 0.5), pick(rng, (2, 4, 8, 16))))
    width = max(high - low, 0.02)
    low, high = low - width * log_uniform(rng, 0.02, 1.5), high + width * log_uniform(rng, 0.02, 1.5)
    return filtered(
        x, low_pass(f - (low + high) / 2, (high - low) / 2, pick(rng, (4, 10, 30))) + log_uniform(rng, 1e-5, 0.1)
    )


def narrow_passband(rng: Generator, x: Samples, low: float, high: float) -> Samples:
    """A filter that cuts into the band from `low` to `high`: by up to 30% on one side, and a little on the other."""
    width = high - low
    below, above = rng.permutation([rng.uniform(0.05, 0.3), rng.uniform(-0.5, 0.1)]) * width
    low, high = float(low + below), float(high - above)
    gains = low_pass(frequencies(len(x)) - (low + high) / 2, (high - low) / 2, pick(rng, (6, 12, 30)))
    return filtered(x, gains + log_uniform(rng, 1e-4, 0.05))


def converter(rng: Generator, x: Samples, clips: bool) -> Samples:
    """Eight bits, with the gain set too high if it `clips`, and otherwise anywhere down to a step of noise."""
    rms = math.sqrt(power(x))
    full_scale = rms * log_uniform(rng, 0.2, 1.5) if clips else max(min(rms * log_uniform(rng, 3, 60), 150), 3 * rms)
    steps = np.minimum(np.maximum(np.floor(x.view(np.float32) * (128 / full_scale)), -128), 127) + 0.5
    return (steps * (full_scale / 128)).view(np.complex64)


def receive(
    rng: Generator, signals: Samples, low: float, high: float, empty: bool, spurs: float, cuts: float
) -> Samples:
    """Add noise and a random choice of faults to signals that lie between `low` and `high`.

    Faults are kept from swamping the signals; an `empty` band gets them more often and stronger.
    `spurs` is the chance of spurs that stand clear of the noise, and `cuts` that of a filter that is too narrow.
    """
    count = len(signals)
    level = math.sqrt(power(signals))
    often = 3 if empty else 1
    x = signals + (uneven_noise(rng, count) if chance(rng, 0.12 * often) else white_noise(rng, count))
    if chance(rng, 0.08 * often):
        add_impulses(rng, x, log_uniform(rng, 3, 40) if empty else max(level, 1) * log_uniform(rng, 0.7, 4))
    if chance(rng, 0.03 * often):
        add_crashes(rng, x, max(level / math.sqrt(high - low), 2) * log_uniform(rng, 0.2, 2))
    if (empty or high - low > 0.5) and chance(rng, 0.08):
        add_flicker(rng, x)
    if empty and chance(rng, 0.3):
        add_patch(rng, x)
    if empty and chance(rng, 0.15):
        add_mains(rng, x)
    if chance(rng, 0.12):
        add_spurs(rng, x, 2 / math.sqrt(count) if empty else level * amplitude(rng.uniform(-35, -15)))
    if chance(rng, spurs):
        add_spurs(rng, x, log_uniform(rng, 0.08, 0.6))
    if chance(rng, cuts):
        x = narrow_passband(rng, x, low, high)
    elif chance(rng, 0.2 * often):
        x = passband(rng, x, low, high)
    if chance(rng, 0.05):
        x = automatic_gain(rng, x, high - low)
    if chance(rng, 0.06 * often):
        gain_step(rng, x, 15 if empty else 6)
    if chance(rng, 0.15):
        x = iq_imbalance(rng, x, -25 if chance(rng, 0.8) else -6)
    if chance(rng, 0.15 * often):
        most_db = -8 if low < 0 < high else 10
        add_dc(rng, x, amplitude(rng.uniform(-20, 30)) if empty else level * amplitude(rng.uniform(-35, most_db)))
    if chance(rng, 0.45 if level > 5 else 0.25):
        x = converter(rng, x.astype(np.complex64, copy=False), clips=chance(rng, 0.65 if level > 5 else 0.3))
    return x.astype(np.complex64, copy=False)
