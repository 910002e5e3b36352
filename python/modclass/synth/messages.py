"""What analogue transmitters carry. Each message is real, of unit power, and lies under the frequency `top`."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from scipy import fft

from ..common.arrays import Reals, Samples
from .basics import (
    Array,
    at_unit_power,
    chance,
    fast_length,
    log_uniform,
    low_pass,
    modulate_frequency,
    pick,
    shaped,
    tone,
    wander,
)
from .data import hdlc, payload
from .speech import voice

Kind = Callable[[Generator, int], Array]

TOP = 0.2
"""Where a message's band ends while it is made, before it is stretched to its final rate."""
VOICE_TOP = 3000
"""In hertz, in a communications channel."""


def band_limited(source: Array, order: int) -> Array:
    return shaped(source, low_pass(fft.rfftfreq(len(source)).astype(np.float32), TOP, order))


def hiss(rng: Generator, count: int) -> Array:
    f = fft.rfftfreq(count).astype(np.float32)
    tilt = 1 if chance(rng, 0.6) else low_pass(f, TOP * log_uniform(rng, 0.05, 0.5), 1)
    return shaped(rng.standard_normal(count, np.float32), tilt * low_pass(f, TOP, pick(rng, (3, 8, 30))))


def speech(rng: Generator, count: int) -> Array:
    """Without a pause for breath. `TOP` stands for `VOICE_TOP`."""
    return voice(rng, count, VOICE_TOP / TOP, VOICE_TOP, pauses=0)


def talk(rng: Generator, count: int) -> Array:
    """Speech with silence between its phrases, in a channel of any usual width."""
    top = pick(rng, (rng.uniform(2400, 3400), rng.uniform(2400, 5000)))
    return voice(rng, count, top / TOP, top, pauses=rng.uniform(0.1, 0.45))


def studio_talk(rng: Generator, count: int) -> Array:
    """`TOP` stands for the 15 kHz of broadcast FM."""
    return voice(rng, count, 15_000 / TOP, rng.uniform(3400, 12_000), pauses=0.2)


def music(rng: Generator, count: int) -> Array:
    """Notes with overtones, over the noise of percussion."""
    sound = log_uniform(rng, 0.05, 0.7) * at_unit_power(hiss(rng, count))
    for _ in range(rng.integers(2, 6)):
        pitch = TOP * log_uniform(rng, 0.02, 0.5)
        note = sum(tone(count, k * pitch, rng.random()).real / k for k in range(1, min(int(TOP / pitch), 4) + 1))
        sound = sound + note * np.abs(wander(rng, count, 1 + count / 4000))
    return sound


def one_tone(rng: Generator, count: int) -> Array:
    """A test tone, or the reference of a navigation beacon."""
    return tone(count, TOP * rng.uniform(0.8, 1), rng.random()).real


def steady_tones(rng: Generator, count: int) -> Array:
    pitches = TOP * np.append(rng.uniform(0.7, 1), rng.uniform(0.1, 1, rng.integers(3)))
    return np.sum([rng.uniform(0.4, 1) * tone(count, pitch, rng.random()).real for pitch in pitches], axis=0)


def signalling(rng: Generator, count: int) -> Array:
    """Tones that take turns, as in selective calling; pairs of them, as in dialling; or one keyed, as a beacon's is."""
    length = int(min(log_uniform(rng, 20, 300) / TOP, count / 3))
    steps = count // length + 1
    spread = pick(rng, (0, 0.5, 0.5))
    sound = sum(
        modulate_frequency((highest * (1 - spread * rng.random(steps))).repeat(length)[:count]).real
        for highest in (TOP, 0.55 * TOP)[: rng.integers(1, 3)]
    )
    is_on = rng.random(steps) < (pick(rng, (0.6, 1)) if spread else 0.6)
    is_on[1] = True
    return sound * is_on.repeat(length)[:count]


def audio_modem(rng: Generator, count: int) -> Array:
    """Two audio tones keyed by data, as packet radio and aircraft send through a voice channel."""
    high = 0.8 * TOP
    rate = high / pick(rng, (2200 / 1200, 1.5, 1, rng.uniform(1.2, 6)))
    low = high - rate * pick(rng, (1000 / 1200, 0.5)) if rate < 0.6 * high else high - rate / 2
    size = int(count * rate) + 1
    bits = (hdlc(rng, size) if chance(rng, 0.5) else payload(rng, size, 2))[(np.arange(count) * rate).astype(np.intp)]
    twist = log_uniform(rng, 0.5, 2)  # Emphasis makes one tone the louder.
    return modulate_frequency(np.where(bits, high, low)).real * np.where(bits, twist, 1).astype(np.float32)


def picture(rng: Generator, count: int) -> Array:
    """Scan lines, each after a pulse that is blacker than black: television, fast or slow, and facsimile."""
    width = max(int(min(log_uniform(rng, 1.6, 400) / TOP, count / 1.5)), 8)
    lines = count // width + 2
    scene = np.zeros((lines, width), np.float32)
    for detail in (3, log_uniform(rng, 1, 2 + width * TOP), 1 + width * TOP):
        down = wander(rng, lines, 1 + lines / log_uniform(rng, 2, 60)) + rng.normal(0, 0.5)
        scene += np.outer(down, wander(rng, width, detail)) * log_uniform(rng, 0.2, 1)
    video = np.tanh(scene * log_uniform(rng, 0.4, 2) + rng.normal(0, 0.5))
    if chance(rng, 0.4):  # The blank lines between fields.
        video[(np.arange(lines) / log_uniform(rng, 30, 320) + rng.random()) % 1 < 0.08] = -1
    video[:, : max(round(width * log_uniform(rng, 0.01, 0.1)), 1)] = -rng.uniform(1, 1.9)
    return band_limited(video.ravel()[rng.integers(width) :][:count], 4) * pick(rng, (-1, 1))


def subcarrier(rng: Generator, count: int) -> Array:
    """A tone that is itself modulated: by a weather satellite's picture, by slow-scan television, or by a beacon."""
    content = message(rng, count, TOP * log_uniform(rng, 0.03, 0.3), pick(rng, (picture, picture, one_tone)))
    if chance(rng, 0.5):
        return tone(count, 0.7 * TOP, rng.random()).real * (1 + 0.85 * np.tanh(content))
    return modulate_frequency(TOP * (0.8 + rng.uniform(0.03, 0.15) * np.tanh(content))).real


def spectrum_of(rng: Generator, span: int, top: float, kind: Kind) -> Samples:
    """The positive frequencies of a message that lasts `span` samples."""
    bins: Samples = fft.rfft(kind(rng, fast_length(span * top / TOP)).astype(np.float32, copy=False))
    bins[0] = 0
    return bins[: span // 2]


def message(rng: Generator, count: int, top: float, kind: Kind) -> Reals:
    span = fast_length(count * 1.02)
    return at_unit_power(fft.irfft(spectrum_of(rng, span, top, kind), span)[:count])


def upper_sideband(rng: Generator, count: int, top: float, kind: Kind) -> Samples:
    """The analytic signal of a message."""
    span = fast_length(count * 1.02)
    return at_unit_power(fft.ifft(spectrum_of(rng, span, top, kind), span)[:count])
