"""Known values on the subcarriers of one OFDM symbol."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from pydantic import Field

from ... import modclass_python as native
from ...common.arrays import Indices, Samples, power_of
from ..chance import correlation_strength
from ..lines import fast_size
from ..matches import Match, Timing
from ..notation import ANY, parse_word
from ..reception import Reception
from .base import Name, Positive, SampleMatcher, Word

HOPS = 4
"""Spectra for each symbol, so that one of them lies almost wholly within it."""
CANDIDATES = 96
"""Places that are checked coherently, of those at which neighbouring subcarriers agree best."""
CENTER_ERROR = 0.06
"""How far the middle of a signal may lie from that of its box, over its width."""
MOST_SYMBOLS = 256
LEAST_STRENGTH = 16
FEWEST_VALUES = 16


@dataclass(frozen=True)
class ZadoffChu:
    length: Annotated[int, Field(ge=FEWEST_VALUES, le=4096)]
    roots: dict[Name, int]

    def sequences(self) -> dict[str, Samples]:
        phases = np.pi * np.arange(self.length) * np.arange(1, self.length + 1) / self.length
        return {name: np.exp(-1j * root * phases).astype(np.complex64) for name, root in self.roots.items()}


@dataclass(frozen=True, eq=False)
class Pilots(SampleMatcher):
    spacing_hz: Positive
    words: dict[Name, Word] = field(default_factory=dict)
    """From the lowest subcarrier: 0 is +1, and 1 is -1."""
    zadoff_chu: ZadoffChu | None = None
    stride: Annotated[int, Field(ge=1, le=64)] = 1
    """In subcarriers, from each value to the next."""
    anywhere: bool = False
    """Otherwise they lie in the middle of the band."""
    every_s: tuple[Positive, ...] = ()

    def __post_init__(self) -> None:
        lengths = set(map(len, self.sequences.values()))
        if len(lengths) != 1 or min(lengths) < FEWEST_VALUES:
            raise ValueError(f"give words or zadoff_chu, all of one length of at least {FEWEST_VALUES}")

    @cached_property
    def sequences(self) -> dict[str, Samples]:
        words = {name: parse_word(text) for name, text in self.words.items()}
        signs = {name: np.where(word == ANY, 0, 1 - 2 * word).astype(np.complex64) for name, word in words.items()}
        return signs | (self.zadoff_chu.sequences() if self.zadoff_chu else {})

    @cached_property
    def senses(self) -> list[tuple[str, bool, Samples]]:
        """Each sequence, and its mirror image unless that is one of them."""
        found = [(name, False, sequence) for name, sequence in self.sequences.items()]
        for name, upright in self.sequences.items():
            mirrored = upright[::-1].conj()
            if not any(np.allclose(mirrored, other, atol=1e-3) for other in self.sequences.values()):
                found.append((name, True, mirrored))
        return found

    @property
    def effort(self) -> float:
        return len(self.senses) * (3 if self.anywhere else 1)

    def spectra(self, reception: Reception, span_hz: float) -> tuple[Samples, float]:
        """[spectra, bins] of the band in which they may lie, with two bins to a subcarrier; and the hop in seconds."""
        band, rate = reception.band, reception.rate
        centred = CENTER_ERROR * band.width + (span_hz / 2 + 2 * self.spacing_hz) / rate
        reach = min(max(band.width / 2 * self.anywhere, centred), 0.5)
        iq = reception.iq[: round(MOST_SYMBOLS * rate / self.spacing_hz)]
        iq, ratio = native.select_band(iq, band.center, reach, 1.1 * reach, 2.1 * reach)
        size = fast_size(math.ceil(ratio * rate / self.spacing_hz))
        step = ratio * rate / (size * self.spacing_hz)
        iq = native.interpolate(iq, np.arange(0, len(iq) - 1, step))
        if len(iq) < size:
            return np.zeros((0, 0), np.complex64), 0
        spectra = np.fft.fft(sliding_window_view(iq, size)[:: size // HOPS], 2 * size).astype(np.complex64)
        bins = min(math.ceil(2 * reach * rate / self.spacing_hz), size)
        return np.concatenate([spectra[:, -bins:], spectra[:, :bins]], 1), size // HOPS / size / self.spacing_hz

    def find(self, reception: Reception) -> list[Match]:
        length, lag = len(next(iter(self.sequences.values()))), 2 * self.stride
        spectra, hop = self.spectra(reception, length * self.stride * self.spacing_hz)
        if (places := spectra.shape[1] - lag * (length - 1)) <= 0:
            return []
        # An error of timing turns every pair of neighbours alike.
        steps = spectra[:, lag:] * spectra[:, :-lag].conj()
        steps = np.fft.fft(steps / (np.abs(steps) + 1e-30), fast_size(steps.shape[1]))
        matches = []
        for name, is_inverted, sequence in self.senses:
            pattern = np.zeros(steps.shape[1], np.complex64)
            pattern[: lag * (length - 1) : lag] = sequence[1:] * sequence[:-1].conj()
            agreement = np.abs(np.fft.ifft(steps * np.fft.fft(pattern).conj())[:, :places]).ravel()
            best = np.argpartition(-agreement, min(CANDIDATES, len(agreement) - 1))[:CANDIDATES]
            rows, firsts = np.divmod(best, places)
            values = spectra[rows[:, None], firsts[:, None] + lag * np.arange(length)]
            for row, strength in strongest_rows(rows, values, sequence).items():
                strength -= math.log(2 * len(self.sequences) * length * places)
                timing = Timing(self.every_s, 3 * hop, strength - math.log(6), True) if self.every_s else None
                time = reception.start + row * hop
                matches.append(Match(time, name, strength - math.log(len(spectra)), timing, is_inverted))
        return matches


def strongest_rows(rows: Indices, values: Samples, sequence: Samples) -> dict[int, float]:
    """The strength of the sequence in each spectrum that shows it, at the best delay."""
    known = np.count_nonzero(sequence)
    values = values * sequence.conj()
    peaks = np.square(np.abs(np.fft.fft(values, fast_size(3 * len(sequence)))).max(1))
    shares = peaks / (known * power_of(values).sum(1) + 1e-30)
    strengths = {int(rows[index]): correlation_strength(float(shares[index]), known) for index in shares.argsort()}
    return {row: strength for row, strength in strengths.items() if strength > LEAST_STRENGTH}
