"""The best that can be had from FSK and OOK, at more cost than `keyed` alone."""

from itertools import pairwise

import numpy as np

from .. import modclass_python as native
from ..common.arrays import Samples, power_of
from . import keyed
from .mapping import error_ratio
from .pulses import Sliced, runs_of, sliced_frequency
from .sequences import detect_sequences
from .symbols import Symbols, presence

DOUBTFUL_SHARE = 0.08
"""A clock that puts more of the symbols near the threshold does not fit the edges."""
CLEAN_ERROR = 0.02
"""Under this error ratio, noise neither changes a bit nor adds an edge."""
SHORTEST_GAP = 4
SHORTEST_BURST = 48
"""In symbols."""


def is_clean(binary: Symbols) -> bool:
    return bool(binary.present.any()) and error_ratio(binary.soft[binary.present], "2FSK") < CLEAN_ERROR


def unclocked_instead(clocked: Symbols, sliced: Sliced) -> Symbols | None:
    """Where the edges are clean, and yet do not keep to a clock."""
    if np.sum(np.abs(clocked.soft[clocked.present]) < 0.5) <= DOUBTFUL_SHARE * clocked.present.sum():
        return None
    unclocked = sliced.symbols()
    return unclocked if is_clean(unclocked) else None


def burst_symbols(iq: Samples, band: native.Band, tones: int, rate: float, middle: float, deviation: float) -> Symbols:
    symbols = keyed.tone_symbols(iq, band, tones, rate, middle, deviation)
    if tones > 2 or is_clean(symbols):
        return symbols
    deviation = deviation or max(band.width - rate, rate / 2) / 2
    channel = keyed.channel_of(iq, middle, deviation + rate, rate)
    if unclocked := unclocked_instead(symbols, sliced_frequency(channel, deviation)):
        return unclocked
    soft = detect_sequences(channel, symbols.instants * channel.rate, symbols.present, 2 * deviation / rate)
    return symbols if soft is None else symbols._replace(soft=soft)


def cuts_between_bursts(channel: keyed.Channel) -> list[int]:
    """In samples of the input, with its two ends."""
    iq, ratio, period = channel
    bursts = runs_of(presence(power_of(iq), SHORTEST_GAP * period))
    bursts = bursts[bursts[:, 1] - bursts[:, 0] > SHORTEST_BURST * period]
    gaps = bursts.ravel()[1:-1].reshape(-1, 2)
    middles = gaps[gaps[:, 1] - gaps[:, 0] > SHORTEST_GAP * period].mean(1)
    return [round(place / ratio) for place in (0, *middles, len(iq))]


def fsk_symbols(iq: Samples, band: native.Band, tones: int, rate: float, middle: float, deviation: float) -> Symbols:
    """Each burst has a timing of its own. One that keeps the clock of the last loses no symbol."""
    parts: list[Symbols] = []
    for begin, end in pairwise(cuts_between_bursts(keyed.channel_of(iq, middle, max(band.width, rate) / 2, rate))):
        first = max(begin - round(2 / rate), 0)
        soft, instants, present = burst_symbols(iq[first:end], band, tones, rate, middle, deviation)
        is_new = first + instants > (parts[-1].instants[-1] + 0.5 / rate if parts else -1)
        parts.append(Symbols(soft[is_new], first + instants[is_new], present[is_new]))
    return Symbols(*map(np.concatenate, zip(*parts, strict=True)))
