"""Words of any content that are each sent several times over."""

import math
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field

from ..chance import binomial_strength
from ..digits import Digits
from ..matches import Match
from .base import Name, SymbolMatcher

LEAST_AGREEMENT = 0.9
OTHER_LAGS = 8


@dataclass(frozen=True, eq=False)
class Repetition(SymbolMatcher):
    name: Name
    bits: Annotated[int, Field(gt=OTHER_LAGS, le=4096)]
    times: Annotated[int, Field(ge=2, le=64)]

    def check(self, base: int) -> None:
        if base & base - 1:
            raise ValueError(f"a symbol with {base} values is not a whole number of bits")

    def find(self, digits: Digits) -> list[Match]:
        width, compared = digits.base.bit_length() - 1, self.bits * (self.times - 1)
        bits = (digits.values[:, None] >> np.arange(width)[::-1] & 1).ravel()
        if len(bits) <= self.bits + compared:
            return []
        so_far = np.cumsum(bits[self.bits :] == bits[: -self.bits])
        agreeing = so_far[compared:] - so_far[:-compared]
        first = int(agreeing.argmax()) + 1
        if (most := int(agreeing.max())) < LEAST_AGREEMENT * compared:
            return []
        # A held tone or a short pattern agrees with itself at other lags too.
        word = bits[first : first + self.bits + compared]
        chance = max(0.5, *(float((word[lag:] == word[:-lag]).mean()) for lag in range(1, OTHER_LAGS + 1)))
        strength = binomial_strength(most, compared, chance) - math.log(digits.readings * len(agreeing))
        return [Match(float(digits.times[first // width]), f"{self.name} sent {self.times} times over", strength)]
