"""Text in a code that leaves many patterns unused, such as start and stop bits, or a constant weight."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

import numpy as np
from pydantic import Field

from ...common.arrays import text_of
from ..chance import binomial_strength
from ..digits import Digits
from ..matches import Match
from .base import Name, SymbolMatcher, require_bits

LEAST_VALID = 0.9
FEWEST_KINDS = 5
MOST_OF_TWO_KINDS = 0.8
"""A line code or an idle pattern is made of two kinds of character, and text is not."""
CONTEXT = 6
"""A character that follows the same few as it did before proves no more."""
FEWEST_CHARACTERS = 16
RANDOM_BITS = 6000
MOST_BITS = 4096


@dataclass(frozen=True, eq=False)
class Characters(SymbolMatcher):
    name: Name
    each: re.Pattern[str]
    """Finds one character after another."""
    valid: re.Pattern[str]
    alignments: Annotated[int, Field(ge=1, le=64)] = 1
    """How many first bits are tried, where nothing marks the start of a character."""

    def check(self, base: int) -> None:
        require_bits(base)

    def split(self, text: str, first: int = 0) -> list[str]:
        return [found[0] for found in self.each.finditer(text, first)]

    def find(self, digits: Digits) -> list[Match]:
        text, matches = digits.text[:MOST_BITS], []
        for first in range(self.alignments):
            characters = self.split(text, first)
            kinds = Counter({kind: count for kind, count in Counter(characters).items() if self.valid.fullmatch(kind)})
            valid, commonest = kinds.total(), sum(count for _, count in kinds.most_common(2))
            is_text = len(kinds) >= FEWEST_KINDS and commonest <= MOST_OF_TWO_KINDS * valid
            if is_text and valid >= max(LEAST_VALID * len(characters), FEWEST_CHARACTERS):
                fresh = {tuple(characters[end - CONTEXT : end]) for end in range(CONTEXT, len(characters) + 1)}
                chance = valid_by_chance(self, round(float(digits.values.mean()), 1), digits.alphabet.oversampling)
                strength = binomial_strength(sum(each[-1] in kinds for each in fresh), len(fresh), chance)
                name = f"{valid} valid {self.name}"
                matches.append(
                    Match(float(digits.times[0]), name, strength - math.log(digits.readings * self.alignments))
                )
        return matches


@lru_cache(maxsize=256)
def valid_by_chance(code: Characters, ones: float, oversampling: int) -> float:
    """The share of the characters in random bits, even or with the signal's own share of ones, and a margin."""
    shares = []
    for bias in (0.5, ones):
        bits = np.random.default_rng(0).random(RANDOM_BITS) < bias
        characters = code.split(text_of(bits.repeat(oversampling).astype(np.int64)))
        shares.append((sum(bool(code.valid.fullmatch(each)) for each in characters) + 1) / (len(characters) + 1))
    return max(shares) + 0.02
