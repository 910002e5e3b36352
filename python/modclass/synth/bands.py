"""Whole bands, as a receiver gives them, with all that is true of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median

import numpy as np
from numpy.random import Generator
from scipy import fft

from ..common.arrays import Samples
from ..labels import CARRIER
from .basics import chance, fast_length, log_uniform, pick
from .captures import CARRIER_BANDWIDTH
from .front_end import LOUDEST_SPUR_DB, Floor, receive_band
from .plans import PLANS, Plan, Station, digimodes, filling, lone, packed, raster, remote, replies, tuned_in
from .traffic import Transmission, traffic

SAMPLES = (4096, 1 << 18)
NARROWEST = (0.002, 0.01, 0.02)
"""Narrower signals look no different to the detector, and take longer to make."""
RATES = (4e3, 56e6)
LONGER = 8
"""A few bands are so much longer, and their signals narrower, that they reach the rungs which leave gaps."""


@dataclass(frozen=True)
class Band:
    iq: Samples
    sample_rate: float
    transmissions: Sequence[Transmission]
    floor: Floor


def on_air(rng: Generator, stations: Sequence[Station], count: int) -> tuple[Samples, list[Transmission]]:
    """Their sum, at their levels over noise of unit power, and without that noise."""
    spectrum = np.zeros(count, np.complex64)
    sent = [each for station in stations for each in traffic(rng, station, spectrum)]
    return fft.ifft(spectrum, norm="ortho", overwrite_x=True), sent


def band(rng: Generator, plans: Sequence[Plan] = PLANS) -> Band:
    """A band of any kind and any length, through any receiver."""
    plan = pick(rng, plans)
    width = log_uniform(rng, pick(rng, NARROWEST), 0.6 if plan is lone else 0.15)
    cycles = log_uniform(rng, 150, pick(rng, (8000, 8000, 40000)))
    if chance(rng, 0.25 if plan is filling else 0.08):  # So long that its spectrum is quite smooth.
        width, cycles = max(width, log_uniform(rng, 0.02, 0.5 if plan is lone else 0.15)), 2e5
    is_long = plan in (raster, packed, remote, lone) and chance(rng, 0.07 if plan is lone else 0.14)
    if is_long:
        width, cycles = log_uniform(rng, 1.5e-4, 1.5e-3), 1e6
    planned = plan(rng, width)
    width = median(each.bandwidth for each in planned) if planned else width
    cycles = max(cycles, *(rng.uniform(1, 4) * (each.burst_cycles or 0) for each in planned[:1]), 0)
    count = fast_length(np.clip(cycles / width, *SAMPLES) * (rng.uniform(3, LONGER) if is_long else 1))
    sample_rate = float(np.clip(count / log_uniform(rng, 0.01, 20 if chance(rng, 0.3) else 2), *RATES))
    if chance(rng, 0.8 if is_long and plan is not remote else 0.06):
        sample_rate = log_uniform(rng, 1e7, RATES[1])
    line_band = min(CARRIER_BANDWIDTH, 1000 / sample_rate)
    stations = [
        replace(each, bandwidth=line_band, snr_db=each.snr_db + LOUDEST_SPUR_DB, mask=0.02, burst_cycles=None, hops=0)
        if each.label == CARRIER
        else each
        for each in planned
        if each.bandwidth * count >= 30
    ]
    air, sent = on_air(rng, stations, count)
    edges = [each.offset + side * (each.bandwidth / 2 + each.hops) for each in stations for side in (-1, 1)]
    edges = edges or [(at := rng.uniform(-0.3, 0.3)) - width, at + width]
    iq, floor = receive_band(
        rng,
        air,
        min(edges),
        max(edges),
        line_band,
        is_near=plan is remote or (plan in (lone, replies) and chance(rng, 0.4)),
        is_audio=plan in (tuned_in, digimodes),
    )
    return Band(iq, sample_rate, sent, floor)
