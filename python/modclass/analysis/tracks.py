"""The evidence on one transmission, as it builds up."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce

from .. import modclass_python as native
from ..labels import CARRIER, NOISE
from ..model import Card
from ..signals import Details
from ..systems.search import Identity
from .clocks import CERTAIN, Clock
from .emitters import Emitter
from .evidence import Evidence
from .measurements import Reading, pooled
from .tape import Tape
from .verdicts import Verdict, decide

DISSENT_TO_SPLIT = 2
"""This many excerpts in a row, each sure of another modulation, begin a new signal."""
KEPT_EXCERPTS = 2
"""The samples of the latest few are read again if the label changes."""
LOUDEST_PART = 30
"""The power of a nearly idle cell's bursts over its mean."""


@dataclass(eq=False)
class Track:
    """One of the detector's transmissions, from `start` on."""

    seen: native.Detection
    start: int
    settled: Evidence
    provisional: Evidence | None = None
    """That of an excerpt which is still growing."""
    id: int | None = None
    """Given when it is first reported."""
    finding: tuple[Evidence, Verdict] | None = None
    """The last that made it a signal."""
    emitter: Emitter | None = None
    """With this transmission's evidence in it."""
    withheld: native.Detection | None = None
    """The samples that came before it was known to be a signal."""
    tape: Tape = field(default_factory=Tape)
    identity: Identity | None = None
    """It stays with the transmission, whichever emitter that turns out to belong to."""
    details: Details = field(default_factory=dict)
    """Those that its emitter's other transmissions need not share."""
    first_power: float = 0
    examined_until: int = 0
    dissent: list[tuple[int, Evidence]] = field(default_factory=list)

    @property
    def end(self) -> int:
        return self.seen.sample_start + self.seen.sample_count

    @property
    def evidence(self) -> Evidence:
        return self.settled.joined(self.provisional) if self.provisional else self.settled

    def covers(self, other: "Track") -> bool:
        """Whether the other may be a part of it."""
        if self.seen.final and not (self.start < other.end and other.start < self.end):
            return False
        band, inner = self.seen.occupied, other.seen.occupied
        return other.seen.power <= LOUDEST_PART * self.first_power and abs(inner.center - band.center) < band.width / 2

    def is_contradicted_by(self, fresh: Evidence, card: Card) -> bool:
        if not self.settled.weight:
            return False
        so_far, now = decide(self.settled.probabilities, card), decide(fresh.probabilities, card)
        modulations = {so_far.modulation or so_far.label, now.modulation or now.label}
        return so_far.is_sure and now.is_sure and len(modulations - {CARRIER, NOISE}) == 2

    def weigh(self, fresh: Evidence, end: int, card: Card) -> None:
        """That of a complete excerpt, which reaches to the input sample `end`."""
        dissents = self.is_contradicted_by(fresh, card)
        if self.dissent and not (dissents and self.dissent[0][1].logits.argmax() == fresh.logits.argmax()):
            self.settled = reduce(Evidence.joined, (doubt for _, doubt in self.dissent), self.settled)
            self.dissent.clear()
        if dissents:
            self.dissent.append((self.examined_until, fresh))
        else:
            self.settled = self.settled.joined(fresh)
        self.examined_until = end

    def successor(self) -> "Track | None":
        """The transmission that has taken over its channel with another modulation."""
        if len(self.dissent) < DISSENT_TO_SPLIT:
            return None
        changes, doubts = zip(*self.dissent, strict=True)
        return Track(self.seen, changes[0], reduce(Evidence.joined, doubts), examined_until=self.examined_until)


def reading_of(evidence: Evidence, modulation: str | None, rate: float, expected: Sequence[Clock] = ()) -> Reading:
    """What the excerpts of one transmission show together."""
    if len(evidence.specimens) == 1:
        return evidence.specimens[0].read(modulation, rate, expected)
    readings = []
    for specimen in evidence.specimens:
        readings.append(reading := specimen.read(modulation, rate, expected))
        expected = [reading.clock] if reading.clock.evidence >= CERTAIN else expected
    for specimen in evidence.specimens[:-KEPT_EXCERPTS]:
        specimen.discard_samples()
    return pooled(readings)
