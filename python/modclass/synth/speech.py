"""A voice: pulses from the glottis, and the hiss of consonants, through a vocal tract that moves."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from scipy import fft

from .basics import (
    Array,
    at_unit_power,
    chance,
    fast_length,
    interleaved,
    log_uniform,
    low_pass,
    phasor,
    shaped,
    white_noise,
)

RING_TIME = 0.017
"""Seconds in which the tract's response to one pulse dies away."""
LOWEST_FORMANTS = np.array([280, 850, 2300, 3200, 4200])
HIGHEST_FORMANTS = np.array([800, 2250, 3000, 3700, 4700])
FORMANT_WIDTHS = (80, 110, 160, 220, 280)
CONSONANT, VOWEL, GAP = range(3)


@dataclass(frozen=True)
class Phones:
    """The sounds of an utterance, in order. Times are in seconds, and frequencies in hertz."""

    middle: Array
    duration: Array
    level: Array
    voicing: Array
    pitch: Array
    formants: Array
    """[formants, phones]"""

    def gliding(self, values: Array, times: Array) -> Array:
        return np.interp(times, self.middle, values).astype(np.float32)

    def held(self, values: Array, times: Array) -> Array:
        """Each value lasts through most of its phone."""
        half = self.duration / 2 - np.minimum(self.duration / 4, 0.025)
        knots = interleaved(self.middle - half, self.middle + half)
        return np.interp(times, knots, values.repeat(2)).astype(np.float32)


def utterance(rng: Generator, seconds: float, pauses: float) -> Phones:
    """Syllables, of which a share of `pauses` end a phrase. At least one vowel falls within the `seconds`."""
    syllables = 2 * int(7 * seconds) + 3
    duration = np.exp(rng.normal(0, 0.35, (syllables, 3))) * (0.06, 0.12, 0.04) * rng.uniform(0.8, 1.4)
    level = np.exp(rng.normal(0, 0.45, (syllables, 3))) * (0.15, 1, 0.25)
    ends_phrase = rng.random(syllables) < pauses
    duration[:, GAP] += ends_phrase * rng.exponential(0.35, syllables)
    level[ends_phrase | (rng.random(syllables) < 0.4), GAP] = 0  # A pause, or the closure before a stop.
    voicing = np.ones((syllables, 3))
    voicing[:, CONSONANT] = rng.random(syllables) < 0.45

    own_pitch = log_uniform(rng, 85, 260)
    accents = np.convolve(rng.normal(0, rng.uniform(0.02, 0.09), 3 * syllables + 2), (0.7, 1, 0.7), "valid")
    formants = rng.uniform(LOWEST_FORMANTS, HIGHEST_FORMANTS, (syllables, 3, len(FORMANT_WIDTHS)))
    formants[:, (CONSONANT, GAP), 0] = 280  # The mouth is nearly shut.
    formants *= (own_pitch / 120) ** 0.22  # Higher voices come from shorter tracts.

    middle = np.cumsum(duration) - duration.ravel() / 2
    middle += rng.uniform(0, seconds) - middle[3 * (syllables // 2) + VOWEL]
    return Phones(
        middle,
        duration.ravel(),
        level.ravel() ** rng.uniform(0.4, 1),  # A compressor evens the syllables out.
        voicing.ravel(),
        own_pitch * np.exp(accents),
        formants.reshape(3 * syllables, -1).T,
    )


def glottal_pulses(rng: Generator, phones: Phones, seconds: float) -> Array:
    """Their times, from `RING_TIME` before the start."""
    step = 0.005
    times = np.arange(-RING_TIME, seconds + 3 * step, step)
    cycles = np.cumsum(phones.gliding(phones.pitch, times), dtype=np.float64) * step
    numbers = np.arange(cycles[0] + rng.random(), cycles[-1])
    return np.interp(numbers + rng.normal(0, log_uniform(rng, 0.002, 0.02), len(numbers)), cycles, times)


def unit_rows(spectra: Array) -> Array:
    return spectra * (1 / np.linalg.norm(spectra, axis=-1, keepdims=True))


def tract_responses(rng: Generator, phones: Phones, times: Array, f: Array) -> Array:
    """[pulses, frequencies]: what leaves the lips after each pulse."""
    loss = 1 + f * (1j / log_uniform(rng, 100, 2500))  # The spectrum of a glottal pulse falls.
    if chance(rng, 0.3):  # Pre-emphasis, or a microphone that is made to cut through noise.
        loss /= 1 + f * (1j / log_uniform(rng, 300, 2000))
    for track, width in zip(phones.formants, FORMANT_WIDTHS, strict=True):
        centre = phones.gliding(track, times)[:, None]
        ratio = f / centre
        loss = loss * (1 - ratio * ratio + ratio * (1j * width / centre))
    sibilance = f * low_pass(f, rng.uniform(2500, 5000), 2)
    hiss = white_noise(rng, loss.size).reshape(loss.shape) * unit_rows(sibilance)
    voicing, level = (phones.held(values, times)[:, None] for values in (phones.voicing, phones.level))
    return level * (voicing * unit_rows(1 / loss) + (1 - voicing + log_uniform(rng, 0.01, 0.12)) * hiss)


def room(rng: Generator, count: int, rate: float) -> Array:
    """The gains of the direct sound and its reverberation, for each bin of a real transform."""
    decay = min(rate * log_uniform(rng, 0.01, 0.08), count / 4)
    length = int(4 * decay)
    tail = rng.standard_normal(length, np.float32) * np.exp(np.arange(length, dtype=np.float32) / -decay)
    return 1 + fft.rfft(tail, count) * (log_uniform(rng, 0.15, 1) * math.sqrt(2 / decay))


def voice(rng: Generator, count: int, rate: float, top: float, pauses: float) -> Array:
    """`count` samples at `rate` a second, with nothing over `top` hertz. A share of `pauses` syllables end a phrase."""
    phones = utterance(rng, count / rate, pauses)
    times = glottal_pulses(rng, phones, count / rate)
    size = fast_length(RING_TIME * rate)
    bins = np.arange(min(int(1.2 * top / rate * size), size // 2), dtype=np.float32)
    late, first = np.modf((times + RING_TIME) * rate)
    spectra = tract_responses(rng, phones, times, bins * (rate / size)) * phasor(np.outer(late / -size, bins))
    places = first.astype(np.intp)[:, None] + np.arange(size)
    sound = np.bincount(places.ravel(), fft.irfft(spectra, size).ravel(), count + size)[size : size + count]

    sound = at_unit_power(sound.astype(np.float32))
    sound += log_uniform(rng, 1e-3, 0.1) * rng.standard_normal(count, np.float32)
    if chance(rng, 0.45):  # A speech processor clips the peaks.
        sound = np.tanh(sound * log_uniform(rng, 0.4, 3))
    f = fft.rfftfreq(count, 1 / rate).astype(np.float32)
    band = low_pass(f, top, 12) * (1 - low_pass(f, rng.uniform(80, 350), 4))
    return shaped(sound, band * room(rng, count, rate) if chance(rng, 0.3) else band)
