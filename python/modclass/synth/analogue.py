"""Carriers, AM in its three forms, and FM."""

import numpy as np
from numpy.random import Generator

from .basics import (
    Array,
    Waveform,
    chance,
    cycled,
    log_uniform,
    low_pass,
    modulate_frequency,
    phasor,
    pick,
    tone,
    wander,
)
from .messages import (
    VOICE_TOP,
    audio_modem,
    hiss,
    message,
    music,
    one_tone,
    picture,
    signalling,
    speech,
    steady_tones,
    studio_talk,
    subcarrier,
    talk,
    upper_sideband,
)

PROGRAMMES = (speech, speech, talk, talk, music, music, hiss, hiss, hiss)
UTILITIES = (steady_tones, signalling, audio_modem, picture, subcarrier)
FM_INDEX = {one_tone: (1, 30), audio_modem: (0.7, 4), picture: (1, 6), subcarrier: (1, 8), hiss: (0.25, 10)}
"""The range of the peak deviation over the top of the message, where it is not the usual one."""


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
    chips = cycled(
        (2 * rng.integers(2, size=int(count * bandwidth) + 1) - 1).repeat(max(round(1.5 / bandwidth), 1)), count
    )
    return Waveform(np.where(is_low, rng.uniform(0.05, 0.5), phasor(rng.uniform(0.02, 0.06) * chips)))


def amplitude_modulation(rng: Generator, label: str, count: int, bandwidth: float) -> Waveform:
    if label == "SSB":  # Only a voice or music tells one sideband from a band of noise.
        top = min(bandwidth, 0.45)
        upper = upper_sideband(rng, count, top, pick(rng, (speech, speech, talk, talk, talk, talk, music)))
        upper *= tone(count, -top / 2)
        return Waveform(upper if chance(rng, 0.5) else upper.conj())
    if label == "DSB":
        return Waveform(message(rng, count, bandwidth / 2, pick(rng, PROGRAMMES)).astype(np.complex64))
    if chance(rng, 0.1):
        return time_signal(rng, count, bandwidth)
    kind = pick(rng, (*PROGRAMMES, talk, *UTILITIES))
    audio = message(rng, count, bandwidth / 2, kind)
    depth = log_uniform(rng, pick(rng, (0.15, 0.4, 0.4)), 1.1) / min(float(np.abs(audio).max()), 3.5)
    if chance(rng, 0.6 if kind is hiss else 0.15):  # A reduced carrier, which the sidebands outswing.
        return Waveform((1 + log_uniform(rng, 0.3, 5) * audio).astype(np.complex64))
    return Waveform(np.maximum(1 + depth * audio, 0).astype(np.complex64))


def broadcast_multiplex(rng: Generator, count: int, kilohertz: float) -> Array:
    """A stereo station's deviation: the sum, a 19 kHz pilot, the difference about 38 kHz, and data about 57 kHz."""
    kind = pick(rng, (studio_talk, studio_talk, music, music, hiss))
    loudness = log_uniform(rng, 0.25, 0.9)
    middle = message(rng, count, 15 * kilohertz, kind) * loudness
    pilot = tone(count, 19 * kilohertz, rng.random())
    if kind is not studio_talk:
        middle += rng.uniform(0, 0.6) * loudness * message(rng, count, 15 * kilohertz, kind) * (pilot * pilot).imag
    elif chance(rng, 0.5):  # Between words it falls to its pilot.
        middle *= np.minimum(np.maximum(3 * wander(rng, count, log_uniform(rng, 0.5, 4)) + 0.5, 0.01), 1)
    multiplex = 0.9 * np.tanh(middle) + rng.uniform(0.08, 0.1) * pilot.imag
    if chance(rng, 0.6):
        multiplex += rng.uniform(0.02, 0.05) * wander(rng, count, 1 + 2.4 * kilohertz * count) * (pilot**3).imag
    return multiplex * (75 * kilohertz)


def squelch_signal(rng: Generator, count: int, hertz: float) -> Array:
    """What opens a receiver, from under the voice: a tone (CTCSS), or a word of 23 bits over and over (DCS)."""
    if chance(rng, 0.75):
        return tone(count, rng.uniform(67, 254) * hertz, rng.random()).real
    bits = np.arange(count) * (134.4 * hertz)
    return np.interp(bits, np.arange(23), 2.0 * rng.integers(2, size=23) - 1, period=23).astype(np.float32)


def channel_deviation(rng: Generator, count: int, bandwidth: float) -> Array:
    """The deviation of a transmitter with a single message."""
    kind = pick(rng, (*PROGRAMMES, talk, hiss, *UTILITIES, picture, *(one_tone, audio_modem) * 3))
    index = log_uniform(rng, *FM_INDEX.get(kind, (0.4, 12)))
    top = max(bandwidth / 2 / (1 + index), min(8 / count, bandwidth / 3))  # Carson's rule.
    audio = message(rng, count, top, kind)
    is_voice = kind in (speech, talk)
    if chance(rng, 0.7 if is_voice else 0.2):  # A deviation limiter.
        audio = 2 * np.tanh(audio / 2)
    if (is_voice or kind is audio_modem) and chance(rng, 0.5 if is_voice else 0.15):
        audio += rng.uniform(0.1, 0.5) * squelch_signal(rng, count, top / VOICE_TOP)
    return audio * (max(bandwidth / 2 - top, 0.25 * top) / 2)


def frequency_modulation(rng: Generator, label: str, count: int, bandwidth: float) -> Waveform:
    if count * bandwidth > 150 and chance(rng, 0.2):
        deviation = broadcast_multiplex(rng, count, bandwidth / rng.uniform(150, 230))
    else:
        deviation = channel_deviation(rng, count, bandwidth)
    if bandwidth > 0.75 and chance(rng, 0.25):  # Wider than the receiver, it vanishes when it swings out of the band.
        deviation *= rng.uniform(1.5, 4)
        return Waveform(modulate_frequency(deviation) * low_pass(deviation, bandwidth / 2, 8))
    return Waveform(modulate_frequency(deviation))
