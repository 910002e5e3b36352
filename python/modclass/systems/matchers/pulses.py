"""Pulses beyond the rest of a waveform at a known period, such as the line sync of a picture."""

import math
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field

from ... import modclass_python as native
from ...common.arrays import Reals
from ...common.units import pretty
from ..chance import binomial_strength
from ..matches import Match
from ..reception import Reception
from .base import Name, Positive, SampleMatcher, Span

FEWEST_PERIODS = 6
LEAST_SHARE = 0.3
"""Of the periods, in which the pulse must be found."""
WIDEST = 5
"""Near its top, over the entry's width. The turn of a sweep is far wider."""


@dataclass(frozen=True, eq=False)
class Pulses(SampleMatcher):
    name: Name
    width_s: Positive
    every_s: Annotated[tuple[Positive, ...], Field(min_length=1)]
    height: Span
    """The least and the most by which a pulse lies from the median, either way: in hertz inside FM."""

    @property
    def effort(self) -> float:
        return 1 + len(self.every_s) / 4

    def in_step(self, level: Reals, period: float, width: float) -> int:
        """The periods whose highest point is a pulse, where that of the one before was. By chance it lies anywhere."""
        starts = np.arange(0, len(level) - period - 1, period).round().astype(np.intp)
        rows = level[starts[:, None] + np.arange(int(period))]
        places, heights = rows.argmax(1), rows.max(1)
        is_pulse = (self.height[0] <= heights) & (heights <= self.height[1])
        is_pulse &= (rows > 0.7 * heights[:, None]).sum(1) < WIDEST * width
        return int(np.count_nonzero(is_pulse[1:] & (np.abs(np.diff(places)) <= width / 2)))

    def find(self, reception: Reception) -> list[Match]:
        width, matches = max(self.width_s * reception.rate, 2), []
        level = native.moving_mean(reception.iq.real.astype(np.float32), width)
        level -= np.median(level)
        for seconds in self.every_s:
            period = seconds * reception.rate
            if period > 2 * width and (periods := int(len(level) / period) - 1) >= FEWEST_PERIODS:
                found = max(self.in_step(sense, period, width) for sense in (level, -level))
                strength = binomial_strength(found, periods, (width + 1) / period) - math.log(2 * len(self.every_s))
                name = f"{self.name} {found + 1} times, every {pretty(seconds, 's', 3)}"
                matches += [Match(reception.start, name, strength)] * (found >= LEAST_SHARE * periods)
        return matches
