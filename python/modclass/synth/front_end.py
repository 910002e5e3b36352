"""What a receiver makes of a whole band. Levels are relative to its noise, before any fault."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from scipy import fft, ndimage, signal

from ..common.arrays import Reals, Samples
from .analogue import carrier
from .basics import amplitude, chance, frequencies, log_uniform, low_pass, pick, power, tone, wander, white_noise
from .channel import iq_imbalance
from .receiver import add_crashes, add_dc, add_impulses, add_patch, converter

LOUDEST_SPUR_DB = 12
"""In the band in which a carrier is weighed. A louder line counts as a signal."""


@dataclass(frozen=True)
class Floor:
    """The noise that a receiver gives. The spectra have a value for each bin, DC first."""

    noise: Reals
    """Its density at the output, where the gain is 1."""
    response: Reals
    """The power gain of the filters."""
    gain: Reals
    """The power gain on the noise, at each sample."""
    passband: tuple[float, float]
    is_clipped: bool = False


def noise_shape(rng: Generator, f: Reals) -> Reals:
    """The amplitude of a floor that may slope, have humps, and rise towards DC."""
    shape = np.ones(len(f), np.float32)
    if chance(rng, 0.3):
        for _ in range(rng.integers(1, 4)):
            shape += rng.uniform(0, 1.2) / (1 + ((f - rng.uniform(-0.45, 0.45)) / log_uniform(rng, 0.003, 0.2)) ** 2)
    if chance(rng, 0.25):
        shape += log_uniform(rng, 0.5, 30) / (1 + np.abs(f) / log_uniform(rng, 1e-4, 5e-3))
    return shape


def filters(rng: Generator, f: Reals, low: float, high: float, is_narrow: bool = False) -> tuple[Reals, float]:
    """An amplitude response that mostly passes `low` to `high`, and the amplitude of the noise added after it."""
    response, after = np.ones(len(f), np.float32), 0.0
    if chance(rng, 0.6):
        response *= 1 + rng.uniform(0, 0.12) * np.sin(log_uniform(rng, 3, 40) * f + rng.uniform(0, 6))
        response *= np.exp(rng.normal(0, 0.3) * f)
    if chance(rng, 0.55):  # The decimator's roll-off.
        response *= low_pass(f, rng.uniform(0.3, 0.49), pick(rng, (2, 4, 8, 20)))
    if chance(rng, 0.4) or is_narrow:  # A channel filter, or the audio of a receiver.
        margin = (high - low) * log_uniform(rng, 0.02, 1 if is_narrow else 4)
        low, high = (edge + side * margin * log_uniform(rng, 0.1, 1) for edge, side in ((low, -1), (high, 1)))
        low, high = (
            (max(low, 0.003), min(high, 0.49)) if low > -0.05 and high > 0.06 else (max(low, -0.47), min(high, 0.47))
        )
        middle, half = (low + high) / 2, max(high - low, 0.004) / 2
        if chance(rng, 0.35):
            taps = signal.firwin(min(int(log_uniform(rng, 8, 60) / half) | 1, len(f) // 2 | 1), 2 * half)
            response *= np.abs(fft.fft(taps * tone(len(taps), middle), len(f)))
        else:
            response *= low_pass(f - middle, half, pick(rng, (3, 6, 12, 30, 60))) + log_uniform(rng, 1e-5, 0.2)
        if chance(rng, 0.5):  # Audio is seldom flat.
            knots = np.linspace(low, high, rng.integers(2, 7))
            response *= np.exp(np.interp(f, knots, rng.normal(0, 0.3, len(knots)))).astype(np.float32)
        if chance(rng, 0.2):  # A sharp filter rings, and peaks just inside its edges.
            from_edge = (half - np.abs(f - middle)) / (half * log_uniform(rng, 0.01, 0.1))
            response *= 1 + rng.uniform(0.2, 1.5) / (1 + (from_edge - 1) ** 2)
        if low > 0 and chance(rng, 0.5):  # Real samples, made analytic.
            response *= np.where(f < 0, np.float32(log_uniform(rng, 1e-4, 1e-2)), np.float32(1))
        after = log_uniform(rng, 1e-5, 0.05)
    return response, after


def add_lines(rng: Generator, x: Samples, line_band: float) -> None:
    """Spurs of clocks and regulators, or the harmonics of hum."""
    loudest = amplitude(LOUDEST_SPUR_DB) * math.sqrt(line_band)
    if chance(rng, 0.2):
        pitch, level = log_uniform(rng, 0.002, 0.08), loudest * log_uniform(rng, 0.1, 1)
        for harmonic in rng.permutation(int(0.5 / pitch))[:10]:
            x += 2 * level * log_uniform(rng, 0.2, 1) * tone(len(x), pitch * (harmonic + 1), rng.random()).real
        return
    for _ in range(int(log_uniform(rng, 1, 7))):
        line = carrier(rng, "", len(x), line_band).iq if chance(rng, 0.4) else 1
        x += loudest * log_uniform(rng, 0.05, 1) * line * tone(len(x), rng.uniform(-0.5, 0.5), rng.random())


def add_products(rng: Generator, air: Samples, is_near: bool) -> Samples:
    """What impure oscillators and amplifiers make of strong signals."""
    count, size = len(air), np.abs(air)
    if chance(rng, 0.2):  # Spurs of the oscillator copy them to either side.
        for _ in range(rng.integers(1, 4)):
            air = air * (1 + amplitude(rng.uniform(-55, -28)) * 1j * tone(count, log_uniform(rng, 0.01, 0.4)).real)
    if chance(rng, 0.6 if is_near else 0.15):  # Its phase noise, and the transmitter's own.
        skirts = low_pass(frequencies(count), log_uniform(rng, 0.002, 0.5), pick(rng, (1, 1, 2)))
        jitter = fft.ifft(white_noise(rng, count) * skirts)
        air = air * (1 + jitter * (amplitude(rng.uniform(-48, -18)) / math.sqrt(power(jitter))))
    if chance(rng, 0.12):
        order = pick(rng, (2, 3, -3, -2))
        turned = (air / (size + 1e-9)) ** abs(order) * size
        air = air + amplitude(rng.uniform(-50, -25)) * (turned if order > 0 else turned.conj())
    return air


def lossy_codec(rng: Generator, x: Samples, kept: float) -> Samples:
    """Only the loudest share of the spectrogram is kept, so what was faint comes and goes in patches."""
    size = int(min(pick(rng, (256, 512, 1024)), len(x) // 4))
    _, _, cells = signal.stft(x, nperseg=size, return_onesided=False)
    levels = ndimage.uniform_filter1d(np.abs(cells), pick(rng, (1, 4, 16)), axis=0)
    cells *= levels > np.quantile(levels, 1 - kept)
    return signal.istft(cells, nperseg=size, input_onesided=False)[1][: len(x)].astype(np.complex64)


def gains(rng: Generator, air: Samples) -> tuple[Reals, Reals]:
    """The amplitude gain on everything at each sample, and a further one on the noise alone."""
    count = len(air)
    gain, quieting = np.ones(count, np.float32), np.ones(count, np.float32)
    if chance(rng, 0.2):
        loudness = ndimage.uniform_filter1d(air.real**2 + air.imag**2, int(count * log_uniform(rng, 0.002, 0.1)) + 1)
        loudness = np.maximum(loudness, 0) / (loudness.max() + 1e-9)
        if chance(rng, 0.6):  # Automatic gain.
            gain /= np.sqrt(1 + log_uniform(rng, 1, 300) * np.roll(loudness, int(count * rng.uniform(0, 0.02))))
        else:  # The noise of an FM receiver falls while it has a signal.
            quieting /= np.sqrt(1 + log_uniform(rng, 2, 200) * loudness)
    for _ in range(pick(rng, (0, 0, 0, 0, 0, 0, 1, 2))):
        gain[rng.integers(count) :] *= amplitude(rng.uniform(-14, 14))
    if chance(rng, 0.12):
        gain *= np.exp(log_uniform(rng, 0.05, 0.4) * wander(rng, count, log_uniform(rng, 1, 100)))
    if chance(rng, 0.08):  # A driver's first buffers, or padding.
        padding, ends = int(count * log_uniform(rng, 0.005, 0.36)), pick(rng, ((1, 0), (1, 0), (0, 1), (1, 1), (1, 1)))
        gain[: padding * ends[0]] = gain[count - padding * ends[1] :] = 0
    return gain, quieting


def receive_band(
    rng: Generator, air: Samples, low: float, high: float, line_band: float, is_near: bool, is_audio: bool
) -> tuple[Samples, Floor]:
    """Signals that lie between `low` and `high`, with noise, through a random choice of faults.

    A transmitter that `is_near` may overload the receiver, and show how impure it is.
    """
    count, f = len(air), frequencies(len(air))
    shape, (response, after) = noise_shape(rng, f), filters(rng, f, low, high, is_audio)
    gain, quieting = gains(rng, air)
    noise = fft.ifft(white_noise(rng, count) * shape, norm="ortho")
    if chance(rng, 0.15):
        add_impulses(
            rng, noise[rng.integers(count // 2) :][: int(log_uniform(rng, 2048, count))], log_uniform(rng, 2, 60)
        )
    if chance(rng, 0.1):
        add_patch(rng, noise)
    if chance(rng, 0.2 if is_audio else 0.03):
        add_crashes(rng, noise, log_uniform(rng, 0.5, 5))
    if chance(rng, 0.4):
        add_lines(rng, noise, line_band)
    x = fft.ifft(fft.fft(add_products(rng, air, is_near) + noise * quieting) * response) * gain
    if is_audio and chance(rng, 0.5):  # Its amplifier distorts, most of all on the peaks.
        x += log_uniform(rng, 1e-3, 0.05) * x * (x / math.sqrt(power(x) + 1e-30)) ** rng.integers(1, 3)
    if is_audio and chance(rng, 0.25):
        x = lossy_codec(rng, x, min(float(np.mean(response > 0.1)) * rng.uniform(1.1, 2), 0.9))
        after *= log_uniform(rng, 0.01, 1)
    if after:
        x += after * white_noise(rng, count) * (gain > 0)
    if not gain.all() and chance(rng, 0.3):  # Recordings are padded with noise too.
        x += white_noise(rng, count) * (gain == 0) * log_uniform(rng, 0.05, 1.2)
    if chance(rng, 0.4):
        x = iq_imbalance(rng, x, -22)
    if chance(rng, 0.4):
        add_dc(rng, x, amplitude(rng.uniform(-20, 20)))
    x = x.astype(np.complex64, copy=False)
    is_clipped = power(air) > 3 and chance(rng, 0.5 if is_near else 0.1)
    if is_clipped:
        rails = x.view(np.float32)
        peak = float(np.quantile(np.abs(rails[::7]), 0.99)) + 1e-6
        limit = peak * (log_uniform(rng, 0.1, 1) if is_near else rng.uniform(0.8, 1.1))
        x = rails.clip(-limit, limit).view(np.complex64)
    elif not after and power(air) < 1e3 and chance(rng, 0.15):
        x = converter(rng, x, clips=False)
    passed = f[response > 0.4 * np.quantile(response, 0.999)]
    passband = float(passed.min()), float(passed.max())
    return x, Floor((shape * response) ** 2 + after**2, response**2, (gain * quieting) ** 2, passband, is_clipped)
