"""Carriers, AM in its three forms, and FM."""

import numpy as np
from numpy.random import Generator
from scipy import signal

from .basics import Waveform, chance, fast_length, log_uniform, modulate_frequency, phasor, pick, tone, wander
from .messages import audio_modem, hiss, message, music, speech, steady_tones, stereo, talk

PROGRAMMES = (speech, speech, talk, talk, music, music, hiss, hiss, hiss)


def carrier(rng: Generator, label: str, count: int, bandwidth: float) -> Waveform:
    """Clean, or as unsteady as the spurs of clocks and switching regulators are."""
    iq = np.ones(count, np.complex64)
    cycles = count * bandwidth
    if chance(rng, 0.4):
        iq *= modulate_frequency(
            bandwidth * log_uniform(rng, 0.01, 0.4) * wander(rng, count, log_uniform(rng, 1, 2 + cycles))
        )
    if chance(rng, 0.3):
        iq *= 1 + log_uniform(rng, 0.03, 0.3) * wander(rng, count, log_uniform(rng, 1, 2 + cycles / 4))
    if chance(rng, 0.3):  # Hum, or a neighbouring harmonic.
        hum = log_uniform(rng, 0.02, 0.5) * tone(count, bandwidth * rng.uniform(-1, 1), rng.random())
        iq *= 1 + (hum if chance(rng, 0.5) else 1j * hum.real)
    return Waveform(iq)


def time_signal(rng: Generator, count: int, bandwidth: float) -> Waveform:
    """A carrier that dips to mark the seconds, and carries fast data in a slight wobble of its phase."""
    position = np.arange(count) / log_uniform(rng, min(150 / bandwidth, count / 4), count / 1.5) + rng.random()
    is_low = position % 1 < rng.uniform(0.08, 0.3)
    chips = np.resize(np.repeat(rng.choice((-1, 1), int(count * bandwidth) + 1), max(round(1.5 / bandwidth), 1)), count)
    return Waveform(np.where(is_low, rng.uniform(0.05, 0.5), phasor(rng.uniform(0.02, 0.06) * chips)))


def amplitude_modulation(rng: Generator, label: str, count: int, bandwidth: float) -> Waveform:
    if label == "SSB":  # Only a voice or music tells one sideband from a band of noise.
        audio = message(rng, fast_length(count), min(bandwidth, 0.45), pick(rng, (speech, talk, talk, music)))
        upper = signal.hilbert(audio)[:count].astype(np.complex64) * tone(count, -min(bandwidth, 0.45) / 2)
        return Waveform(upper if chance(rng, 0.5) else upper.conj())
    if label == "DSB":
        return Waveform(message(rng, count, bandwidth / 2, pick(rng, PROGRAMMES)).astype(np.complex64))
    if chance(rng, 0.06):
        return time_signal(rng, count, bandwidth)
    audio = message(rng, count, bandwidth / 2, pick(rng, (*PROGRAMMES, steady_tones, audio_modem)))
    depth = log_uniform(rng, 0.3, 1.1) / min(float(np.abs(audio).max()), 3.5)
    if chance(rng, 0.35):  # A reduced carrier, which the sidebands outswing.
        return Waveform((1 + log_uniform(rng, 0.3, 5) * audio).astype(np.complex64))
    return Waveform(np.maximum(1 + depth * audio, 0).astype(np.complex64))


def frequency_modulation(rng: Generator, label: str, count: int, bandwidth: float) -> Waveform:
    kind = pick(rng, (*PROGRAMMES, talk, steady_tones, audio_modem, stereo, stereo))
    index = log_uniform(rng, 0.6, 2) if kind is stereo else log_uniform(rng, 0.4, 12)
    top = max(bandwidth / 2 / (1 + index), min(8 / count, bandwidth / 3))  # Carson's rule.
    audio = message(rng, count, top, kind)
    if kind in (speech, talk) and chance(rng, 0.4):  # A squelch tone under the voice.
        audio += rng.uniform(0.1, 0.5) * tone(count, top * rng.uniform(0.02, 0.08)).real
    if chance(rng, 0.3):  # A deviation limiter.
        audio = 2 * np.tanh(audio / 2)
    return Waveform(modulate_frequency(audio * (max(bandwidth / 2 - top, 0.4 * top) / 2)))
