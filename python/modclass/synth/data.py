"""What digital transmitters send: bits that are seldom as random as a textbook's."""

import math
from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from ..common.arrays import Indices
from .basics import Array, chance, cycled, interleaved, log_uniform, pick

HDLC_FLAG = np.array([0, 1, 1, 1, 1, 1, 1, 0])


def spells(rng: Generator, count: int, length: int, share: float) -> Array:
    """True for `share` of the time, in runs of `length`."""
    return (rng.random(count // length + 1) < share).repeat(length)[:count]


def scrambled(rng: Generator, count: int, order: int) -> Indices:
    return rng.integers(order, size=count)


def repeated(rng: Generator, count: int, order: int) -> Indices:
    """An idle packet or a test pattern over and over, perhaps with some traffic between."""
    size = int(log_uniform(rng, 24, pick(rng, (250, 1500)))) + 4 * order
    is_traffic = spells(rng, count, size, pick(rng, (0, 0, 0, 0.2, 0.5)))
    return np.where(is_traffic, scrambled(rng, count, order), cycled(scrambled(rng, size, order), count))


def framed(rng: Generator, count: int, order: int) -> Indices:
    """A sync word or a training sequence in every frame. Some frames are filler, and all the same."""
    size = int(log_uniform(rng, 30, 600)) + 4 * order
    frames = scrambled(rng, (count // size + 2) * size, order).reshape(-1, size)
    frames[rng.random(len(frames)) < pick(rng, (0, 0, 0.4))] = frames[0]
    word = frames[0, : int(size * log_uniform(rng, 0.04, 0.35))]
    # Of four levels, sync words take the outer two.
    frames[:, : len(word)] = word // 2 * 3 if order == 4 and chance(rng, 0.5) else word
    return frames.ravel()[rng.integers(size) :][:count]


def unscrambled(rng: Generator, count: int, order: int) -> Indices:
    """Text and numbers, in which each place in a word has its likeliest value."""
    word = pick(rng, (2, 4, 7, 8))
    is_usual = cycled(rng.random(word) * 0.7, count) > rng.random(count)
    usual = scrambled(rng, word, order) * (order > 2 or chance(rng, 0.6))  # Small numbers are mostly 0s.
    return np.where(is_usual, cycled(usual, count), scrambled(rng, count, order))


def idling(rng: Generator, count: int, order: int) -> Indices:
    """Traffic, between spells of padding or of a short idle word."""
    idle = cycled(scrambled(rng, pick(rng, (1, 1, 2, 4, 8)), order), count)
    is_idle = spells(
        rng, count, int(log_uniform(rng, 8, 16 + count / 6)), rng.uniform(0.1, 0.75 if order == 2 else 0.45)
    )
    is_idle[rng.integers(count - count // 6) :][: count // 6] = False  # Else it could be a bare carrier.
    return np.where(is_idle, idle, scrambled(rng, count, order))


def block_coded(rng: Generator, count: int, order: int) -> Indices:
    """Words from a small book: spreading codes, Walsh codes, and codes of constant weight."""
    size = pick(rng, (7, 11, 15, 32, 64))
    book = scrambled(rng, pick(rng, (2, 4, 16)) * order * size, order).reshape(-1, size)
    if order <= 4 and chance(rng, 0.5):  # One code, whose phase the data turns.
        book = np.add.outer(np.arange(order), rng.permutation(size) % 2 * (order // 2)) % order
    return book[rng.integers(len(book), size=count // size + 1)].ravel()[:count]


def stuffed(bits: Indices) -> Indices:
    """With a 0 after every five 1s in a row, so that no data looks like a flag."""
    places = np.arange(len(bits))
    run = places - np.maximum.accumulate(np.where(bits, -1, places))
    return np.insert(bits, np.flatnonzero((run > 0) & (run % 5 == 0)) + 1, 0)


def hdlc(rng: Generator, count: int, order: int = 2) -> Indices:
    """Frames between runs of flags, in NRZI: the level changes for a 0."""
    size = int(min(log_uniform(rng, 150, 2500), count)) + 8
    flags = cycled(HDLC_FLAG, 8 * math.ceil(min(size * log_uniform(rng, 0.02, 1.5), 0.7 * count) / 8))
    frames = count // size + 1
    data = pick(rng, (scrambled, unscrambled))(rng, frames * size, 2).reshape(frames, size)
    bits = np.concatenate([part for frame in data for part in (flags, stuffed(frame))])
    return np.cumsum(1 - bits[:count]) % 2


STYLES: tuple[tuple[Callable[[Generator, int, int], Indices], float, float], ...] = (
    (repeated, 0.11, math.inf),
    (framed, 0.12, math.inf),
    (unscrambled, 0.08, 16),
    (block_coded, 0.05, 8),
    (idling, 0.08, 4),
    (hdlc, 0.09, 2),
)
"""Each with its share, and the most levels that it is sent with. The rest is scrambled."""


def payload(rng: Generator, count: int, order: int) -> Indices:
    """Symbols from 0 to order - 1."""
    draw = rng.random()
    for style, share, most_levels in STYLES:
        if order <= most_levels and (draw := draw - share) < 0:
            return style(rng, count, order)
    return scrambled(rng, count, order)


def preamble(rng: Generator, count: int) -> Indices:
    """The bits that open a packet of `count` symbols: 1010..., a repeated word or a random one."""
    length = int(min(log_uniform(rng, 8, 600), pick(rng, (0.2, 0.3, 0.5)) * count))
    word = pick(rng, ([0, 1], [0, 1], [0, 1], [0, 0, 1, 1], [1], [0, 1, 1, 1, 1, 1, 1, 0], None))
    return scrambled(rng, length, 2) if word is None else cycled(word, length)


def teleprinter(rng: Generator, count: int) -> Indices:
    """`count` half bits of characters, each between a start bit and 1, 1.5 or 2 stop bits. Idle is mark, 1."""
    width = pick(rng, (5, 5, 7, 8))
    stop = pick(rng, (3, 3, 3, 2, 4)) if width == 5 else pick(rng, (2, 2, 4))
    size = count // (2 * width + 2 + stop) + 2
    characters = np.ones((size, 2 * width + 2 + stop), int)
    data = unscrambled(rng, size * width, 2).reshape(size, width)
    # Between bulletins a station sends RYRY..., whose bits alternate.
    data[spells(rng, size, 20, pick(rng, (0, 0, 0.5)))] = np.arange(width) % 2
    data[1::2] ^= 1
    characters[:, :2], characters[:, 2:-stop] = 0, data.repeat(2, 1)
    characters[spells(rng, size, 1 + size // 20, pick(rng, (0, 0, 0.15, 0.4))) & (np.arange(size) > 2)] = 1
    return characters.ravel()[rng.integers(characters.shape[1]) :][:count]


def manchester(bits: Indices) -> Indices:
    return interleaved(bits, 1 - bits)


def line_code(rng: Generator, count: int) -> Indices:
    """`count` chips of a packet, as remote controls and sensors key them."""
    bits = payload(rng, count, 2)
    if chance(rng, 0.5):
        opening = preamble(rng, count // 2)
        bits[: len(opening)] = opening
    coding = pick(rng, ("plain", "plain", "manchester", "width", "position"))
    if coding == "plain":
        return bits
    if coding == "manchester":
        return manchester(bits)[:count]
    long = pick(rng, (2, 2, 3, 3, 4))
    if coding == "width":
        on = np.where(bits, long, 1)
        off = long + 1 - on if chance(rng, 0.7) else np.full(count, pick(rng, (1, 2, 3)))
    else:
        on = np.ones(count, int)
        off = np.where(bits, long, 1) * pick(rng, (1, 1, 2, 4))
    return cycled([1, 0], count).repeat(interleaved(on, off)[:count])[:count]
