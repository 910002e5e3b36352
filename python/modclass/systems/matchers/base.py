"""What the matchers have in common."""

from abc import ABC, abstractmethod
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from ..digits import Digits
from ..matches import Match
from ..reception import Reception

Positive = Annotated[float, Field(gt=0, lt=1e12)]
Name = Annotated[str, Field(min_length=1, max_length=160, pattern=r"^\PC+$")]
"""One printable line."""


def quoted(word: object) -> object:
    if not isinstance(word, str):
        raise ValueError("write a word in quotes, since YAML would take it for a number")
    return word


def rising(ends: tuple[float, float]) -> tuple[float, float]:
    if ends[0] > ends[1]:
        raise ValueError("it runs from high to low")
    return ends


Word = Annotated[str, BeforeValidator(quoted)]
RISING = AfterValidator(rising)
Span = Annotated[tuple[Positive, Positive], RISING]


class Matcher:
    @property
    def effort(self) -> float:
        """What it costs for each sample, where demodulating costs 1."""
        return 0.3


class SymbolMatcher(Matcher, ABC):
    @abstractmethod
    def check(self, base: int) -> None:
        """Refuses what cannot be read from symbols with so many values."""

    @abstractmethod
    def find(self, digits: Digits) -> list[Match]: ...


class SampleMatcher(Matcher, ABC):
    @abstractmethod
    def find(self, reception: Reception) -> list[Match]: ...


def require_bits(base: int) -> None:
    if base != 2:
        raise ValueError(f"it reads bits, but a symbol has {base} values")
