"""Demodulating the wanted signals of a stream while they are still being classified."""

import math
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from ..common.arrays import Reals, Samples
from ..signals import Signal
from .analogue import audio_index
from .demodulator import Demodulator, Outcome, is_voice, obstacle_of
from .results import Demodulated

AUDIO_SECONDS = 0.1
SYMBOL_SECONDS = 1.0
"""How often a piece is given."""


class Selection:
    """Every wanted digital signal at once, and one voice at a time: the strongest, until it ends."""

    def __init__(self, sample_rate: float, is_wanted: Callable[[Signal], bool]) -> None:
        self.sample_rate, self.is_wanted = sample_rate, is_wanted
        self.running: dict[int, Demodulator] = {}
        self.position = 0
        self.voice_free_from = 0
        self.audio = np.zeros(0, np.float32)
        """What has not been taken. It is silent where there is no voice."""
        self.audio_end = 0

    @property
    def voice(self) -> Demodulator | None:
        return next((each for each in self.running.values() if is_voice(each.signal)), None)

    def push(self, samples: Samples, signals: Iterable[Signal]) -> list[Outcome]:
        """The next samples, and the latest record of each signal that may lie in them. Gives pieces of symbols."""
        first, self.position = self.position, self.position + len(samples)
        wanted = {each.id: each for each in signals if self.is_wanted(each) and not obstacle_of(each)}
        pieces: list[Outcome] = []
        before = dict(self.running)
        for number, demodulator in before.items():
            signal = wanted.get(number)
            if not (demodulator.follows(signal) if signal else demodulator.signal.final):
                pieces += self.finish(demodulator)
            else:
                pieces += self.feed(demodulator, first, samples)
        for signal in sorted(wanted.values(), key=lambda signal: -(signal.power_dbfs or 0)):
            given_until = math.ceil(before[signal.id].position) if signal.id in before else 0
            earliest = max(first, given_until, self.voice_free_from if is_voice(signal) else 0)
            is_on = signal.sample_start < self.position and (not signal.final or signal.sample_end > earliest)
            if is_on and signal.id not in self.running and not (is_voice(signal) and self.voice):
                wait = (AUDIO_SECONDS if is_voice(signal) else SYMBOL_SECONDS) * self.sample_rate
                self.running[signal.id] = Demodulator(signal, earliest, wait)
                pieces += self.feed(self.running[signal.id], first, samples)
        self.fall_silent_until(min(self.voice.position, self.position) if self.voice else self.position)
        return pieces

    def flush(self) -> list[Outcome]:
        pieces = [piece for demodulator in list(self.running.values()) for piece in self.finish(demodulator)]
        self.fall_silent_until(self.position)
        return pieces

    def take_audio(self, most: int) -> Reals:
        taken, self.audio = self.audio[:most], self.audio[most:]
        return taken

    def feed(self, demodulator: Demodulator, first: int, samples: Samples) -> Iterator[Outcome]:
        begin = demodulator.position
        yield from self.sorted_out(demodulator, begin, demodulator.push(first, samples))
        if demodulator.end <= self.position:
            yield from self.finish(demodulator)

    def finish(self, demodulator: Demodulator) -> Iterator[Outcome]:
        del self.running[demodulator.signal.id]
        begin = demodulator.position
        yield from self.sorted_out(demodulator, begin, [demodulator.finish()])
        if is_voice(demodulator.signal):
            self.voice_free_from = math.ceil(demodulator.position)

    def sorted_out(self, demodulator: Demodulator, begin: float, pieces: Iterable[Demodulated]) -> Iterator[Outcome]:
        """Audio joins the stream, from the input sample `begin` on, and symbols are passed on."""
        for piece in pieces:
            if piece.audio is not None:
                self.fall_silent_until(begin)
                self.play(piece.audio)
            elif not piece.failure:
                yield demodulator.signal, piece

    def fall_silent_until(self, place: float) -> None:
        self.play(np.zeros(max(audio_index(place, self.sample_rate) - self.audio_end, 0), np.float32))

    def play(self, audio: Reals) -> None:
        self.audio, self.audio_end = np.concatenate([self.audio, audio]), self.audio_end + len(audio)
