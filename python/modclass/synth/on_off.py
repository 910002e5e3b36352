"""Carriers that are switched on and off: remote controls, Morse, and transponders' replies."""

import numpy as np
from numpy.random import Generator

from .basics import (
    Array,
    Waveform,
    chance,
    cycled,
    interleaved,
    log_uniform,
    modulate_frequency,
    phasor,
    pick,
    running_mean,
    wander,
)
from .data import line_code, manchester, scrambled
from .linear import linear
from .pulses import FEWEST_SYMBOLS, Clock, rectangle

REPLY_PREAMBLE = np.array([1, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0])
"""Mode S's, in chips of half a microsecond."""


def held(levels: Array, durations: Array, count: int, rise: float) -> Array:
    """Levels that last any number of samples, whole or not, averaged over `rise` samples."""
    edges, areas = np.append(0, np.cumsum(durations)), np.append(0, np.cumsum(levels * durations))
    times = np.arange(count)
    return ((np.interp(times + rise, edges, areas) - np.interp(times, edges, areas)) / rise).astype(np.float32)


def morse_timing(rng: Generator, elements: int, by_hand: bool) -> Array:
    """Marks and spaces in turn, in dots. A hand has its own dash and gap, and never quite keeps to them."""
    dash, spacing = (rng.uniform(2.5, 4.2), rng.uniform(0.85, 1.8)) if by_hand else (3, 1)
    marks = np.where(rng.random(elements) < 0.42, dash, 1.0)
    spaces = np.ones(elements)
    letter_ends = np.cumsum(rng.choice((1, 2, 3, 4, 5), elements, p=(0.18, 0.25, 0.31, 0.2, 0.06))) - 1
    letter_ends = letter_ends[letter_ends < elements]
    spaces[letter_ends] = rng.choice((3, 7, 14), len(letter_ends), p=(0.74, 0.23, 0.03)) * spacing
    if not by_hand:
        return interleaved(marks, spaces)
    weight = rng.uniform(-0.2, 0.3)
    pace = rng.uniform(0, 0.12) * wander(rng, 2 * elements, 1 + elements / 20)
    return interleaved(marks + weight, spaces - weight) * np.exp(
        pace + rng.normal(0, rng.uniform(0.02, 0.2), 2 * elements)
    )


def morse(rng: Generator, count: int, bandwidth: float) -> Waveform:
    """Sent by hand, it has no symbol rate."""
    rate = max(bandwidth / log_uniform(rng, 1.5, 10), min(FEWEST_SYMBOLS / count, bandwidth / 1.5))
    by_hand = chance(rng, 0.7)
    durations = morse_timing(rng, int(count * rate / 2) + 4, by_hand) / rate
    ramps = held(cycled([1, 0], len(durations)), durations, count, min(rng.uniform(0.7, 2) / bandwidth, 0.8 / rate))
    iq = (np.sin(ramps * (np.pi / 2)) ** 2).astype(np.complex64)
    if chance(rng, 0.2):  # The oscillator chirps as the key goes down.
        iq *= modulate_frequency(rng.normal(0, 0.2) * bandwidth * (1 - ramps))
    return Waveform(iq, None if by_hand else rate)


def replies(rng: Generator, count: int, bandwidth: float) -> Waveform:
    """Short packets with a pulse in one half or the other of each bit, and as few as one sample to a pulse."""
    rate = min(bandwidth * rng.uniform(0.8, 1.15), 1) if bandwidth > 0.5 else bandwidth / rng.uniform(1.5, 3)
    packets, size = list[Array](), 0
    while size < count * rate + 2:
        usual = pick(rng, (56, 112, 112, int(log_uniform(rng, 24, 200))))
        bits = scrambled(rng, usual if count * rate > 400 else 200, 2)  # A short burst is a single reply.
        gap = np.zeros(int(log_uniform(rng, 4, 200)))
        gain = log_uniform(rng, 0.6, 1) * np.exp(2j * np.pi * rng.random())
        packets.append(np.concatenate([REPLY_PREAMBLE, manchester(bits), gap]) * gain)
        size += len(packets[-1])
    chips = np.concatenate(packets)
    durations = np.full(len(chips), 1 / rate)
    durations[0] *= rng.uniform(0.01, 1)  # The samples fall anywhere on the pulses.
    rise = rng.uniform(0.5, 1.1) / bandwidth
    iq = held(chips.real, durations, count, rise) + 1j * held(chips.imag, durations, count, rise)
    if chance(rng, 0.4):  # A cavity oscillator's phase strays from pulse to pulse.
        iq *= phasor(log_uniform(rng, 0.03, 0.5) * wander(rng, count, 1 + count * rate / log_uniform(rng, 4, 60)))
    return Waveform(iq, rate)


def keyed_by_software(rng: Generator, chips: Array, rate: float, count: int, rise: float) -> Array:
    """Its edges miss the clock, and a slow oscillator makes every pulse shorter or longer than it should be."""
    edges = np.flatnonzero(np.diff(chips, prepend=1 - chips[0]))
    errors = rng.uniform(-0.3, 0.3) * chips[edges] + log_uniform(rng, 0.01, 0.15) * rng.uniform(-1, 1, len(edges))
    return held(chips[edges], np.diff(np.append(edges + errors, len(chips) + 1)) / rate, count, rise)


def remote_control(rng: Generator, count: int, bandwidth: float) -> Waveform:
    edge = log_uniform(rng, 0.6, 100)
    # The receiver cuts the rest.
    spread = rng.uniform(0.9, 2) if bandwidth > 0.7 else min(2 * edge, log_uniform(rng, 2, 12))
    rate = max(bandwidth / spread, min(FEWEST_SYMBOLS / count, bandwidth))
    clock = Clock.covering(count, rate, rng.uniform(0, 0.1))
    chips = line_code(rng, clock.symbols)
    chips[1] |= not chips[: int(count * rate) - 1].any()
    if chance(rng, 0.4) and clock.symbols > 80:  # A short packet, sent again and again.
        packet = chips[: int(log_uniform(rng, 40, 400))]
        chips = cycled(np.append(packet, np.zeros(int(log_uniform(rng, 4, 40)), int)), clock.symbols)
    if rate < 0.25 and chance(rng, 0.4):
        envelope = keyed_by_software(rng, chips, clock.rate, count, max(0.5 / (edge * rate), 1))
    else:
        envelope = clock.shape(chips, rectangle(edge)).real[:count]
    if chance(rng, 0.2):  # The supply sags during a pulse, or the power is slow to build.
        envelope *= 1 + rng.uniform(-0.5, 0.5) * running_mean(envelope, log_uniform(rng, 0.3, 10) / rate)
    if chance(rng, 0.3):  # A cheap oscillator is pulled as its amplitude builds.
        pull = rng.normal(0, 0.15) * rate * (envelope + wander(rng, count, log_uniform(rng, 1, 20)))
        return Waveform(envelope * modulate_frequency(pull), clock.rate)
    if chance(rng, 0.25):  # One that is switched off between pulses starts each at a new phase.
        pulse_number = np.cumsum(np.diff(envelope > 0.1, prepend=False))
        return Waveform(envelope * phasor(rng.random(pulse_number[-1] + 1))[pulse_number], clock.rate)
    leak = rng.uniform(0, 0.2) if chance(rng, 0.25) else 0
    return Waveform((envelope + leak).astype(np.complex64), clock.rate)


def on_off(rng: Generator, label: str, count: int, bandwidth: float) -> Waveform:
    if chance(rng, 0.5 if bandwidth > 0.5 else 0.04):
        return replies(rng, count, bandwidth)
    if chance(rng, 0.28):
        return linear(rng, label, count, bandwidth)
    return (morse if chance(rng, 0.3) else remote_control)(rng, count, bandwidth)
