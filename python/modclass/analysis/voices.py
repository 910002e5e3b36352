"""Joining the words of a voice that has no carrier to fill its pauses.

To the detector each word of SSB may be a burst of its own, or several. Only their labels tell them from packets.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from ..labels import CARRIER
from ..signals import Signal, energy
from .verdicts import SURE

VOICES = ("SSB", "DSB")
LONGEST_PAUSE = 4000
"""In cycles of the bandwidth: a second and a half in a voice channel."""


def edges(signal: Signal) -> tuple[float, float]:
    middle, half = signal.offset_hz or 0, (signal.bandwidth_hz or 0) / 2
    return middle - half, middle + half


@dataclass
class Speech:
    whole: Signal
    loudest: Signal
    """The word that speaks for the rest."""
    open_words: set[int] = field(default_factory=set)

    @property
    def deadline(self) -> float:
        return self.whole.sample_end + LONGEST_PAUSE * (self.whole.sample_rate or 1) / (self.whole.bandwidth_hz or 1)

    def takes(self, word: Signal) -> bool:
        """A lone harmonic looks like a carrier, and a snatch of one like anything."""
        (low, high), (lowest, highest) = edges(word), edges(self.whole)
        in_band = min(high, highest) - max(low, lowest) > min(high - low, highest - lowest) / 2
        is_alike = (
            word.label in (*VOICES, CARRIER) or word.confidence < SURE or energy(word) < energy(self.loudest) / 10
        )
        return word.id in self.open_words or (in_band and is_alike and word.sample_start < self.deadline)

    def add(self, word: Signal) -> None:
        (self.open_words.discard if word.final else self.open_words.add)(word.id)
        if word.id == self.loudest.id or (word.label in VOICES and energy(word) > energy(self.loudest)):
            self.loudest = word
        first = min(self.whole, word, key=lambda each: each.sample_start)
        band = max(self.loudest, self.whole, *[word] * (word.label in VOICES), key=lambda each: each.bandwidth_hz or 0)
        self.whole = replace(
            self.loudest,
            id=self.whole.id,
            final=False,
            sample_count=max(self.whole.sample_end, word.sample_end) - first.sample_start,
            **{name: getattr(first, name) for name in ("sample_start", "time", "radio_time")},
            **{name: getattr(band, name) for name in ("offset_hz", "bandwidth_hz", "center_hz")},
        )


class Voices:
    """Records pass through unchanged until the first tick, since only ticks can end a speech."""

    def __init__(self) -> None:
        self.ticking = False
        self.speeches: list[Speech] = []
        self.others: set[int] = set()

    def hear(self, signal: Signal) -> Signal:
        speech = next((each for each in self.speeches if each.takes(signal) and signal.id not in self.others), None)
        if speech is None and self.ticking and signal.label in VOICES:
            self.speeches.append(speech := Speech(signal, signal))
        (self.others.discard if speech or signal.final else self.others.add)(signal.id)
        if speech is None:
            return signal
        speech.add(signal)
        return speech.whole

    def tick(self, settled: int, is_break: bool) -> Iterator[Signal]:
        """Ends the speeches that no word starting from the sample `settled` could join."""
        self.ticking = True
        ended = [each for each in self.speeches if is_break or (not each.open_words and each.deadline < settled)]
        self.speeches = [each for each in self.speeches if not any(each is other for other in ended)]
        return (replace(each.whole, final=True) for each in ended)
