"""Binary FSK whose phase is continuous, detected a few symbols at a time (Osborne and Luntz, 1974).

The carrier's phase need hold only that long, and at a narrow index it gains several decibels on a discriminator.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from .. import modclass_python as native
from ..common.arrays import Indices, Reals, Samples
from .keyed import Channel
from .symbols import Flags, Times

NARROW_INDEX = 0.62
"""Under this, three symbols differ too little, so five are taken."""
GAUSSIAN_FILTERS = (0.3, 0.5, 4)
"""By their BT. The last is as good as none."""
WIDEST_INDEX = 12
INDEX_STEP = 0.2
INDEX_REACH = 0.15
"""As a share of the measured index, which a Gaussian filter makes too low."""
FITTED_SYMBOLS = 1024
CONTINUOUS = 0.93
"""The symbols of a window must add up to this share of what they give apart."""


class Shape(NamedTuple):
    modulation_index: float
    offset: float
    """Of the middle, in cycles per symbol."""
    delay: float
    """In symbols."""
    bt: float


@cache
def phase_pulse(bt: float) -> tuple[Times, Times]:
    """The share of its phase that a symbol has added by each time from its middle."""
    times = np.linspace(-2, 2, 257)
    scale = math.pi * bt * math.sqrt(2 / math.log(2))
    frequency = np.array([math.erf(scale * (time + 0.5)) - math.erf(scale * (time - 0.5)) for time in times])
    return times, (np.cumsum(frequency) - frequency / 2) / frequency.sum()


@cache
def patterns_of(count: int) -> Indices:
    return 2 * (np.arange(1 << count)[:, None] >> np.arange(count) & 1) - 1


def templates(shape: Shape, times: Times) -> Samples:
    """[times, patterns], conjugated. The patterns reach a symbol further each way, since pulses spill."""
    reach = math.ceil(times[-1])
    shares = np.interp(times[:, None] - shape.delay - np.arange(-reach, reach + 1), *phase_pulse(shape.bt))
    cycles = shape.modulation_index / 2 * shares @ patterns_of(2 * reach + 1).T + shape.offset * times[:, None]
    return np.exp(-2j * np.pi * cycles).astype(np.complex64)


def fitted(windows: Samples, times: Times, index: float) -> Shape:
    """The likeliest shape near a first guess, one parameter at a time."""

    def match(shape: Shape) -> float:
        return float(np.abs(windows @ templates(shape, times)).max(1).sum())

    steps = round(INDEX_REACH * index / INDEX_STEP)
    indices = index + INDEX_STEP * np.arange(-steps, 2 * steps + 1)
    best = max((Shape(each, 0, 0, bt) for each in indices for bt in GAUSSIAN_FILTERS), key=match)
    for step in (0.12, 0.06, 0.03, 0.015):
        for name, scale in (("modulation_index", 1), ("offset", 0.5), ("delay", 0.5 / max(index / 2, 1))):
            values = getattr(best, name) + scale * step * np.array([0, -1, 1])
            best = max((best._replace(**{name: value}) for value in values), key=match)
        best = max((best._replace(bt=bt) for bt in GAUSSIAN_FILTERS), key=match)
    return best


def detect_sequences(channel: Channel, instants: Times, present: Flags, index: float) -> Reals | None:
    """Soft symbols at instants of the channel. None where the phase does not carry on from symbol to symbol."""
    if index > WIDEST_INDEX or not present.any():
        return None
    steps, length = math.ceil(channel.period), 5 if index < NARROW_INDEX else 3
    times = (np.arange(length * steps) + 0.5) / steps - length / 2
    windows = native.interpolate(channel.iq, (instants[:, None] + times * channel.period).ravel())
    windows = windows.reshape(len(instants), -1)
    some = windows[present][:: -(-int(present.sum()) // FITTED_SYMBOLS) | 1]
    shapes = templates(fitted(some, times, index), times)
    apart = sum(np.abs(some[:, part] @ shapes[part]) for part in np.split(np.arange(len(times)), length))
    if np.abs(some @ shapes).max(1).sum() < CONTINUOUS * np.max(apart, 1).sum():
        return None
    matches, is_high = np.abs(windows @ shapes), patterns_of(length + 2)[:, length // 2 + 1] > 0
    soft = matches[:, is_high].max(1) - matches[:, ~is_high].max(1)
    return soft / (np.abs(soft[present]).mean() + np.float32(1e-30))
