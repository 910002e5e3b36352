"""On-off keying that has no clock to recover: pulses about a sample long, and Morse from a hand."""

import numpy as np

from .. import modclass_python as native
from ..common.arrays import Samples
from ..demodulation.excerpts import envelope_of
from ..demodulation.keyed import on_and_off
from ..demodulation.pulses import find_pulses
from ..demodulation.symbols import FEWEST_SYMBOLS, Symbols, Times, sampled

PHASES = 5
LONGEST_STROBED = 4096
"""In symbols. A receiver's clock would be out of step by then."""
BOUNDS = 0.55, 1.55, 2.25, 4.6
UNITS = np.array([2, 1, 2, 3, 7])
"""What a length between the bounds counts as. Two is neither short nor long."""
SPEEDS = 0.8, 0.35, 0.15
"""The rate of units over the bandwidth."""


def strobed(iq: Samples, band: native.Band, rate: float) -> list[Symbols]:
    """At several phases of the nominal rate."""
    count = min(int((len(iq) - 1) * rate), LONGEST_STROBED)
    if count < FEWEST_SYMBOLS:
        return []
    envelope, ratio = envelope_of(iq, band)
    readings = []
    for phase in range(PHASES):
        instants = (np.arange(count) + phase / PHASES) / rate
        values = sampled(envelope, instants * ratio)
        readings.append(Symbols(2 * values - sum(on_and_off(values)), instants, np.ones(count, bool)))
    return readings


def in_units(pulses: Times) -> Symbols:
    """Each pulse and gap is one, three or seven units, of which a short pulse and a short gap together make two."""
    edges = pulses.ravel()
    runs, signs = np.diff(edges), np.resize(np.array([1, -1], np.float32), len(edges) - 1)
    pulse, gap = (float(np.quantile(runs[first::2], 0.25)) for first in (0, 1))
    # A keyer's weighting, like the threshold, gives the pulses what it takes from the gaps.
    units = (runs - signs * (pulse - gap) / 2) / ((pulse + gap) / 2)
    counts = UNITS[np.searchsorted(BOUNDS, units)]
    return Symbols(signs.repeat(counts), edges[:-1].repeat(counts), np.ones(counts.sum(), bool))


def hand_keyed(iq: Samples, band: native.Band) -> list[Symbols]:
    """Through a filter for each of several speeds."""
    rates = [min(share * band.width, 0.5) for share in SPEEDS]
    trains = [find_pulses(iq, band, rate, band.center) for rate in rates if len(iq) * rate > FEWEST_SYMBOLS]
    return [in_units(pulses) for pulses in trains if len(pulses) >= FEWEST_SYMBOLS]
