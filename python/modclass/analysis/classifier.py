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
from .credibility import is_credible
from .evidence import Evidence, Excerpt, examine
from .reports import Finding, Place, report
from .verdicts import Verdict, decide
from .voices import Voices

DISSENT_TO_SPLIT = 2
"""This many detections in a row, each sure of another modulation, begin a new signal."""
REMEMBERED_BACKDROPS = 16

Record = tuple[Signal, native.Detection]
"""A signal as it is known so far, and the detection that prompted the report."""


@dataclass
class Track:
    """One of the detector's transmissions, from `start` on."""

    seen: native.Detection
    start: int
    evidence: Evidence
    id: int | None = None
    """Given when it is first reported."""
    dissent: list[tuple[int, Evidence]] = field(default_factory=list)

    @property
    def end(self) -> int:
        return self.seen.sample_start + self.seen.sample_count

    def covers(self, other: "Track") -> bool:
        band, inner = self.seen.occupied, other.seen.occupied
        meanwhile = self.start < other.end and other.start < self.end
        return meanwhile and abs(inner.center - band.center) < band.width / 2


class Classifier:
    """Pools the evidence on each transmission, and decides which are worth reporting.

    What it reports depends on the order of the detections, and not on how they are batched.
    """

    def __init__(self, model: Model) -> None:
        self.model = model
        self.tracks: dict[int, Track] = {}
        self.backdrops: deque[Track] = deque(maxlen=REMEMBERED_BACKDROPS)
        self.voices = Voices()
        self.ids = count()

    def set_model(self, model: Model) -> None:
        """Open signals keep their ids, and are judged afresh."""
        self.model = model
        for track in self.tracks.values():
            track.evidence = Evidence(np.zeros(len(model.labels), np.float32), 1e-9, track.evidence.measured)
            track.dissent.clear()

    def judge(self, detections: Sequence[tuple[native.Detection, Tuning]]) -> Iterator[Record]:
        """Interim and final records."""
        evidence = examine(self.model, [Excerpt.of(seen) for seen, _ in detections])
        for (seen, tuning), fresh in zip(detections, evidence, strict=True):
            if seen.id == native.TICK:
                signals = self.voices.tick(seen.sample_start, seen.final)
            else:
                signals = map(self.voices.hear, self.follow(seen, fresh, tuning))
            for signal in signals:
                yield signal, seen

    def follow(self, seen: native.Detection, fresh: Evidence | None, tuning: Tuning) -> Iterator[Signal]:
        track = self.tracks.pop(seen.id, None)
        if track is None:
            if fresh is None:
                return
            track = Track(seen, seen.sample_start, fresh)
        elif fresh is not None:
            self.weigh(track, seen, fresh)
        if len(track.dissent) >= DISSENT_TO_SPLIT:
            (change, evidence), *others = track.dissent
            yield from self.tell(track, tuning, end=change, final=True)
            track = Track(seen, change, sum((more for _, more in others), evidence))
        track.seen = seen
        if not seen.final:
            self.tracks[seen.id] = track
        yield from self.tell(track, tuning, end=track.end, final=seen.final)

    def weigh(self, track: Track, seen: native.Detection, fresh: Evidence) -> None:
        so_far, now = self.verdict(track.evidence), self.verdict(fresh)
        changed = (
            so_far.is_sure
            and now.is_sure
            and now.label != so_far.label
            and not {now.label, so_far.label} & {CARRIER, NOISE}
        )
        if not changed or (track.dissent and self.verdict(track.dissent[0][1]).label != now.label):
            track.evidence = sum((doubt for _, doubt in track.dissent), track.evidence)
            track.dissent.clear()
        if changed:
            track.dissent.append((track.end, fresh))
        else:
            track.evidence += fresh

    def verdict(self, evidence: Evidence) -> Verdict:
        return decide(evidence.probabilities, self.model.card)

    def tell(self, track: Track, tuning: Tuning, end: int, final: bool) -> Iterator[Signal]:
        verdict = self.verdict(track.evidence)
        is_signal = self.is_signal(track, verdict)
        if is_signal and track.seen.backdrop and not any(track is known for known in self.backdrops):
            self.backdrops.append(track)
        if is_signal and track.id is None:
            track.id = next(self.ids)
        if track.id is not None:  # Once reported, a signal is seen through to its final record.
            finding = Finding(verdict, track.evidence.measured, track.seen.occupied, track.seen.power)
            yield report(finding, Place(track.id, track.start, end - track.start, tuning, final))

    def is_signal(self, track: Track, verdict: Verdict) -> bool:
        on_backdrop = any(backdrop.covers(track) for backdrop in self.backdrops if backdrop is not track)
        return is_credible(verdict, track.evidence, track.seen, on_backdrop)
