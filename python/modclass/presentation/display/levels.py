"""The range of levels that the colours and the spectrum span."""

import math

import numpy as np

from ...common.arrays import Reals

STEP = 5
UNDER_FLOOR = 8
LEAST_RANGE = 35
MOST_RANGE = 110
SLACK = 7
"""In decibels. The range stands still until it is this far out, and the top twice as far if it is too high."""

Levels = tuple[float, float]


def suited(levels: Levels | None, floor: Reals, peak: Reals) -> Levels | None:
    """From under the floor of one spectrum to over the peak of another."""
    floor, peak = floor[np.isfinite(floor)], peak[np.isfinite(peak)]
    if not (floor.size and peak.size):
        return levels
    top = float(peak.max()) + 2
    low = max(float(np.sort(floor)[len(floor) // 8]) - UNDER_FLOOR, top - MOST_RANGE)
    top = max(top, low + LEAST_RANGE)
    if levels and abs(low - levels[0]) < SLACK and 0 <= levels[1] - top < 2 * SLACK:
        return levels
    return STEP * round(low / STEP), STEP * math.ceil(top / STEP)
