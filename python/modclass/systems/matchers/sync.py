"""Known words among the symbols, which may come at a known spacing."""

import math
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from ...common.arrays import Indices
from ..chance import binomial_strength
from ..digits import Digits, pairs_in
from ..matches import MOST_MATCHES, Match, Timing
from ..notation import ANY, parse_word, steps_of
from .base import Name, Positive, SymbolMatcher, Word
from .places import after_preamble, agreements

MOST_ERRORS = 1 / 4
LEAST_CHANGES = 0.7
LEAST_STRENGTH = 6.9
"""At one place: a chance of 1 in 1000."""
SLACK = 1.5
"""In symbols."""
LONG_WORD_BITS = 30
"""With so many, a word counts after any number of periods."""
PARTIAL_FROM = 64
"""A word that spans so many symbols counts even where an end of it was not received."""
NOT_RECEIVED = -2
MOST_FITS = 400


@cache
def sent(text: str, base: int, differential: bool, stride: int) -> Indices:
    word = steps_of(parse_word(text, base), base) if differential else parse_word(text, base)
    spaced = np.full(len(word) * stride, ANY)
    spaced[::stride] = word
    return spaced


def chance_of_a_digit(digits: Digits, word: Indices) -> float:
    """That one fits by chance. The stream's own habits count, such as idling on a tone or changing only slowly."""
    follows = (word[:-1] != ANY) & (word[1:] != ANY)
    firsts, seconds = word[:-1][follows], word[1:][follows]
    pairs = (digits.pairs - pairs_in(firsts, seconds, digits.base)).clip(0) + 1  # The word itself is no habit.
    alone = pairs.sum(1)[word[word != ANY]].mean() / pairs.sum()
    given = np.log(pairs / pairs.sum(1, keepdims=True))[firsts, seconds]
    in_turn = math.exp(given.mean()) if len(given) else 0
    return math.ceil(100 * max(1 / digits.base, alone, in_turn) - 0.5) / 100


@lru_cache(maxsize=4096)
def fewest_agreements(known: int, chance: float, strength: float) -> int:
    counts = range(math.ceil((1 - MOST_ERRORS) * known), known + 1)
    return next((count for count in counts if binomial_strength(count, known, chance) >= strength), known + 1)


class Fit(NamedTuple):
    place: int
    right: int
    compared: int


def whole_fits(digits: Digits, word: Indices, allowed: NDArray[np.bool_], strength: float) -> list[Fit]:
    right, known = agreements(digits.values, word), np.count_nonzero(word != ANY)
    places = ((right >= fewest_agreements(known, 1 / digits.base, strength)) & allowed[: len(right)]).nonzero()[0]
    if not len(places):
        return []
    # A slower signal may fit a word's long runs, but lacks its changes.
    changes = np.append(0, np.cumsum(digits.values[1:] != digits.values[:-1]))
    least = LEAST_CHANGES * np.count_nonzero(steps_of(word, digits.base) > 0)
    places = places[changes[places + len(word) - 1] - changes[places] >= least]
    return [Fit(place, int(right[place]), known) for place in places[:MOST_FITS].tolist()]


def partial_fits(digits: Digits, word: Indices) -> list[Fit]:
    """Also where up to half of it lies before the first digit or after the last."""
    margin, is_known = len(word) // 2, word != ANY
    right = agreements(np.pad(digits.values, margin, constant_values=NOT_RECEIVED), word)
    known_before, places = np.append(0, is_known.cumsum()), np.arange(len(right)) - margin
    ends = np.minimum(len(digits.values) - places, len(word))
    compared = known_before[ends] - known_before[np.maximum(-places, 0)]
    is_fit = (right >= (1 - MOST_ERRORS) * compared) & (2 * compared >= known_before[-1])
    return [Fit(int(places[at]), int(right[at]), int(compared[at])) for at in is_fit.nonzero()[0][:MOST_FITS]]


@dataclass(frozen=True, eq=False)
class Sync(SymbolMatcher):
    words: Annotated[dict[Name, Word], Field(min_length=1)]
    every_symbols: tuple[Positive, ...] = ()
    preamble: Word = ""
    differential: bool = False
    """The digits that are received are the steps between those that are written."""
    stride: Annotated[int, Field(ge=1, le=16)] = 1
    """Each digit that is written lasts this many symbols."""

    def as_sent(self, base: int) -> dict[str, Indices]:
        return {name: sent(text, base, self.differential, self.stride) for name, text in self.words.items()}

    def check(self, base: int) -> None:
        parse_word(self.preamble, base)
        for name, word in self.as_sent(base).items():
            if np.count_nonzero(word != ANY) * math.log2(base) < 12:
                raise ValueError(f"{name} holds fewer than 12 bits")

    def find(self, digits: Digits) -> list[Match]:
        allowed = after_preamble(digits.values, parse_word(self.preamble, digits.base))
        if not allowed.any():
            return []
        words = self.as_sent(digits.base).items()
        return [match for name, word in words for match in self.find_word(digits, name, word, allowed)]

    def find_word(self, digits: Digits, name: str, word: Indices, allowed: NDArray[np.bool_]) -> list[Match]:
        variants = math.log(digits.readings * len(self.words))
        is_long = len(word) >= PARTIAL_FROM and not self.preamble
        fits = partial_fits(digits, word) if is_long else whole_fits(digits, word, allowed, LEAST_STRENGTH + variants)
        if not fits:
            return []
        chance, count, matches = chance_of_a_digit(digits, word), len(digits.values), []
        tried = max(np.count_nonzero(allowed[: max(count - len(word) + 1, 0)]), 1)
        due = count / min(self.every_symbols, default=math.inf) + 1
        for place, right, compared in sorted(fits, key=lambda fit: -fit.right)[:MOST_MATCHES]:
            if (strength := binomial_strength(right, compared, chance) - variants) < LEAST_STRENGTH:
                continue
            # An idle pattern may hold the word far more often than a frame does, and then its timing means little.
            strays = sum(other.right >= right for other in fits) - due
            timing = self.timing(digits, min(strength, math.log(count / strays)) if strays > 2 else strength, compared)
            cut = max(-place, 0) + max(place + len(word) - count, 0)
            choices = 2 * cut * (cut + 1) or tried  # A little is cut off more often than much.
            time = float(digits.times[max(place, 0)]) + min(place, 0) / (digits.rate or math.inf)
            matches.append(Match(time, name, strength - math.log(choices), timing, digits.is_inverted))
        return matches

    def timing(self, digits: Digits, strength: float, known: int) -> Timing | None:
        if not (self.every_symbols and digits.rate):
            return None
        periods = [symbols / digits.rate for symbols in self.every_symbols]
        is_long = known * math.log2(digits.base) >= LONG_WORD_BITS
        return Timing(periods, SLACK / digits.rate, strength - math.log(2 * SLACK), is_long)
