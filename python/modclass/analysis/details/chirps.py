"""How fast a chirp sweeps, and whether it carries data as LoRa does."""

import math

import numpy as np

from ... import modclass_python as native
from ...common.arrays import Samples, power_of
from ...signals import Details
from ...systems.chance import CONFIRMING
from ...systems.lines import fast_size
from ...systems.matchers.chirps import at_chip_rate, shifts_strength
from ...systems.reception import Reception

MOST_SAMPLES = 1 << 15
FIRST_LAG = 4
"""In cycles of the bandwidth."""
LEAST_SHARE = 0.15
"""Of the power of the product, in its tone."""


def beat(iq: Samples, lag: int, sweep: float) -> tuple[float, float]:
    """A chirp times itself a lag earlier is a tone: its frequency, and its share of the power.

    Its phase jumps with each sweep, so the spectrum is smoothed over what one sweep resolves.
    """
    product = iq[lag:] * iq[:-lag].conj()
    size = fast_size(2 * len(product))
    power = np.fft.fftshift(power_of(np.fft.fft(product, size))).astype(np.float32)
    span = max(size / sweep, 2)
    peak = int(native.moving_mean(power, span).argmax())
    near = np.arange(max(round(peak - 1.5 * span), 0), min(round(peak + 1.5 * span) + 1, size))
    total = float(power[near].sum()) + 1e-30
    return (float(near @ power[near]) / total - size // 2) / size, total / (float(power.sum()) + 1e-30)


def chirp_details(reception: Reception, sweep_hz: tuple[float, float] | None) -> Details:
    iq = native.normalise(reception.iq[None, :MOST_SAMPLES])[0]
    width = (sweep_hz[1] - sweep_hz[0]) / reception.rate if sweep_hz else reception.band.width
    lag, sweep, slope = max(round(FIRST_LAG / width), 1), float(len(iq)), 0.0
    for _ in range(3):  # A longer lag measures more finely, but must stay well within a sweep.
        if len(iq) < 4 * lag:
            return {}
        frequency, share = beat(iq, lag, sweep)
        if not (slope := frequency / lag):
            return {}
        sweep = min(width / abs(slope), len(iq))
        lag = max(round(sweep / 5), 1)
    if share < LEAST_SHARE:
        return {}
    details: Details = {"chirp_rate_hz_per_s": slope * reception.rate**2}
    factor = round(math.log2(width**2 / abs(slope)))
    if 5 <= factor <= 12:
        chips = at_chip_rate(reception, math.sqrt(abs(slope) * 2**factor) * reception.rate)
        if shifts_strength(chips, factor, reception.band.snr) > CONFIRMING:
            details["spreading_factor"] = factor
    return details
