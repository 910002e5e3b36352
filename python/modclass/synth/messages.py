"""What analogue transmitters carry. Each message is real, of unit power, and lies under the frequency `top`."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from scipy import fft, signal

from ..common.arrays import Reals
from .basics import (
    Array,
    at_unit_power,
    chance,
    fast_length,
    log_uniform,
    low_pass,
    modulate_frequency,
    pick,
    tone,
    wander,
)

Kind = Callable[[Generator, int], Array]

TOP = 0.2
"""Where a message's band ends while it is made, before it is stretched to its final rate."""


def shaped(source: Array, gains: Array) -> Array:
    return fft.irfft(fft.rfft(source) * gains, len(source))


def hiss(rng: Generator, count: int) -> Array:
    f = fft.rfftfreq(count).astype(np.float32)
    tilt = 1 if chance(rng, 0.6) else low_pass(f, TOP * log_uniform(rng, 0.05, 0.5), 1)
    return shaped(rng.standard_normal(count, np.float32), tilt * low_pass(f, TOP, pick(rng, (3, 8, 30))))


def speech(rng: Generator, count: int) -> Array:
    """A gliding buzz and some breath through three formants, in syllables. `TOP` stands for 3 kHz."""
    hertz = TOP / 3000
    seconds = count * hertz
    pitch = rng.uniform(85, 260) * hertz * np.exp(0.12 * wander(rng, count, 1 + 5 * seconds))
    buzz = np.diff(np.floor(np.cumsum(pitch)), prepend=0).astype(np.float32)
    source = at_unit_power(buzz) + log_uniform(rng, 0.05, 0.8) * rng.standard_normal(count, np.float32)
    f = fft.rfftfreq(count).astype(np.float32) / hertz
    band = low_pass(f, 3000, 10) * (1 - low_pass(f, rng.uniform(100, 350), 4))
    voice = np.zeros(count, np.float32)
    for _ in range(3):  # Vowels, each with its own syllables.
        centres = rng.uniform((300, 900, 2200), (850, 2200, 2900))
        formants = sum(log_uniform(rng, 0.4, 1) ** k / (1 + np.abs(f - c) / 80) for k, c in enumerate(centres))
        loudness = np.maximum(wander(rng, count, 1.5 + 8 * seconds) + 0.1, 0.03)
        voice += shaped(source, band * formants) * loudness
    if chance(rng, 0.4):  # A speech processor.
        voice = shaped(np.tanh(at_unit_power(voice) * rng.uniform(0.5, 2)), band)
    return voice


def talk(rng: Generator, count: int) -> Array:
    """Speech with silence between its words, and longer between its phrases."""
    second = 3000 / TOP
    gate = np.full(count, log_uniform(rng, 1e-3, 0.03), np.float32)
    start = int(rng.uniform(-0.3, 0.05) * second)
    while start < count:
        word = gate[max(start, 0) : (end := start + int(rng.uniform(0.35, 0.9) * second))]
        word += rng.uniform(0.4, 1) * np.hanning(len(word)) ** 0.3
        start = end + int(log_uniform(rng, 0.03, pick(rng, (0.2, 0.2, 1.0))) * second)
    return speech(rng, count) * gate


def music(rng: Generator, count: int) -> Array:
    """Notes with overtones, over the noise of percussion."""
    sound = log_uniform(rng, 0.05, 0.7) * at_unit_power(hiss(rng, count))
    for _ in range(rng.integers(2, 6)):
        pitch = TOP * log_uniform(rng, 0.02, 0.5)
        note = sum(tone(count, k * pitch, rng.random()).real / k for k in range(1, min(int(TOP / pitch), 4) + 1))
        sound = sound + note * np.abs(wander(rng, count, 1 + count / 4000))
    return sound


def steady_tones(rng: Generator, count: int) -> Array:
    pitches = TOP * np.r_[rng.uniform(0.7, 1), rng.uniform(0.1, 1, rng.integers(3))]
    return np.sum([rng.uniform(0.4, 1) * tone(count, pitch, rng.random()).real for pitch in pitches], axis=0)


def audio_modem(rng: Generator, count: int) -> Array:
    """Two audio tones keyed by data, as packet radio sends through a voice channel."""
    period = int(rng.uniform(1.5, 4) / TOP)
    bits = np.repeat(rng.integers(2, size=count // period + 1), period)[:count]
    return modulate_frequency(TOP * np.where(bits, 0.8, 0.44)).real


def stereo(rng: Generator, count: int) -> Array:
    """Broadcast FM's multiplex: the sum, a 19 kHz pilot, and the difference about 38 kHz."""
    middle, side = (message(rng, count, TOP * 15 / 53, pick(rng, (speech, talk, music, hiss))) for _ in range(2))
    pilot = tone(count, TOP * 19 / 53)
    if chance(rng, 0.3):  # Talk radio, which falls to its pilot between words.
        gate = np.clip(3 * wander(rng, count, log_uniform(rng, 0.5, 4)), 0.01, 1)
        middle, side = middle * gate, side * gate * rng.integers(2)
    return middle + rng.uniform(0.15, 0.5) * pilot.imag + rng.uniform(0, 0.6) * side * (pilot * pilot).imag


def message(rng: Generator, count: int, top: float, kind: Kind) -> Reals:
    span = fast_length(count * 1.02)
    source = kind(rng, fast_length(span * top / TOP))
    stretched = signal.resample(source - source.mean(), span)[:count]
    return at_unit_power(stretched).astype(np.float32)
