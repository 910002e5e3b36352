"""From the detector's detections to named signals."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count

import numpy as np

from .. import modclass_python as native
from ..labels import CARRIER, NOISE
from ..model import Model
from ..signals import Signal, Tuning
from .evidence import Evidence, examine
from .gathering import Gathered, Gatherer
from .reports import Finding, Place, report
from .verdicts import Verdict, decide

DISSENT_TO_SPLIT = 2
"""This many excerpts in a row, each sure of another modulation, begin a new signal."""
REMEMBERED_BACKDROPS = 16
LOUDEST_PART = 30
"""The power of a nearly idle cell's bursts over its mean."""

Record = tuple[Signal, native.Detection]
"""A signal as it is known so far, and the detection that prompted the report."""


@dataclass
class Track:
    """One of the detector's transmissions, from `start` on."""

    seen: native.Detection
    start: int
    settled: Evidence
    provisional: Evidence | None = None
    """That of an excerpt which is still growing."""
    id: int | None = None
    """Given when it is first reported."""
    verdict: Verdict | None = None
    """The last that made it a signal."""
    first_power: float = 0
    examined_until: int = 0
    dissent: list[tuple[int, Evidence]] = field(default_factory=list)

    @property
    def end(self) -> int:
        return self.seen.sample_start + self.seen.sample_count

    @property
    def evidence(self) -> Evidence:
        return self.settled + self.provisional if self.provisional else self.settled

    def covers(self, other: "Track") -> bool:
        """Whether the other may be a part of it."""
        band, inner = self.seen.occupied, other.seen.occupied
        if other.seen.power > LOUDEST_PART * self.first_power:
            return False
        meanwhile = (self.start < other.end and other.start < self.end) or not self.seen.final
        return meanwhile and abs(inner.center - band.center) < band.width / 2


class Classifier:
    """Pools the evidence on each transmission, and reports those that are not noise.

    What it reports depends on the order of the detections, and not on how they are batched.
    """

    def __init__(self, model: Model) -> None:
        self.model = model
        self.gatherer = Gatherer()
        self.tracks: dict[int, Track] = {}
        self.backdrops: deque[Track] = deque(maxlen=REMEMBERED_BACKDROPS)
        self.ids = count()

    def set_model(self, model: Model) -> None:
        """Open signals keep their ids, and are judged afresh."""
        self.model = model
        for track in self.tracks.values():
            track.settled, track.provisional = self.nothing(track.evidence), None
            track.dissent.clear()

    def nothing(self, keeping: Evidence | None = None) -> Evidence:
        return Evidence(np.zeros(len(self.model.labels), np.float32), 1e-9, keeping.measured if keeping else ())

    def judge(self, detections: Sequence[tuple[native.Detection, Tuning]]) -> Iterator[Record]:
        """Interim and final records."""
        gathered = [self.gatherer.add(seen) for seen, _ in detections]
        evidence = iter(examine(self.model, [each.excerpt for each in gathered if each]))
        for (seen, tuning), excerpt in zip(detections, gathered, strict=True):
            track = self.tracks.pop(seen.id, None) or Track(seen, seen.sample_start, self.nothing())
            track.seen = seen
            if excerpt and (fresh := next(evidence)):
                self.weigh(track, excerpt, fresh)
            if len(track.dissent) >= DISSENT_TO_SPLIT:
                (change, first), *others = track.dissent
                yield from self.tell(track, tuning, end=change, final=True)
                track = Track(seen, change, sum((more for _, more in others), first), examined_until=track.end)
            if not seen.final:
                self.tracks[seen.id] = track
            yield from self.tell(track, tuning, end=track.end, final=seen.final)

    def weigh(self, track: Track, excerpt: Gathered, fresh: Evidence) -> None:
        if not excerpt.supersedes:
            track.settled = track.evidence
        track.provisional = None if excerpt.is_complete else fresh
        if not excerpt.is_complete:
            return
        so_far, now = self.verdict(track.settled), self.verdict(fresh)
        changed = (
            so_far.is_sure
            and now.is_sure
            and now.label != so_far.label
            and not {now.label, so_far.label} & {CARRIER, NOISE}
        )
        if not changed or (track.dissent and self.verdict(track.dissent[0][1]).label != now.label):
            track.settled = sum((doubt for _, doubt in track.dissent), track.settled)
            track.dissent.clear()
        if changed:
            track.dissent.append((track.examined_until, fresh))
        else:
            track.settled += fresh
        track.examined_until = track.end

    def verdict(self, evidence: Evidence) -> Verdict:
        return decide(evidence.probabilities, self.model.card)

    def tell(self, track: Track, tuning: Tuning, end: int, final: bool) -> Iterator[Record]:
        evidence = track.evidence
        if evidence.weight >= 1 and self.is_signal(track, verdict := self.verdict(evidence)):
            track.verdict = verdict
            if track.id is None:
                track.id, track.first_power = next(self.ids), track.seen.power
                self.backdrops += [track] * track.seen.backdrop
        if track.id is not None and track.verdict:  # Once reported, a signal is seen through to its final record.
            finding = Finding(track.verdict, evidence.measured, track.seen.occupied, track.seen.power)
            yield report(finding, Place(track.id, track.start, end - track.start, tuning, final)), track.seen

    def is_signal(self, track: Track, verdict: Verdict) -> bool:
        """The model is the second witness. Where the detector has doubts, as it has of a backdrop, it must be sure."""
        if verdict.likeliest == NOISE:
            return False
        if track.id is not None:
            return True
        if any(backdrop.covers(track) for backdrop in self.backdrops):
            return False
        return track.seen.score >= 0.5 or (verdict.is_sure and not (track.seen.backdrop and verdict.label == CARRIER))
