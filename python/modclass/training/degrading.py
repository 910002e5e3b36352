"""Worse copies of an example. One costs a small part of what it costs to generate and detect a signal."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.random import Generator
from scipy import fft

from .. import modclass_python as native
from ..common.arrays import Samples
from ..synth import Capture
from ..synth.basics import amplitude, chance, fast_length, log_uniform, power, white_noise

COPIES = 2
LOSS_DB = (3, 13)
"""By how much each copy of a frame is noisier than the last."""
VISIBLE = 6
"""In deviations of the noise's energy in the band."""
FEWEST_CYCLES = 100
LEAST_SNR = 6
"""In a band that was given. The detector would have drawn a fainter signal another box."""


def noisier(rng: Generator, made: Capture, least_snr_db: float) -> Iterator[Capture]:
    """For as long as the signal can be seen, and the SNR over the whole band is `least_snr_db` or more."""
    if not made.signals:
        return
    truth = made.signals[0]
    least_ratio = max(
        amplitude(least_snr_db) ** 2 / truth.bandwidth, VISIBLE / math.sqrt(truth.count * truth.bandwidth)
    )
    for loss_db in rng.uniform(*LOSS_DB, COPIES).cumsum().tolist():
        if amplitude(truth.snr_db - loss_db) ** 2 >= least_ratio:
            added = white_noise(rng, len(made.iq)) * math.sqrt(amplitude(loss_db) ** 2 - 1)
            yield Capture(made.iq + added, (replace(truth, snr_db=truth.snr_db - loss_db),))


def noise_density(iq: Samples, band: native.Band) -> float:
    """From the band itself, since a neighbour may lie beside it."""
    bins = fft.fft(iq, fast_length(len(iq)))
    inside = np.rint((band.center - band.width / 2) * len(bins) + np.arange(band.width * len(bins))).astype(int)
    return power(bins.take(inside, mode="wrap")) / len(iq) / (1 + band.snr)


def redetected(rng: Generator, iq: Samples, band: native.Band) -> Iterator[tuple[Samples, native.Band]]:
    """As the detector might also have handed it over: in part, in a box that is a little off, and in more noise."""
    level = power(iq)
    for _ in range(COPIES):
        count = min(max(int(len(iq) * log_uniform(rng, 0.3, 1)), int(FEWEST_CYCLES / band.width)), len(iq))
        part, snr = iq[rng.integers(len(iq) - count + 1) :][:count], band.snr
        if power(part) < level / 2:  # It fell in a pause.
            continue
        if snr > LEAST_SNR and chance(rng, 0.6):
            snr = log_uniform(rng, max(LEAST_SNR, snr / 30), snr)
            part = part + white_noise(rng, count) * math.sqrt(noise_density(part, band) * (band.snr / snr - 1))
        center, width = band.center + rng.normal(0, 0.02) * band.width, band.width * np.exp(rng.normal(0, 0.06))
        yield part, native.Band(center, min(width, 1), snr * band.width / width)
