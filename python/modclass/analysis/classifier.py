"""From the detector's detections to named signals."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from .. import modclass_python as native
from ..labels import CARRIER, NOISE
from ..model import Model
from ..signals import Signal, Tuning
from ..systems.loading import Catalogue
from .clocks import CERTAIN
from .emitters import Channel, Emitter, Emitters
from .evidence import Evidence, Excerpt, examine
from .gathering import ENOUGH, Gathered, Gatherer
from .identification import Identifier
from .inquiry import Inquiry
from .reports import Finding, Place, band_of, report
from .schedule import Schedule
from .tracks import Track, reading_of
from .verdicts import Verdict, decide, given

REMEMBERED_BACKDROPS = 16
REMEMBERED_EXCERPTS = 256
MOST_WITHHELD = 1 << 18
STILL_CYCLES = 0.02

Record = tuple[Signal, native.Detection]
"""A signal as it is known so far, and the detection that prompted the report."""


class Unexamined(NamedTuple):
    """Kept for a while, to tell when a modulation changed."""

    detection: int
    end: int
    excerpt: Excerpt


def is_dc(track: Track, verdict: Verdict, rate: float) -> bool:
    """A carrier whose phase never turns is a step in the receiver's DC, too quick for the detector to take out."""
    carrier = reading_of(track.evidence, CARRIER, rate).carrier if verdict.likeliest == CARRIER else None
    return carrier is not None and abs(carrier) * (track.end - track.start) / rate < STILL_CYCLES


class Classifier:
    """Pools the evidence on each transmission and on its emitter, and reports those that are not noise.

    What it reports depends on the order of the detections, and not on how they are batched.
    """

    def __init__(self, model: Model, systems: Catalogue = ()) -> None:
        self.model, self.identifier = model, Identifier(systems)
        self.gatherer, self.schedule, self.emitters = Gatherer(), Schedule(), Emitters()
        self.tracks: dict[int, Track] = {}
        self.backdrops: deque[Track] = deque(maxlen=REMEMBERED_BACKDROPS)
        self.unexamined: deque[Unexamined] = deque(maxlen=REMEMBERED_EXCERPTS)
        self.ids, self.emitter_ids = count(), count()
        self.nothing = Evidence.none(len(model.labels))

    def set_model(self, model: Model) -> None:
        """Open signals keep their ids, and are judged afresh. Emitters are forgotten."""
        self.model, self.nothing, self.emitters = model, Evidence.none(len(model.labels)), Emitters()
        self.schedule.watches.clear()
        for track in self.tracks.values():
            track.settled, track.provisional = self.nothing._replace(specimens=track.evidence.specimens), None
            track.finding = None
            track.dissent.clear()

    def judge(self, detections: Sequence[tuple[native.Detection, Tuning]]) -> Iterator[Record]:
        """Interim and final records."""
        plans = [(each := self.gatherer.add(seen), self.schedule.is_due(seen, each)) for seen, _ in detections]
        evidence = iter(examine(self.model, [each.excerpt for each, is_due in plans if each and is_due]))
        for (seen, tuning), (gathered, is_due) in zip(detections, plans, strict=True):
            track = self.tracks.pop(seen.id, None) or Track(seen, seen.sample_start, self.nothing)
            track.seen, has_news = seen, False
            track.tape.add(seen)
            if gathered and is_due and (fresh := next(evidence)):
                self.weigh(track, gathered, fresh)
                has_news = True
            elif gathered and gathered.is_complete:
                excerpt = gathered.excerpt._replace(iq=gathered.excerpt.iq[-ENOUGH:].copy())
                self.unexamined.append(Unexamined(seen.id, track.end, excerpt))
            if successor := track.successor():
                yield from self.tell(track, tuning, successor.start, final=True, has_news=True)
                track = successor
            if not seen.final:
                self.tracks[seen.id] = track
            yield from self.tell(track, tuning, track.end, seen.final, has_news)

    def weigh(self, track: Track, gathered: Gathered, fresh: Evidence) -> None:
        card = self.model.card
        if not gathered.supersedes:
            track.settled = track.evidence
        track.provisional = None if gathered.is_complete else fresh
        if not gathered.is_complete:
            return
        if track.is_contradicted_by(fresh, card):
            missed = [each for each in self.unexamined if each.detection == track.seen.id]
            missed = [each for each in missed if each.end > track.examined_until]
            for each, earlier in zip(missed, examine(self.model, [each.excerpt for each in missed]), strict=True):
                if earlier:
                    track.weigh(earlier, each.end, card)
        track.weigh(fresh, track.end, card)

    def tell(self, track: Track, tuning: Tuning, end: int, final: bool, has_news: bool) -> Iterator[Record]:
        seen = track.seen
        if has_news or track.id is None:
            self.review(track, tuning.rate)
        if track.finding and (has_news or final or not track.emitter):
            track.emitter = self.emitter_of(track, *track.finding, tuning)
            if final:
                self.emitters.keep(track.emitter)
        if track.withheld:
            seen, track.withheld = seen.after(track.withheld), None
        if track.id is None or not (emitter := track.emitter):  # Once reported, it is seen through to its end.
            track.withheld = None if seen.backdrop or len(seen.iq) > MOST_WITHHELD else seen
            return
        identity, likely, details, modulations = self.identifier.identify(track, emitter, tuning, self.model)
        verdict, reading, (center, width) = emitter.verdict, emitter.reading, emitter.channel
        if modulations and track.finding:
            verdict = given(verdict, modulations)
            reading = reading_of(track.finding[0], verdict.modulation, tuning.rate)
        if reading.sweep:
            offset = center - (tuning.on_air(0) or 0)
            reading = reading._replace(sweep=(offset - width / 2, offset + width / 2))
        pooled_width = width if len(emitter.channels) > 1 else None
        finding = Finding(verdict, (), seen.occupied, seen.power, reading, pooled_width, identity, likely, details)
        yield report(finding, Place(track.id, track.start, end - track.start, tuning, final, emitter.id)), seen

    def review(self, track: Track, rate: float) -> None:
        evidence, card = track.evidence, self.model.card
        if evidence.weight >= 1 and self.is_signal(track, verdict := decide(evidence.probabilities, card), rate):
            track.finding = evidence, verdict
            if track.id is None:
                track.id, track.first_power = next(self.ids), track.seen.power
                self.backdrops += [track] * track.seen.backdrop

    def is_signal(self, track: Track, verdict: Verdict, rate: float) -> bool:
        """The model is the second witness. Where the detector has doubts, as it has of a backdrop, it must be sure."""
        if verdict.likeliest == NOISE:
            return False
        if track.id is not None:
            return True
        if any(backdrop.covers(track) for backdrop in self.backdrops) or is_dc(track, verdict, rate):
            return False
        return track.seen.score >= 0.5 or (verdict.is_sure and not (track.seen.backdrop and verdict.label == CARRIER))

    def emitter_of(self, track: Track, evidence: Evidence, verdict: Verdict, tuning: Tuning) -> Emitter:
        """The known one that it fits best, with its evidence added, or else one of its own."""
        band, rate, tuned = track.seen.occupied, tuning.rate, tuning.on_air(0) or 0
        box = Channel(tuned + band.center * rate, band.width * rate)
        alike = self.emitters.like(box, verdict)
        expected = [each.reading.clock for each in alike if each.reading.clock.evidence >= CERTAIN]
        for known in alike:
            if not reading_of(evidence, known.verdict.modulation, rate, expected).contradicts(known.reading):
                together = known.evidence.joined(evidence)
                shared = decide(together.probabilities, self.model.card)
                reading = reading_of(evidence, shared.modulation, rate, expected)
                offset, width = band_of(band, reading, rate)
                return known.joined(together, shared, Channel(tuned + offset, width), reading, track.start / rate)
        reading = reading_of(evidence, verdict.modulation, rate)
        offset, width = band_of(band, reading, rate)
        own = track.emitter if track.emitter and len(track.emitter.channels) == 1 else None
        number, inquiry = (own.id, own.inquiry) if own else (next(self.emitter_ids), Inquiry())
        evidence = evidence._replace(specimens=())
        channel, starts = Channel(tuned + offset, width), (track.start / rate,)
        return Emitter(number, evidence, verdict, channel, reading, (channel,), (reading,), starts, inquiry)
