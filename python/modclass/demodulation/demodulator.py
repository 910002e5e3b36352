"""Demodulating one classified signal from the samples in which it was found."""

import math
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np
from numpy.typing import ArrayLike

from ..common.arrays import Samples
from ..labels import FAMILY_OF, LABELS, OUR_NAMES, UNKNOWN
from ..signals import Signal
from .analogue import CHANNELS, AudioReceiver
from .digital import SymbolReceiver
from .excerpts import DIGITAL
from .results import Demodulated, joined
from .tuner import Baseband, Tuner

CHUNK = 1 << 18
LEAD_SYMBOLS = 12
"""The detector's box may lack this much of each end."""

Outcome = tuple[Signal, Demodulated]


def modulation_of(signal: Signal) -> str:
    """Where only its family is sure, the likeliest of that."""
    if signal.label == UNKNOWN and signal.family and len(signal.probabilities) == len(LABELS):
        in_family = [FAMILY_OF[label] == signal.family for label in LABELS]
        return LABELS[int((signal.probabilities * in_family).argmax())]
    return OUR_NAMES.get(signal.label, signal.label)


def is_voice(signal: Signal) -> bool:
    return modulation_of(signal) in CHANNELS


def obstacle_of(signal: Signal) -> str | None:
    """Why it cannot be demodulated."""
    modulation = modulation_of(signal)
    if modulation in DIGITAL:
        return None if 0 < (signal.symbol_rate_hz or 0) <= (signal.sample_rate or 1) else "its symbol rate is not known"
    return None if modulation in CHANNELS else f"there is no demodulator for {modulation}"


def lead_of(signal: Signal) -> int:
    return math.ceil(LEAD_SYMBOLS * (signal.sample_rate or 1) / (signal.symbol_rate_hz or math.inf))


class Demodulator:
    """Takes the input as it comes, and gives the signal in overlapping pieces, so that its memory is bounded."""

    def __init__(self, signal: Signal, earliest: int = 0, longest_wait: float = math.inf) -> None:
        """It begins no sooner than the sample `earliest`, and gives a piece every `longest_wait` samples if it can."""
        self.signal, modulation = signal, modulation_of(signal)
        self.receiver = (AudioReceiver if is_voice(signal) else SymbolReceiver)(signal, modulation, longest_wait)
        self.start = max(signal.sample_start - lead_of(signal), earliest)
        self.position: float = self.start
        """All before this has been given."""
        self.tuner = Tuner(self.start, self.receiver.center, self.receiver.width)
        self.held: list[Baseband] = []

    @property
    def end(self) -> float:
        return self.signal.sample_end + lead_of(self.signal) if self.signal.final else math.inf

    def follows(self, signal: Signal) -> bool:
        """Takes a later record of the signal, unless that calls for another receiver or a wider tuner."""
        hertz, tuner = signal.sample_rate or 1, self.tuner
        reach = abs((signal.offset_hz or 0) / hertz - tuner.center) + (signal.bandwidth_hz or 0) / hertz / 2
        fits = tuner.decimation == 1 or reach < self.receiver.width / 2
        if obstacle_of(signal) or modulation_of(signal) != self.receiver.modulation or not fits:
            return False
        self.signal = signal
        self.receiver.update(signal)
        return True

    def push(self, first: int, samples: Samples) -> Iterator[Demodulated]:
        """The input from the sample `first` on. What lies outside the signal is passed over."""
        wanted = samples[max(self.start - first, 0) : int(min(max(self.end - first, 0), len(samples)))]
        self.held.append(self.tuner.push(wanted))
        piece, overlap = self.receiver.piece, self.receiver.overlap
        while self.position + piece + overlap <= min(self.tuner.position, self.end):
            yield self.piece_until(self.position + piece)

    def finish(self) -> Demodulated:
        self.held.append(self.tuner.flush())
        return self.piece_until(max(min(self.tuner.position, self.end), self.position))

    def piece_until(self, end: float) -> Demodulated:
        overlap, begin = self.receiver.overlap, self.position
        held = self.held[0]._replace(iq=np.concatenate([each.iq for each in self.held]))
        self.held, self.position = [held.between(end - overlap, held.end)], end
        return self.receiver.receive(held.between(begin - overlap, min(end + overlap, self.end)), begin, end)


def demodulate_all(chunks: Iterable[Samples], signals: Iterable[Signal], first: int = 0) -> Iterator[Outcome]:
    """In one pass over a capture segment that begins at the sample `first`. Each is given once it has ended."""
    waiting = deque(sorted(signals, key=lambda signal: signal.sample_start - lead_of(signal)))
    running: dict[Demodulator, list[Demodulated]] = {}
    position = first
    for chunk in chain(chunks, [None]):
        end = math.inf if chunk is None else position + len(chunk)
        while waiting and waiting[0].sample_start - lead_of(waiting[0]) < end:
            if obstacle := obstacle_of(signal := waiting.popleft()):
                yield signal, Demodulated(failure=obstacle)
            else:
                running[Demodulator(signal, first)] = []
        for demodulator, pieces in list(running.items()):
            if chunk is not None:
                pieces += demodulator.push(position, chunk)
            if demodulator.end <= end:
                yield demodulator.signal, joined([*running.pop(demodulator), demodulator.finish()])
        position += 0 if chunk is None else len(chunk)


def demodulate(iq: ArrayLike, signal: Signal) -> Demodulated:
    """The symbols and bits, or the audio, of a signal that `classify` found in these samples."""
    iq = np.asarray(iq)
    if iq.ndim != 1 or iq.dtype.kind not in "cfiu":
        raise ValueError(f"iq must be numbers with the shape [samples], not {iq.dtype} {list(iq.shape)}")
    if not 0 <= signal.sample_start < len(iq):
        raise ValueError(f"the signal begins at the sample {signal.sample_start}, but iq holds {len(iq)}")
    start, end = max(signal.sample_start - lead_of(signal), 0), min(signal.sample_end + lead_of(signal), len(iq))
    chunks = (iq[first : min(first + CHUNK, end)] for first in range(start, end, CHUNK))
    ((_, result),) = demodulate_all(chunks, [signal], start)
    return result
