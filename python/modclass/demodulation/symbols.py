"""What every digital demodulator gives, and the timing recovery that they share."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import modclass_python as native
from ..common.arrays import Reals, power_of

Times = NDArray[np.float64]
Flags = NDArray[np.bool_]

RATE_ERROR = 0.005
"""How far the true symbol rate may lie from the given one, as a share of it."""
FEWEST_SYMBOLS = 8
PRESENT = 0.2
"""Of the signal's power while it is on."""


class Symbols(NamedTuple):
    soft: NDArray[Any]
    """Complex at unit power for PSK and QAM. Real for FSK and ASK, with the levels at ±1, ±3 and so on."""
    instants: Times
    """The middle of each, in samples of the input."""
    present: Flags
    """False where the signal is off, as it is between time slots."""


def presence(power: Reals, span: float) -> Flags:
    """Where the power, averaged over a span, is near what it is while the signal is on."""
    level = native.moving_mean(power, span)
    level /= level.max() + 1e-30
    level *= level.sum() / (level @ level + 1e-30)
    # The average passes one half exactly at an edge, but elsewhere that may be a fade or a run of faint symbols.
    return (level > 0.5) | (native.moving_mean(level > PRESENT, span) > 0.999)


def instants_of(phase: Times) -> Times:
    """The places at which a clock's phase, in cycles, is whole."""
    return np.interp(np.arange(math.ceil(phase[0]), phase[-1]), phase, np.arange(len(phase)))


def clock_phase(rhythm: Reals, period: float, span: float) -> Times:
    """Oerder and Meyr's estimate, over a sliding `span` of symbols, from something that peaks once in each."""
    line = rhythm - rhythm.sum() / len(rhythm)
    return native.track_line(line, 1 / period, RATE_ERROR / period, span * period)


def changes_of(x: NDArray[Any], lag: float) -> Reals:
    """The power of the difference between the samples about `lag` before and after each."""
    reach = max(round(lag), 1)
    changes = np.zeros(len(x), np.float32)
    changes[reach:-reach] = power_of(x[2 * reach :] - x[: -2 * reach])
    return changes


def sampled(x: Reals, instants: Times) -> Reals:
    return native.interpolate(x.astype(np.complex64), instants).real
