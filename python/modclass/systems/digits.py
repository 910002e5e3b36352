"""Symbols decided as the digits in which an entry writes its words, in both spectral senses."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..common.arrays import Indices, text_of
from ..demodulation.excerpts import soft_symbols
from ..demodulation.symbols import Times
from ..labels import TONES
from .keying import hand_keyed, strobed
from .reception import Reception

FINEST_CLOCK = 0.4
"""In symbols for each sample. Pulses that are shorter leave no clock to recover."""


class Alphabet(NamedTuple):
    """How symbols become digits."""

    modulation: str
    tones: tuple[int, ...] = ()
    """FSK: the digit of each tone, from the lowest."""
    steps_deg: tuple[float, ...] = ()
    """PSK: the change of phase that sends each digit."""
    oversampling: int = 1
    """Digits for each symbol."""

    @property
    def base(self) -> int:
        return len(self.steps_deg) or (max(self.tones) + 1 if self.tones else TONES.get(self.modulation, 2))


@dataclass(eq=False)
class Digits:
    values: Indices
    times: Times
    rate: float
    alphabet: Alphabet
    is_inverted: bool = False
    readings: int = 1
    """In how many ways the same samples were read. Each is another chance of a false match."""

    @cached_property
    def base(self) -> int:
        return self.alphabet.base

    @cached_property
    def text(self) -> str:
        return text_of(self.values)

    @cached_property
    def pairs(self) -> Indices:
        return pairs_in(self.values[:-1], self.values[1:], self.base)


def pairs_in(firsts: Indices, seconds: Indices, base: int) -> Indices:
    """How often each digit is followed by each."""
    return np.bincount(firsts * base + seconds, minlength=base**2).reshape(base, base)


def decided(soft: NDArray[np.complex64], alphabet: Alphabet) -> list[Indices]:
    """As they came, and then as they would be with the spectrum inverted."""
    if alphabet.steps_deg:  # Differences need no phase reference, and survive a slipped cycle.
        nearest = np.exp(-1j * np.radians(alphabet.steps_deg)).astype(np.complex64)
        steps = np.append(soft[0], soft[1:] * soft[:-1].conj())
        return [np.outer(each, nearest).real.argmax(1) for each in (steps, steps.conj())]
    if alphabet.modulation == "OQPSK":  # Either rail may be upside down, which inverts every change.
        changes = np.diff(np.ascontiguousarray(soft).view(np.float32) > 0, prepend=False).astype(np.int64)
        return [changes, 1 - changes]
    if alphabet.modulation == "OOK":
        return [(soft > 0).astype(np.int64)]
    count = TONES[alphabet.modulation]
    tones = np.floor((soft + count) / 2).astype(np.int64).clip(0, count - 1)
    digits = np.array(alphabet.tones or range(count))
    return [digits[tones], digits[::-1][tones]]


def read_digits(
    reception: Reception, alphabet: Alphabet, rate_hz: float | None, deviation_hz: float | None
) -> list[Digits]:
    """Each way in which the samples may be read. Without a rate, they are keyed by hand."""
    iq, band, sample_rate = reception.iq, reception.band, reception.rate
    rate = (rate_hz or 0) * alphabet.oversampling / sample_rate
    if not rate:
        readings = hand_keyed(iq, band)
    elif alphabet.modulation == "OOK" and rate > FINEST_CLOCK:
        readings = strobed(iq, band, rate)
    else:
        deviation = deviation_hz and deviation_hz / sample_rate
        symbols = soft_symbols(iq, band, alphabet.modulation, rate, reception.carrier, deviation)
        readings = [symbols] if symbols else []
    found = []
    for soft, instants, _ in readings:
        senses = decided(soft, alphabet)
        each = 2 if alphabet.modulation == "OQPSK" else 1
        times, ways = reception.start + instants.repeat(each) / sample_rate, len(readings) * len(senses)
        for sense, values in enumerate(senses):
            found.append(Digits(values, times, each * rate * sample_rate, alphabet, bool(sense), ways))
    return found
