"""The search of one emitter for the structure of a system, across its excerpts and its bursts."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..labels import TONES
from .candidates import Candidate, Parameters
from .chance import CONFIRMING
from .digits import Digits, read_digits
from .entries import Mode
from .matchers.base import SampleMatcher
from .matches import MOST_MATCHES, Match, strongest_chain
from .reception import Reception


class Identity(NamedTuple):
    system: str
    evidence: str
    modulations: frozenset[str]
    """Those that the system can have."""


def reading_of(candidate: Candidate) -> object:
    """It is equal for candidates that are read alike."""
    _, mode, rate = candidate
    return mode.alphabet, rate, mode.deviation_hz, mode.inside, mode.subcarrier_hz


def effort_of(candidates: Sequence[Candidate]) -> float:
    readings = {reading_of(each) for each in candidates if not isinstance(each.mode.matcher, SampleMatcher)}
    return len(readings) + sum(each.mode.matcher.effort for each in candidates)


class Reader:
    """Candidates that are read alike share their digits."""

    def __init__(self, reception: Reception, measured: Parameters) -> None:
        self.reception, self.measured = reception, measured
        self.readings: dict[object, list[Digits]] = {}

    def signal_of(self, mode: Mode) -> Reception | None:
        if not (hertz := mode.subcarrier_hz):
            return self.reception
        sound = self.reception.inside(mode.inside) if mode.inside else self.reception
        is_there = bool(sound.subcarrier) if mode.inside else sound.covers(hertz)
        return sound.around(hertz, 1.7 * hertz) if is_there else None

    def deviation_of(self, mode: Mode) -> float | None:
        measured = self.measured
        is_read_alike = not mode.subcarrier_hz and TONES.get(mode.modulation) == TONES.get(measured.modulation or "")
        return mode.deviation_hz or (measured.deviation_hz if is_read_alike and measured.is_rate_certain else None)

    def matches(self, candidate: Candidate) -> list[Match]:
        _, mode, rate = candidate
        if not (signal := self.signal_of(mode)):
            return []
        if isinstance(mode.matcher, SampleMatcher):
            carried = signal.inside(mode.modulation) if mode.modulation in ("FM", "AM") else signal
            return mode.matcher.find(carried)
        if (key := reading_of(candidate)) not in self.readings:
            self.readings[key] = read_digits(signal, mode.alphabet, rate, self.deviation_of(mode))
        return [match for digits in self.readings[key] for match in mode.matcher.find(digits)]


class Search:
    def __init__(self) -> None:
        self.identity: Identity | None = None
        self.earlier: dict[Candidate, list[Match]] = {}
        self.count = 0

    def run(self, reception: Reception, measured: Parameters, candidates: Iterable[Candidate]) -> bool:
        """Whether these samples confirm a system: the strongest, if several. They may include those searched before."""
        reader, strongest = Reader(reception, measured), CONFIRMING
        self.count += 1
        for candidate in candidates:
            fresh = sorted(reader.matches(candidate), key=lambda match: -match.strength)[:MOST_MATCHES]
            earlier = [each for each in self.earlier.get(candidate, ()) if each.time < reception.start]
            matches = earlier + sorted(fresh, key=lambda match: match.time)
            if fresh and (chain := strongest_chain(matches, self.count)).strength > strongest:
                self.identity = Identity(candidate.system.name, chain.evidence, candidate.mode.right_labels)
                strongest = chain.strength
            if useful := [each for each in matches if each.timing or each.content]:
                self.earlier[candidate] = useful[-MOST_MATCHES // 2 :]
        if is_confirmed := strongest > CONFIRMING:
            self.earlier.clear()
        return is_confirmed
