"""Which tallies are one emitter's: those of like kind on one channel."""

from bisect import bisect_left, insort
from collections.abc import Iterable
from operator import itemgetter

from ..analysis.emitters import MOST_ON_A_CHANNEL, Channel
from ..labels import CARRIER, UNKNOWN
from ..signals import Signal
from .tallies import Tally

SAME_RATE = 0.03
SAME_CARRIER = 0.02
"""Of the width of the channel."""
CARRYING = {"AM", "FM"}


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
    if CARRIER in (one.label, other.label) and {one.label, other.label} & CARRYING:
        return True  # An over in which nobody spoke.
    if UNKNOWN in (one.label, other.label):
        return one.family == other.family or None in (one.family, other.family)
    return one.label == other.label


def fits(tally: Tally, channel: Channel, leader: Tally, led: Channel) -> bool:
    is_in_the_middle = abs(channel.center - led.center) <= SAME_CARRIER * led.width
    if tally.latest.label == CARRIER != leader.latest.label:
        is_on_channel = is_in_the_middle  # Elsewhere in a voice channel it is more likely a spur.
    elif is_in_the_middle and leader.latest.system in tally.latest.likely_systems:
        is_on_channel = True  # A burst's width depends on what it carries.
    else:
        is_on_channel = channel.matches(led, leader.latest.label)
    return is_on_channel and are_alike(leader.latest, tally.latest)


def precedence(tally: Tally) -> tuple[bool, bool, float, Channel]:
    """The best known comes first, and then the busiest."""
    return not tally.latest.system, tally.latest.label in (UNKNOWN, CARRIER), -tally.airtime, tally.channel


def by_channel(tallies: Iterable[Tally]) -> list[list[Tally]]:
    """Each group begins with the one that best describes it."""
    groups: list[tuple[float, Channel, list[Tally]]] = []
    for tally in sorted(tallies, key=precedence):
        channel = tally.channel
        index = bisect_left(groups, channel.center, key=itemgetter(0))
        nearby = [
            group
            for group in groups[max(index - MOST_ON_A_CHANNEL, 0) : index + MOST_ON_A_CHANNEL]
            if abs(group[0] - channel.center) <= channel.width + group[1].width
        ]
        for _, led, members in sorted(nearby, key=lambda group: abs(group[0] - channel.center)):
            if fits(tally, channel, members[0], led):
                members.append(tally)
                break
        else:
            insort(groups, (channel.center, channel, [tally]), key=itemgetter(0))
    return [members for _, _, members in groups]
