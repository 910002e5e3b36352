"""Carriers, AM in its three forms, and FM."""

import numpy as np
from numpy.random import Generator
from scipy import signal

from .basics import Waveform, chance, fast_length, log_uniform, modulate_frequency, pick, tone
from .messages import audio_modem, hiss, message, music, speech, steady_tones, stereo

PROGRAMMES = (speech, speech, speech, music, music, hiss, hiss, hiss)


def carrier(rng: Generator, label: str, count: int, bandwidth: float) -> Waveform:
    return Waveform(np.ones(count, np.complex64))


def amplitude_modulation(rng: Generator, label: str, count: int, bandwidth: float) -> Waveform:
    if label == "SSB":  # Only a voice or music tells one sideband from a band of noise.
        audio = message(rng, fast_length(count), min(bandwidth, 0.45), pick(rng, (speech, speech, speech, music)))
        upper = signal.hilbert(audio)[:count].astype(np.complex64) * tone(count, -min(bandwidth, 0.45) / 2)
        return Waveform(upper if chance(rng, 0.5) else upper.conj())
    if label == "DSB":
        return Waveform(message(rng, count, bandwidth / 2, pick(rng, PROGRAMMES)).astype(np.complex64))
    audio = message(rng, count, bandwidth / 2, pick(rng, (*PROGRAMMES, steady_tones, audio_modem)))
    depth = log_uniform(rng, 0.3, 1.1) / min(float(np.abs(audio).max()), 3.5)
    if chance(rng, 0.2):  # A reduced carrier, which the sidebands outswing.
        return Waveform((1 + log_uniform(rng, 0.3, 2) * audio).astype(np.complex64))
    return Waveform(np.maximum(1 + depth * audio, 0).astype(np.complex64))


def frequency_modulation(rng: Generator, label: str, count: int, bandwidth: float) -> Waveform:
    kind = pick(rng, (*PROGRAMMES, speech, steady_tones, audio_modem, stereo))
    index = log_uniform(rng, 0.6, 2) if kind is stereo else log_uniform(rng, 0.4, 12)
    top = max(bandwidth / 2 / (1 + index), min(8 / count, bandwidth / 3))  # Carson's rule.
    audio = message(rng, count, top, kind)
    if kind is speech and chance(rng, 0.4):  # A squelch tone under the voice.
        audio += rng.uniform(0.1, 0.5) * tone(count, top * rng.uniform(0.02, 0.08)).real
    if chance(rng, 0.3):  # A deviation limiter.
        audio = 2 * np.tanh(audio / 2)
    return Waveform(modulate_frequency(audio * (max(bandwidth / 2 - top, 0.4 * top) / 2)))
