"""Two-level signals, timed by their edges and without a clock."""

from typing import NamedTuple

import numpy as np

from .. import modclass_python as native
from ..common.arrays import Reals, Samples, power_of
from .keyed import Channel, channel_of, on_and_off
from .symbols import Flags, Symbols, Times, presence, sampled

WIDE = 4
"""Half the width of the filter that keeps edges sharp, over the rate."""
CLEAR = 9
"""From this step between off and on, over the deviation of the noise, the wide filter is quiet enough."""
SAME_PULSES = 0.85
"""Where the wide filter agrees less with the narrow one, it has let a neighbour in."""
HYSTERESIS = 0.08
SHORTEST = 0.3
LEVEL_SPAN = 64
"""In symbols."""


def runs_of(is_on: Flags) -> Times:
    return np.flatnonzero(np.diff(is_on, prepend=False, append=False)).reshape(-1, 2).astype(np.float64)


class Sliced(NamedTuple):
    """The envelope of OOK or the frequency of binary FSK, scaled so that its levels lie at 0 and 1."""

    level: Reals
    present: Flags
    rate: float
    """Its samples for each of the input's."""
    period: float

    def pulses(self) -> Times:
        """[pulses, 2]: the input sample at which each rises through half its height, and that at which it falls."""
        level = self.level
        is_decided = np.abs(level - 0.5) > HYSTERESIS
        edges = runs_of((level > 0.5)[np.maximum.accumulate(np.arange(len(level)) * is_decided)])
        after = edges.astype(np.intp).clip(1, len(level) - 1)
        slope = level[after] - level[after - 1]
        edges -= ((level[after] - 0.5) / np.where(slope == 0, np.inf, slope)).clip(0, self.period / 4)
        return without_glitches(edges, SHORTEST * self.period) / self.rate

    def symbols(self) -> Symbols:
        """Each run is divided on its own, for a transmitter that times its edges in software and keeps no clock."""
        edges = np.r_[0, self.pulses().ravel() * self.rate, len(self.level) - 1]
        counts = np.append(0, np.rint(np.diff(edges) / self.period).cumsum())
        instants = np.interp(np.arange(counts[-1]) + 0.5, counts, edges)
        return Symbols(
            2 * sampled(self.level, instants) - 1, instants / self.rate, self.present[instants.astype(np.intp)]
        )


def relative(envelope: Reals, period: float) -> tuple[Reals, float]:
    """From 0 in the gaps to 1 in the pulses nearby, which may fade; and that step over the noise."""
    on, off = on_and_off(envelope)
    is_on = envelope > (on + off) / 2
    noise = np.median(np.abs(envelope[~is_on] - off)) * 1.5 if not is_on.all() else np.inf
    heard = (envelope > off + max(0.25 * (on - off), min(5 * noise, 0.5 * (on - off)))).astype(np.float32)
    nearby, share = (native.moving_mean(each, LEVEL_SPAN * period) for each in (envelope * heard, heard))
    level = np.maximum((nearby + 0.01 * on) / (share + 0.01) - off, min(8 * noise, on - off))
    return (envelope - off) / (level + 1e-30), float((on - off) / (noise + 1e-30))


def without_glitches(pulses: Times, shortest: float) -> Times:
    """Closes the gaps that are too short, and then drops the pulses that are."""
    edges = pulses.ravel()
    is_kept = np.ones(len(edges), bool)
    is_kept[1:-1] = np.repeat(edges[2::2] - edges[1:-1:2] >= shortest, 2)
    joined = edges[is_kept].reshape(-1, 2)
    return joined[joined[:, 1] - joined[:, 0] >= shortest]


def sliced_envelope(iq: Samples, band: native.Band, rate: float, carrier: float) -> Sliced:
    def through(half_width: float, averaged: float) -> tuple[Sliced, float]:
        tuned, ratio, period = channel_of(iq, carrier, max(half_width * rate, band.width / 2), rate)
        level, contrast = relative(native.moving_mean(np.abs(tuned), averaged * period), period)
        return Sliced(level, np.ones(len(level), bool), ratio, period), contrast

    (narrow, _), (wide, contrast) = through(1, 0.6), through(WIDE, 0.25)
    is_on = narrow.level > 0.5
    is_also_on = sampled(wide.level, np.arange(len(is_on)) * (wide.rate / narrow.rate)) > 0.5
    return (
        wide if contrast > CLEAR and (is_on & is_also_on).sum() > SAME_PULSES * (is_on | is_also_on).sum() else narrow
    )


def sliced_frequency(channel: Channel, deviation: float) -> Sliced:
    tuned, ratio, period = channel
    swing = native.moving_mean(native.discriminate(tuned), 0.6 * period) * (ratio / deviation)
    return Sliced((swing + 1) / 2, presence(power_of(tuned), 4 * period), ratio, period)


def find_pulses(iq: Samples, band: native.Band, rate: float, carrier: float) -> Times:
    return sliced_envelope(iq, band, rate, carrier).pulses()
