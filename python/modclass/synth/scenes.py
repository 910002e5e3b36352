"""One signal or several in a band of clean noise."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from ..labels import CARRIER, NOISE
from .basics import chance, log_uniform, white_noise
from .captures import CARRIER_BANDWIDTH, Capture, Truth, radiate

USABLE_BAND = 0.9
FEWEST_CYCLES = 400


def solo(rng: Generator, label: str, count: int, snr_db: float, bandwidth: float, impaired: float = 0.0) -> Capture:
    """One signal that lasts throughout, a little off centre, in noise of unit power. `snr_db` is in its own band."""
    iq = white_noise(rng, count)
    if label == NOISE:
        return Capture(iq, ())
    offset = rng.choice((-1, 1)) * rng.uniform(0.02, 0.1) * (1 - bandwidth)
    truth = Truth(label, 0, count, float(offset), CARRIER_BANDWIDTH if label == CARRIER else bandwidth, snr_db)
    return Capture(iq, (replace(truth, symbol_rate=radiate(rng, truth, chance(rng, impaired), iq)),))


def scene(
    rng: Generator,
    labels: Sequence[str],
    count: int,
    snr_db: tuple[float, float] = (12.0, 30.0),
    bursts: float = 0.5,
    impaired: float = 0.0,
) -> Capture:
    """One signal for each label, each in a channel of its own, in white noise of unit power.

    `snr_db` is the range of their SNRs in their own bands. `bursts` and `impaired` are the shares that
    last only a while, and that pass through a faulty transmitter and path.
    """
    labels = [label for label in labels if label != NOISE]
    shares = rng.uniform(1, 3, len(labels))
    channels = USABLE_BAND * shares / shares.sum()
    centres = np.cumsum(channels) - channels / 2 - USABLE_BAND / 2
    iq = white_noise(rng, count)
    signals = []
    for label, centre, channel in zip(rng.permutation(labels).tolist(), centres, channels, strict=True):
        bandwidth = CARRIER_BANDWIDTH if label == CARRIER else min(channel, 0.4) * log_uniform(rng, 0.2, 0.55)
        shortest = min(max(FEWEST_CYCLES / bandwidth, count / 10), count)
        duration = int(rng.uniform(shortest, max(shortest, 0.7 * count))) if chance(rng, bursts) else count
        start = int(rng.integers(count - duration + 1))
        truth = Truth(
            label,
            start,
            duration,
            float(centre + channel * rng.uniform(-0.1, 0.1)),
            float(bandwidth),
            rng.uniform(*snr_db),
        )
        signals.append(replace(truth, symbol_rate=radiate(rng, truth, chance(rng, impaired), iq, channel)))
    return Capture(iq, tuple(signals))
