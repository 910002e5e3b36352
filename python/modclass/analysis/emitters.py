"""Transmissions of like kind on one channel, and what they have shown together."""

import math
from bisect import bisect_left, insort
from dataclasses import dataclass, field
from operator import attrgetter
from statistics import median_high
from typing import NamedTuple

from ..common.arrays import Reals
from .evidence import Evidence
from .inquiry import Inquiry
from .measurements import Reading, are_read_alike, pooled, span_of
from .verdicts import Verdict

MOST_EMITTERS = 4096
MOST_ON_A_CHANNEL = 16
REMEMBERED = 15
"""The readings and the widths of this many transmissions are pooled."""
MOST_WEIGHT = 1 << 17
"""Older evidence fades once this many samples have been examined."""
ALIKE = 0.25
"""The least cosine between the probabilities of an emitter and of a transmission that is certain by itself."""
POSSIBLE = 0.02
"""The least probability that a transmission must give the label of an emitter that is sure."""
SAME_CHANNEL = 0.35
"""How far apart the middles may lie, over the greater width."""
WIDTH_RATIOS = {"CW": 100, "OOK": 100, "AM": 30, "FM": 8, "DSB": 4, "SSB": 3, "CHIRP": 1.8}
"""The box of these follows the message and the noise, and may hold only the carrier."""
WIDTH_RATIO = 1.6


def may_be(own: Reals, shared: Reals) -> bool:
    """By their probabilities. The less sure a transmission is, the less it need agree with its emitter."""
    cosine = float(own.dot(shared)) / math.sqrt(float(own.dot(own)) * float(shared.dot(shared)))
    return cosine >= ALIKE * float(own.max()) ** 2


class Channel(NamedTuple):
    """In hertz: on the air where the tuning is known, so that an emitter outlasts a retune."""

    center: float
    width: float

    def matches(self, other: "Channel", modulation: str | None) -> bool:
        narrow, wide = (self.width, other.width) if self.width < other.width else (other.width, self.width)
        reach = 0.6 if modulation == "CHIRP" else SAME_CHANNEL  # A piece of a sweep lies to one side.
        is_as_wide = wide <= narrow * WIDTH_RATIOS.get(modulation or "", WIDTH_RATIO)
        return is_as_wide and abs(self.center - other.center) <= reach * wide


@dataclass(eq=False)
class Emitter:
    """What one transmission, or several together, have shown."""

    id: int
    evidence: Evidence
    verdict: Verdict
    channel: Channel
    reading: Reading
    channels: tuple[Channel, ...]
    """One for each transmission."""
    readings: tuple[Reading, ...]
    """One for each that was read as the verdict's modulation, or as one that is read alike."""
    starts: tuple[float, ...]
    """Of each transmission, in seconds."""
    inquiry: Inquiry = field(default_factory=Inquiry)
    heard: int = 0
    """When it last was, in transmissions of any emitter."""

    def joined(
        self, evidence: Evidence, verdict: Verdict, channel: Channel, reading: Reading, start: float
    ) -> "Emitter":
        """With one more transmission. The evidence and the verdict are those of all together."""
        earlier = self.readings if are_read_alike(verdict.modulation, self.verdict.modulation) else ()
        channels, readings = (*self.channels, channel)[-REMEMBERED:], (*earlier, reading)[-REMEMBERED:]
        if verdict.modulation == "CHIRP":
            low, high = span_of([(center - width / 2, center + width / 2) for center, width in channels])
            channel = Channel((low + high) / 2, high - low)
        else:
            channel = Channel((self.channel.center + channel.center) / 2, median_high(each.width for each in channels))
        together = pooled(readings)._replace(carrier=reading.carrier)
        evidence = Evidence(evidence.logits, evidence.probabilities, min(evidence.weight, MOST_WEIGHT))
        starts = (*self.starts, start)[-REMEMBERED:]
        return Emitter(self.id, evidence, verdict, channel, together, channels, readings, starts, self.inquiry)


class Emitters:
    """Kept in order of frequency, so that a search meets only those nearby. The longest silent are forgotten."""

    by_center = attrgetter("channel.center")

    def __init__(self) -> None:
        self.by_id: dict[int, Emitter] = {}
        """The longest silent comes first."""
        self.in_band: list[Emitter] = []
        self.heard = 0

    def nearest(self, channel: Channel) -> list[Emitter]:
        index = bisect_left(self.in_band, channel.center, key=self.by_center)
        return self.in_band[max(index - MOST_ON_A_CHANNEL, 0) : index + MOST_ON_A_CHANNEL]

    def like(self, channel: Channel, verdict: Verdict) -> list[Emitter]:
        """Those that a transmission may belong to, the likeliest first. One that is often heard is likelier."""
        own = verdict.probabilities
        possible = {label for label, each in zip(verdict.card.labels, own.tolist(), strict=True) if each > POSSIBLE}
        found = [
            each
            for each in self.nearest(channel)
            if (each.verdict.likeliest in possible or not each.verdict.is_sure)
            and channel.matches(each.channel, each.verdict.modulation)
            and may_be(own, each.verdict.probabilities)
        ]
        return sorted(found, key=lambda each: -own.dot(each.verdict.probabilities) * math.sqrt(len(each.channels)))

    def keep(self, emitter: Emitter) -> None:
        """It takes the place of the one with its id."""
        if known := self.by_id.get(emitter.id):
            self.forget(known)
        else:
            self.make_room(emitter.channel)
        self.heard = emitter.heard = self.heard + 1
        self.by_id[emitter.id] = emitter
        insort(self.in_band, emitter, key=self.by_center)

    def make_room(self, channel: Channel) -> None:
        center, width = channel
        sharing = [each for each in self.nearest(channel) if abs(each.channel.center - center) < width / 4]
        if len(sharing) >= MOST_ON_A_CHANNEL:
            self.forget(min(sharing, key=attrgetter("heard")))
        elif len(self.by_id) >= MOST_EMITTERS:
            self.forget(next(iter(self.by_id.values())))

    def forget(self, emitter: Emitter) -> None:
        del self.by_id[emitter.id]
        first = bisect_left(self.in_band, emitter.channel.center, key=self.by_center)
        del self.in_band[self.in_band.index(emitter, first)]
