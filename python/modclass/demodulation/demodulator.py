"""Demodulating one classified signal from the samples in which it was found."""

import math
from collections.abc import Iterator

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


def modulation_of(signal: Signal) -> str:
    """Where only its family is sure, the likeliest of that."""
    if signal.label == UNKNOWN and signal.family and len(signal.probabilities) == len(LABELS):
        return max(zip(signal.probabilities * [FAMILY_OF[each] == signal.family for each in LABELS], LABELS, strict=True))[1]
    return OUR_NAMES.get(signal.label, signal.label)


def obstacle_of(signal: Signal) -> str | None:
    """Why it cannot be demodulated."""
    modulation = modulation_of(signal)
    if modulation in DIGITAL:
        return None if 0 < (signal.symbol_rate_hz or 0) <= (signal.sample_rate or 1) else "its symbol rate is not known"
    return None if modulation in CHANNELS else f"there is no demodulator for {modulation}"


class Demodulator:
    """Takes the input as it comes, and gives the signal in overlapping pieces, so that its memory is bounded."""

    def __init__(self, signal: Signal, earliest: int = 0, longest_wait: float = math.inf) -> None:
        """It begins no sooner than the sample `earliest`, and gives a piece every `longest_wait` samples if it can."""
        self.signal, modulation = signal, modulation_of(signal)
        self.receiver = (AudioReceiver if modulation in CHANNELS else SymbolReceiver)(signal, modulation, longest_wait)
        self.start = max(math.floor(signal.sample_start - self.receiver.lead), earliest)
        self.position: float = self.start
        """All before this has been given."""
        self.tuner = Tuner(self.start, self.receiver.center, self.receiver.width)
        self.held: list[Baseband] = []

    @property
    def end(self) -> float:
        return self.signal.sample_end + self.receiver.lead if self.signal.final else math.inf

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
        held = self.held[0]._replace(iq=np.concatenate([each.iq for each in self.held])) if self.held[1:] else self.held[0]
        self.held, self.position = [held.between(end - overlap, held.end)], end
        return self.receiver.receive(held.between(begin - overlap, min(end + overlap, self.end)), begin, end)


def demodulate(iq: ArrayLike, signal: Signal) -> Demodulated:
    """The symbols and bits, or the audio, of a signal that `classify` found in these samples."""
    iq = np.asarray(iq)
    if iq.ndim != 1 or iq.dtype.kind not in "cfiu":
        raise ValueError(f"iq must be numbers with the shape [samples], not {iq.dtype} {list(iq.shape)}")
    if not 0 <= signal.sample_start < len(iq):
        raise ValueError(f"the signal begins at the sample {signal.sample_start}, but iq holds {len(iq)}")
    if obstacle := obstacle_of(signal):
        return Demodulated(failure=obstacle)
    demodulator = Demodulator(signal)
    chunks = range(demodulator.start, int(min(demodulator.end, len(iq))), CHUNK)
    pieces = [piece for first in chunks for piece in demodulator.push(first, iq[first : first + CHUNK])]
    return joined([*pieces, demodulator.finish()])
