"""What digital transmitters send: bits that are seldom as random as a textbook's."""

import numpy as np
from numpy.random import Generator

from ..common.arrays import Indices
from .basics import chance, log_uniform, pick

HDLC_FLAG = np.array([0, 0, 0, 0, 0, 0, 0, 1])
"""As packet radio sends it between frames, after NRZI."""


def payload(rng: Generator, count: int, order: int) -> Indices:
    """Symbols from 0 to order - 1: scrambled, or a repeated packet, or unscrambled text and padding."""
    symbols = rng.integers(order, size=count)
    style = rng.random()
    if style < 0.1:  # An idle packet over and over, with some traffic between.
        size = int(log_uniform(rng, 60, 1500)) + 4 * order
        is_traffic = np.repeat(rng.random(count // size + 1) < pick(rng, (0, 0.2, 0.5)), size)[:count]
        return np.where(is_traffic, symbols, np.resize(symbols[:size], count))
    if style < 0.2 and order <= 16:
        word = pick(rng, (2, 4, 7, 8))
        habit = np.resize(rng.integers(order, size=word), count)
        return np.where(np.resize(rng.random(word) * 0.7, count) > rng.random(count), habit, symbols)
    if style < 0.29 and order <= 4:
        idle = np.resize(pick(rng, (HDLC_FLAG, *(rng.integers(order, size=size) for size in (1, 2, 4, 8)))), count)
        spell = int(log_uniform(rng, 8, 16 + count / 6))
        is_idle = np.repeat(rng.random(count // spell + 1) < rng.uniform(0.1, 0.75 if order == 2 else 0.45), spell)[
            :count
        ]
        return np.where(is_idle, idle, symbols)
    return symbols


def preamble(rng: Generator, count: int) -> Indices:
    """The bits that open a packet of `count` symbols: 1010..., a repeated word or a random one."""
    length = int(min(log_uniform(rng, 8, 600), pick(rng, (0.2, 0.3, 0.5)) * count))
    word = pick(rng, ([0, 1], [0, 1], [0, 1], [0, 0, 1, 1], [1], [0, 1, 1, 1, 1, 1, 1, 0], None))
    return rng.integers(2, size=length) if word is None else np.resize(word, length)


def morse(rng: Generator, count: int) -> Indices:
    """`count` dot lengths of random letters and words."""
    on = rng.choice((1, 3), count)
    off = rng.choice((1, 3, 7, 14), count, p=(0.68, 0.24, 0.07, 0.01))
    return np.repeat(np.resize([1, 0], 2 * count), np.stack([on, off], 1).ravel())[:count]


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
        return np.stack([bits, 1 - bits], 1).ravel()[:count]
    long = pick(rng, (2, 2, 3, 3, 4))
    if coding == "width":
        on = np.where(bits, long, 1)
        off = long + 1 - on if chance(rng, 0.7) else np.full(count, pick(rng, (1, 2, 3)))
    else:
        on = np.ones(count, int)
        off = np.where(bits, long, 1) * pick(rng, (1, 1, 2, 4))
    return np.repeat(np.resize([1, 0], 2 * count), np.stack([on, off], 1).ravel())[:count]
