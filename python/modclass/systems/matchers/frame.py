"""Frames that start as they should, keep to their line code, and end in the right checksum."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Annotated

import numpy as np
from pydantic import Field

from ...common.arrays import Indices, text_of
from ..digits import Digits
from ..matches import MOST_MATCHES, Match
from ..notation import ANY, parse_word
from .base import RISING, Name, SymbolMatcher, Word, require_bits
from .places import after_preamble, agreements

Count = Annotated[int, Field(ge=1, le=4096)]
UNSTUFFED_BYTE = 0.94
"""The chance that a random byte does not end an HDLC frame with six ones."""
FEWEST_KINDS = 4
"""Of valid bytes. Fewer may be an idle pattern."""


@cache
def pattern_of(words: tuple[str, ...]) -> str:
    return "|".join("".join("." if bit == ANY else str(bit) for bit in parse_word(word)) for word in words)


def chance_of(words: tuple[str, ...]) -> float:
    """That random bits begin with one of them, if there are any."""
    return sum(0.5 ** np.count_nonzero(parse_word(word) != ANY) for word in words) or 1


@dataclass(frozen=True)
class Crc:
    """As a shift register, over the bits in the order in which they are sent."""

    bits: Annotated[int, Field(ge=8, le=64)]
    polynomial: Annotated[int, Field(ge=1)]
    initial: Annotated[int, Field(ge=0)] = 0
    inverted: bool = False

    def after(self, register: int, bits: str) -> int:
        top, mask = self.bits - 1, (1 << self.bits) - 1
        for bit in bits:
            register = (register << 1 ^ (self.polynomial if register >> top != (bit == "1") else 0)) & mask
        return register

    def right_length(self, frame: str, lengths: range) -> int | None:
        """The first of these, in bytes, at which it ends in its checksum."""
        register, residue = self.initial, self.after(0, "1" * self.bits) if self.inverted else 0
        for length in range(1, min(len(frame) // 8 + 1, lengths.stop)):
            register = self.after(register, frame[8 * length - 8 : 8 * length])
            if register == residue and length in lengths:
                return length
        return None


@dataclass(frozen=True, eq=False)
class Frame(SymbolMatcher):
    name: Name
    start: Word
    bytes: Annotated[tuple[Count, Count], RISING]
    """The fewest and the most that follow the start, with the checksum."""
    crc: Crc | None = None
    preamble: Word = ""
    scrambler: tuple[Count, ...] = ()
    """The delays of a self-synchronising one."""
    nrzi: bool = False
    hdlc: bool = False
    """A zero follows five ones, and a flag ends the frame."""
    codes: tuple[Word, ...] = ()
    """What is sent for each value of a few bits, after the start."""
    whitening: tuple[Word, ...] = ()
    """One of these is added to the frame, over and over."""
    headers: tuple[Word, ...] = ()
    """The frame begins with one of these."""
    valid_bytes: tuple[Word, ...] = ()
    """Each of its fewest bytes is one of these."""
    length_at: Annotated[int, Field(ge=0)] | None = None
    """The byte that gives the length of the whole."""

    def check(self, base: int) -> None:
        require_bits(base)
        for word in (self.preamble, *self.headers):
            parse_word(word)
        if not all(len(parse_word(word)) for word in (self.start, *self.codes, *self.whitening)):
            raise ValueError("start, codes and whitening may not be empty")
        if any(len(parse_word(word)) != 8 for word in self.valid_bytes):
            raise ValueError("each of valid_bytes must have 8 bits")
        if self.codes and (len(self.table) not in (2, 4, 16, 256) or len(set(map(len, self.table))) > 1):
            raise ValueError("there must be 2, 4, 16 or 256 different codes, all of one length")

    @cached_property
    def table(self) -> dict[str, str]:
        width = (len(self.codes) - 1).bit_length()
        return {text_of(parse_word(code)): f"{value:0{width}b}" for value, code in enumerate(self.codes)}

    def plain(self, values: Indices) -> Indices:
        bits = values.copy()
        for delay in self.scrambler:
            bits[delay:] ^= values[:-delay]
        return 1 - np.abs(np.diff(bits, prepend=0)) if self.nrzi else bits

    def frame_at(self, text: str, first: int) -> str:
        """The bits after a start, for as long as the line code holds."""
        text = text[first : first + 16 * self.bytes[1]]
        if self.hdlc:
            frame, flag, _ = text.partition("01111110")
            return frame.replace("111110", "11111") if flag and "111111" not in frame else ""
        if self.codes:
            valid = re.match(f"(?:{'|'.join(self.table)})*", text)
            return re.sub("|".join(self.table), lambda code: self.table[code[0]], valid[0] if valid else "")
        return text

    def unwhitened(self, frame: str) -> Iterator[str]:
        if not self.whitening:
            yield frame
        for word in self.whitening:
            yield text_of(np.frombuffer(frame.encode(), np.uint8) & 1 ^ np.resize(parse_word(word), len(frame)))

    def lengths_of(self, frame: str) -> range:
        least, most = self.bytes
        if self.hdlc:
            length = 0 if len(frame) % 8 else len(frame) // 8
        elif self.length_at is not None:
            length = int(frame[8 * self.length_at :][:8] or "0", 2)
        else:
            return range(least, most + 1)
        return range(max(length, least), min(length, most) + 1)

    def right_length(self, frame: str) -> int | None:
        if not (lengths := self.lengths_of(frame)) or len(frame) < 8 * lengths[0]:
            return None
        return self.crc.right_length(frame, lengths) if self.crc else lengths[0]

    def has_header(self, frame: str) -> bool:
        if self.valid_bytes:
            kinds = {frame[first : first + 8] for first in range(0, 8 * self.bytes[0], 8)}
            if len(kinds) < FEWEST_KINDS or not all(re.match(pattern_of(self.valid_bytes), each) for each in kinds):
                return False
        return bool(re.match(pattern_of(self.headers), frame))

    def strength(self, length: int) -> float:
        """Of a frame of so many bytes, at one place."""
        least, most = self.bytes
        choices = 1.0 if self.length_at is not None else most - least + 1
        if self.hdlc:  # A flag must follow, and none may come sooner.
            choices = sum(UNSTUFFED_BYTE**each for each in range(least, most + 1)) / 256
        choices *= len(self.whitening) or 1
        choices *= chance_of(self.headers)
        bits = (self.crc.bits if self.crc else 0) + np.count_nonzero(parse_word(self.start) != ANY)
        if self.codes:
            code, value = next(iter(self.table.items()))
            bits += 8 * length * (len(code) - len(value)) // len(value)
        return bits * math.log(2) - math.log(choices) - least * math.log(chance_of(self.valid_bytes))

    def find(self, digits: Digits) -> list[Match]:
        if self.nrzi and digits.is_inverted:
            return []
        bits, start = self.plain(digits.values), parse_word(self.start)
        allowed, right = after_preamble(bits, parse_word(self.preamble)), agreements(bits, start)
        places = np.flatnonzero((right == np.count_nonzero(start != ANY)) & allowed[: len(right)])
        text, tried, matches = text_of(bits), np.count_nonzero(allowed) * (1 if self.nrzi else digits.readings), []
        for place in places.tolist():
            for frame in self.unwhitened(self.frame_at(text, place + len(start))):
                if self.has_header(frame) and (length := self.right_length(frame)):
                    strength = self.strength(length) - math.log(tried)
                    name = f"{self.name} with a right checksum" if self.crc else self.name
                    matches.append(Match(float(digits.times[place]), name, strength, content=frame[: 8 * length]))
        return matches[:MOST_MATCHES]
