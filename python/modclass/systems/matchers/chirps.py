"""Chirps that carry data in their cyclic shifts."""

import math
from dataclasses import dataclass
from itertools import groupby
from typing import Annotated

import numpy as np
from pydantic import Field

from ... import modclass_python as native
from ...common.arrays import Samples, power_of
from ..chance import correlation_strength
from ..matches import Match
from ..reception import Reception
from .base import RISING, Positive, SampleMatcher

Factor = Annotated[int, Field(ge=5, le=14)]
LEAST_SHARE = 0.5
"""Of a window's power, in one line. Noise lowers it."""
MOST_CHIPS = 1 << 15
SAME_SHIFT = 2.5
"""In chips."""
REVERSED_WINDOWS = 6
"""A packet has only two or three chirps that sweep the other way."""
EXACT_FACTOR = 10
"""From this one, an excerpt may hold nothing but the preamble. That fixes both its rate and its period to 0.3%."""


def at_chip_rate(reception: Reception, bandwidth_hz: float) -> Samples:
    """A chirp that wraps around its band then seems to sweep on without a break."""
    width = bandwidth_hz / reception.rate
    iq = reception.iq[: round(MOST_CHIPS / width)]
    iq, ratio = native.select_band(iq, reception.band.center, 0.55 * width, 0.7 * width, 2 * width)
    return native.interpolate(iq, np.arange(0, len(iq) - 1, ratio / width))


def shifts_strength(chips: Samples, factor: int, snr: float) -> float:
    """Of chirps of 2**factor chips, up or down, whose shifts change as those of a plain sweep never do."""
    size, best, seen = 1 << factor, 0.0, []
    window = size // 2  # So that every other one lies within a symbol.
    if (count := len(chips) // window) < 4:
        return 0
    chips = chips[: count * window]
    chirp = np.resize(np.exp(1j * np.pi * np.arange(size) ** 2 / size), len(chips))
    energies = window * power_of(chips).reshape(count, window).sum(1) + 1e-30
    for reference in (chirp.conj(), chirp):
        power = power_of(np.fft.fft((chips * reference).reshape(count, window), 2 * size))
        shares, shifts = power.max(1) / energies, power.argmax(1) / 2
        is_clear = shares > max(LEAST_SHARE * snr / (1 + snr), 12 / window if window > 24 else 0.7)
        seen.append(int(is_clear.sum()))
        steps = np.diff(shifts[is_clear]) % size
        is_held = np.minimum(steps, size - steps) <= SAME_SHIFT
        moves = steps[~is_held]
        longest_hold = max((len(list(run)) for held, run in groupby(is_held) if held), default=0)
        spread = np.abs((moves - moves[:1] + size / 2) % size - size / 2)
        has_data = np.count_nonzero(spread > 4 * SAME_SHIFT) >= max(len(moves) / 2, 1)
        has_preamble = longest_hold >= 3 if factor >= EXACT_FACTOR else longest_hold >= 6 and len(moves) > 0
        if is_clear.sum() >= 0.3 * count and (has_data or has_preamble):
            strengths = (correlation_strength(share, window) - math.log(2 * size) for share in shares[is_clear])
            best = max(best, sum(strengths) - count * math.log(2))
    return best if min(seen) <= REVERSED_WINDOWS + max(seen) / 10 else 0


@dataclass(frozen=True, eq=False)
class Chirps(SampleMatcher):
    bandwidth_hz: tuple[Positive, ...]
    spreading_factors: Annotated[tuple[Factor, Factor], RISING]
    """The least and the greatest."""

    @property
    def effort(self) -> float:
        return 8

    def find(self, reception: Reception) -> list[Match]:
        matches, (least, most) = [], self.spreading_factors
        for bandwidth in self.bandwidth_hz:
            if 0.78 < reception.band.width * reception.rate / bandwidth < 1.3:
                chips = at_chip_rate(reception, bandwidth)
                for factor in range(least, most + 1):
                    if strength := shifts_strength(chips, factor, reception.band.snr):
                        name = f"shifted chirps of {bandwidth / 1000:g} kHz at spreading factor {factor}"
                        matches.append(Match(reception.start, name, strength - math.log(2 * (most - least + 1))))
        return matches
