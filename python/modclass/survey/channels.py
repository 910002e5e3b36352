"""Which tallies are one emitter's: those of like kind on one channel."""

from bisect import bisect_left, insort
from collections.abc import Iterable
from operator import itemgetter

from ..analysis.emitters import MOST_ON_A_CHANNEL, Channel
from ..labels import UNKNOWN
from ..signals import Signal
from .tallies import Tally

SAME_RATE = 0.03


def agree(one: Signal, other: Signal) -> bool:
    """Whether their systems and symbol rates do, as far as those are known."""
    if one.system and other.system:
        return one.system == other.system
    rate, other_rate = one.symbol_rate_hz, other.symbol_rate_hz
    return not (rate and other_rate) or abs(rate - other_rate) <= SAME_RATE * rate


def are_alike(one: Signal, other: Signal) -> bool:
    if (one.center_hz is None, one.sample_rate is None) != (other.center_hz is None, other.sample_rate is None):
        return False  # Their frequencies are on different scales.
    if not agree(one, other):
        return False
    if one.system and other.system:
        return True
    if UNKNOWN in (one.label, other.label):
        return one.family == other.family or None in (one.family, other.family)
    return one.label == other.label


def by_channel(tallies: Iterable[Tally]) -> list[list[Tally]]:
    """Each group begins with the one that best describes it."""
    groups: list[tuple[float, Channel, list[Tally]]] = []
    for tally in sorted(tallies, key=lambda each: (each.latest.label == UNKNOWN, -each.airtime, each.channel)):
        channel = tally.channel
        index = bisect_left(groups, channel.center, key=itemgetter(0))
        fitting = [
            (abs(center - channel.center), members)
            for center, other, members in groups[max(index - MOST_ON_A_CHANNEL, 0) : index + MOST_ON_A_CHANNEL]
            if channel.matches(other, members[0].latest.label) and are_alike(members[0].latest, tally.latest)
        ]
        if fitting:
            min(fitting, key=itemgetter(0))[1].append(tally)
        else:
            insort(groups, (channel.center, channel, [tally]), key=itemgetter(0))
    return [members for _, _, members in groups]
