"""Pairs of a received frame and the one that was sent, from which `recovernet` learns to restore it."""

from functools import partial

import numpy as np
from numpy.random import Generator

from ..common.arrays import Samples, as_rails
from ..labels import LABELS, NOISE
from ..synth import transmit
from ..synth.basics import amplitude, at_unit_power, chance, log_uniform, pick, tone, white_noise
from ..synth.channel import dispersion
from .feeds import Examples
from .shards import Arrays, Workshop

SHARD = 2000
MOST_SHARDS = 30
SIGNALS = [label for label in LABELS if label != NOISE]


def pair(
    rng: Generator, label: str, samples: int, bandwidth: float, snr_db: float, echoes: bool
) -> tuple[Samples, Samples]:
    """Received and sent, each at unit power. They keep the offset and the phase of the direct path."""
    sent = transmit(rng, label, samples, bandwidth).iq
    turning = tone(samples, rng.uniform(-0.45, 0.45) * (1 - bandwidth) * log_uniform(rng, 0.01, 1), rng.random())
    arrived = at_unit_power(dispersion(rng, sent, bandwidth, echoes, False)) * turning
    return at_unit_power(arrived * amplitude(snr_db) + white_noise(rng, samples)), sent * turning


def make_pairs(seed: int, samples: int, number: int) -> Arrays:
    rng = np.random.default_rng([seed, number, 1])
    pairs = [
        pair(rng, pick(rng, SIGNALS), samples, log_uniform(rng, 0.06, 0.4), rng.uniform(-6, 20), chance(rng, 0.3))
        for _ in range(SHARD)
    ]
    return tuple(as_rails(np.stack(frames)).astype(np.float16) for frames in zip(*pairs, strict=True))


def pairs_for(seed: int, samples: int, wanted: int, shop: Workshop) -> Examples:
    shards = min(-(-wanted // SHARD), MOST_SHARDS)
    return Examples(*shop.generated(("pairs", seed, samples), partial(make_pairs, seed, samples), shards))
