"""What a matcher finds, and how finds that keep a system's timing add up to a confirmation."""

import math
from collections.abc import Sequence
from statistics import mode
from typing import NamedTuple

from ..common.units import pretty
from .chance import joint_strength

DRIFT = 3e-4
"""Between the transmitter's clock and the receiver's, which may be a sound card's."""
LEAST_GAIN = 2.0
"""A link that is weaker than this costs a chain more than it brings."""
MOST_MATCHES = 48


class Timing(NamedTuple):
    """When a match is due again."""

    periods: Sequence[float]
    slack: float
    """In seconds, either way."""
    strength: float
    """Of a match as good as this one within the slack of a given moment."""
    may_skip: bool = False
    """Short words may not, since the fixed fields of a system with a related period would hold them too often."""


class Match(NamedTuple):
    time: float
    name: str
    strength: float
    """Of as good a match anywhere in the samples that were searched."""
    timing: Timing | None = None
    is_inverted: bool = False
    content: str | None = None
    """Of a frame. One that is sent again proves no more."""


class Chain(NamedTuple):
    matches: tuple[Match, ...]
    total: float
    periods: tuple[float, ...] = ()

    @property
    def strength(self) -> float:
        return joint_strength(self.total, len(self.matches))

    @property
    def evidence(self) -> str:
        """In PDUs it is a symbol, which is never freed. So it holds counts, and no measured value."""
        count, name = len(self.matches), mode(match.name for match in self.matches)
        if count == 1 or not self.periods:
            return f"{name} {count} times" if count > 1 else name
        spacing = pretty(mode(self.periods), "s", 3)
        return f"{name} twice, {spacing} apart" if count == 2 else f"{name} {count} times, every {spacing}"


def link(earlier: Match, later: Match) -> tuple[float, float]:
    """The strength of the earlier match where the later one says that it should be, and the time between them."""
    if not (timing := earlier.timing) or earlier.is_inverted != later.is_inverted:
        return 0, 0
    gap = later.time - earlier.time
    slack = timing.slack + DRIFT * gap
    for period in timing.periods:
        turns = round(gap / period)
        if (turns == 1 or (turns > 1 and timing.may_skip)) and abs(gap - turns * period) <= slack:
            choices = len(timing.periods) * slack / timing.slack * (turns * (turns + 1) if timing.may_skip else 1)
            return timing.strength - math.log(choices), turns * period
    return 0, 0


def in_rhythm(matches: Sequence[Match]) -> Chain:
    """The strongest chain of matches that keep their timing. They are in the order of time."""
    chains: list[Chain] = []
    for index in reversed(range(len(matches))):
        match = matches[index]
        best, timing = Chain((match,), match.strength), match.timing
        horizon = 0 if timing is None else math.inf if timing.may_skip else 1.1 * max(timing.periods)
        for chain in reversed(chains):
            if chain.matches[0].time - match.time > horizon:
                break
            gain, period = link(match, chain.matches[0])
            if gain > LEAST_GAIN and chain.total + gain > best.total:
                best = Chain((match, *chain.matches), chain.total + gain, (period, *chain.periods))
        chains.append(best)
    return max(chains, key=lambda chain: (chain.strength, not chain.matches[0].is_inverted))


def strongest_chain(matches: Sequence[Match], searches: int) -> Chain:
    """Frames need no rhythm, but each after the first might have come in any of the searches."""
    if matches[0].content is None:
        return in_rhythm(matches)
    frames = tuple({match.content: match for match in matches}.values())
    return Chain(frames, sum(frame.strength for frame in frames) - (len(frames) - 1) * math.log(searches))
