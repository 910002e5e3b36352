"""Which channels are one hopper's: those whose bursts are alike, and follow one another in step."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from ..analysis.emitters import WIDTH_RATIO
from .channels import agree
from .tallies import REMEMBERED, Tally

LONGEST_DWELL = 1.0
FEWEST_CHANNELS = 4
"""Three sensors with one period too often lie evenly spaced by chance."""
FEWEST_HOPS = 8
LEAST_IN_STEP = 0.75
SAME_POWER_DB = 12
"""Fading sets one transmitter's channels this far apart."""
JITTER = 0.04


class Hop(NamedTuple):
    start: float
    end: float
    channel: int


class Hopper(NamedTuple):
    channels: list[int]
    """Indices of the tallies that it was found among."""
    dwell: float
    interval: float | None
    """From one hop's start to the next, if that is fixed."""


def may_share_a_radio(one: Tally, other: Tally) -> bool:
    """By family, since one short burst seldom shows more."""
    if one.place != other.place or abs(one.power_dbfs - other.power_dbfs) > SAME_POWER_DB:
        return False
    narrow, wide = sorted((one.channel.width, other.channel.width))
    families = {one.latest.family, other.latest.family} - {None}
    return len(families) < 2 and wide <= WIDTH_RATIO * narrow and agree(one.latest, other.latest)


def kinds_of(tallies: Sequence[Tally]) -> Iterator[list[int]]:
    kinds: dict[object, list[list[int]]] = {}
    for index, tally in enumerate(tallies):
        if tally.airtime <= LONGEST_DWELL * tally.transmissions and tally.latest.sample_rate:
            known = kinds.setdefault(tally.place, [])
            if kind := next((each for each in known if may_share_a_radio(tallies[each[0]], tally)), None):
                kind.append(index)
            else:
                known.append([index])
    return (kind for known in kinds.values() for kind in known if len(kind) >= FEWEST_CHANNELS)


def is_in_step(hop: Hop, following: Hop, interval: float) -> bool:
    """A hop may have been missed, or have stayed on its channel."""
    beats = (following.start - hop.start) / interval
    return hop.end - following.start < JITTER * interval and min(abs(beats - 1), abs(beats - 2)) < JITTER


def is_back_to_back(hop: Hop, following: Hop) -> bool:
    return abs(following.start - hop.end) < JITTER * (hop.end - hop.start)


def hopper_among(tallies: Sequence[Tally], kind: list[int], tries: int = 8) -> Hopper | None:
    """A like radio that stays on its channel is out of step, so it is left out and the rest are tried again."""
    hops = sorted(Hop(*span, index) for index in kind for span in tallies[index].recent)
    changes = [(hop, following) for hop, following in pairwise(hops) if hop.channel != following.channel]
    if len(kind) < FEWEST_CHANNELS or len(changes) < FEWEST_HOPS:
        return None
    changes = changes[-max(len(changes) // 2, REMEMBERED) :]  # Further back, the busier channels' hops are forgotten.
    if not (interval := median_low(following.start - hop.start for hop, following in changes)):
        return None
    links = {pair for pair in pairwise(hops) if is_in_step(*pair, interval) or is_back_to_back(*pair)}
    linked = Counter(
        hop.channel for hop in {hop for pair in links if pair[0].channel != pair[1].channel for hop in pair}
    )
    members = [index for index in kind if 3 * linked[index] > len(tallies[index].recent)]
    if len(members) < len(kind):
        return hopper_among(tallies, members, tries - 1) if tries else None
    if sum(pair in links for pair in changes) < LEAST_IN_STEP * len(changes):
        return None
    is_timed = sum(is_in_step(*pair, interval) for pair in changes) >= LEAST_IN_STEP * len(changes)
    return Hopper(kind, median_low(hop.end - hop.start for hop in hops), interval if is_timed else None)


def hoppers_among(tallies: Sequence[Tally]) -> list[Hopper]:
    """Each tally is the total of one channel."""
    return [hopper for kind in kinds_of(tallies) if (hopper := hopper_among(tallies, kind))]
