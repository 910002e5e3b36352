"""Looking closer at a signal that has its label: its details, and the system that it belongs to."""

from typing import NamedTuple

import numpy as np

from ..labels import FAMILY_OF
from ..model import Model
from ..signals import Details, Tuning
from ..systems.candidates import Parameters, candidates, likely
from ..systems.loading import Catalogue
from ..systems.reception import Reception
from ..systems.search import Identity, effort_of
from .budget import Budget
from .clocks import CERTAIN
from .details import details_of
from .details.inside import carried_details
from .details.keying import burst_period
from .emitters import POSSIBLE, Emitter
from .tracks import Track
from .verdicts import Verdict

CARRYING = ("FM", "AM")
CLOSE_SECOND = 0.2
DETAILS_EFFORT = 0.5
DOUBTING = 4
"""One search in so many tries systems of other rates too, since fading or a pattern can give a wrong one."""


class Identified(NamedTuple):
    identity: Identity | None
    likely_systems: list[str]
    details: Details
    modulations: frozenset[str] | None
    """Those that it can have, where a closer look has ruled out the model's."""


def may_be_afsk(verdict: Verdict) -> bool:
    """Audio tones swing a carrier much as FSK does, and only a look inside tells which it is."""
    return verdict.family == "fsk" and verdict.share_of("fm") > CLOSE_SECOND


def parameters_of(emitter: Emitter, tuning: Tuning) -> Parameters:
    verdict, reading, (center, width) = emitter.verdict, emitter.reading, emitter.channel
    card, spacing = verdict.card, emitter.inquiry.details.get("subcarrier_spacing_hz")
    possible = (card.modulation_of(card.labels[index]) for index in np.flatnonzero(verdict.probabilities > POSSIBLE))
    return Parameters(
        verdict.modulation,
        frozenset(possible if verdict.family else FAMILY_OF),  # A model that is at a loss rules nothing out.
        width,
        None if tuning.center_hz is None else center,
        reading.symbol_rate,
        reading.clock.evidence >= CERTAIN and verdict.confidence > 0.5,
        reading.deviation,
        float(spacing) if spacing else None,
    )


def reception_of(track: Track, emitter: Emitter, tuning: Tuning) -> Reception:
    seen, carrier = track.tape.last, emitter.reading.carrier
    assert seen
    if carrier is not None:
        carrier = (carrier / tuning.rate - seen.shift) * seen.decimation
        carrier = carrier if abs(carrier - seen.iq_band.center) <= seen.iq_band.width / 2 else None
    rate, start = tuning.rate / seen.decimation, track.tape.start / tuning.rate
    return Reception(track.tape.take(), seen.iq_band, rate, start, carrier, seen.shift * tuning.rate)


def lacks_own_details(track: Track, emitter: Emitter) -> bool:
    """Each over on a voice channel may have a tone of its own."""
    return emitter.verdict.modulation == "FM" and track.tape.runs == 1


class Identifier:
    def __init__(self, systems: Catalogue) -> None:
        self.systems, self.budget = systems, Budget()

    def identify(self, track: Track, emitter: Emitter, tuning: Tuning, model: Model) -> Identified:
        """Without a sample rate, no entry can be told from another."""
        inquiry, tape = emitter.inquiry, track.tape
        inquiry.search.identity = inquiry.search.identity or track.identity
        if inquiry.modulation != emitter.verdict.modulation:
            inquiry.modulation, inquiry.details = emitter.verdict.modulation, {}
        if inquiry.modulation not in CARRYING and not may_be_afsk(emitter.verdict):
            track.details = {}
        if tape.is_due(track.seen.final):
            self.budget.advance(track.end, tuning.rate)
            if tape.is_wanted is None:
                tape.is_wanted = inquiry.wants(tape.start / tuning.rate) or lacks_own_details(track, emitter)
            if not tape.is_wanted:
                tape.skip()
            elif self.budget.allows(inquiry.search.count):
                self.examine(track, emitter, tuning, model)
        track.identity = inquiry.search.identity
        names = [] if track.identity or not tuning.sample_rate else likely(self.systems, parameters_of(emitter, tuning))
        details = track.details | burst_period(emitter.starts)
        if track.identity and inquiry.modulation not in track.identity.modulations:
            return Identified(track.identity, names, details, track.identity.modulations)
        if track.details and inquiry.modulation not in CARRYING and not track.identity:
            return Identified(None, names, details, frozenset({"FM"}))
        return Identified(track.identity, names, inquiry.details | details, None)

    def examine(self, track: Track, emitter: Emitter, tuning: Tuning, model: Model) -> None:
        inquiry, modulation = emitter.inquiry, emitter.verdict.modulation
        reception = reception_of(track, emitter, tuning)
        if modulation in CARRYING:
            track.details = carried_details(reception, modulation, model, track.details) if tuning.sample_rate else {}
        elif tuning.sample_rate and may_be_afsk(emitter.verdict):
            inside = carried_details(reception, "FM", model, track.details)
            track.details = inside if "subcarrier_tone_spacing_hz" in inside else {}
        elif modulation:
            inquiry.details = inquiry.details or details_of(reception, modulation, emitter.reading)
        measured = parameters_of(emitter, tuning)
        doubts_rate = self.budget.is_ample and inquiry.search.count % DOUBTING == 0
        trusted = measured._replace(is_rate_certain=False) if doubts_rate else measured
        sought = candidates(self.systems, trusted) if tuning.sample_rate and not track.tape.is_confirmed else []
        self.budget.spend(len(reception.iq), DETAILS_EFFORT + effort_of(sought))
        track.tape.is_confirmed |= inquiry.search.run(reception, measured, sought)
