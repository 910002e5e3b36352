"""Words as the catalogue writes them, such as `01*12 0x7E` or `3140652 .*29 3140652`."""

import re
from functools import cache

import numpy as np

from ..common.arrays import Indices

ANY = -1
LONGEST_WORD = 4096
TOKEN = re.compile(r"(?:0x(?P<hex>[0-9A-Fa-f]+)|(?P<digits>[0-9.]+))(?:\*(?P<times>\d{1,4}))?")


def from_hex(text: str, base: int) -> list[int]:
    width = base.bit_length() - 1
    if base != 1 << width or 4 * len(text) % width:
        raise ValueError(f"0x{text} is not a whole number of symbols with {base} values")
    return [int(text, 16) >> shift & base - 1 for shift in range(4 * len(text) - width, -1, -width)]


@cache
def parse_word(text: str, base: int = 2) -> Indices:
    """One digit for each symbol, in the order in which they are sent. A dot is `ANY`."""
    word: list[int] = []
    for token in text.split():
        if not (parts := TOKEN.fullmatch(token)):
            raise ValueError(f"{token!r} is not digits and dots, or hexadecimal after 0x, with an optional *COUNT")
        digits = [ANY if each == "." else int(each) for each in parts["digits"] or ""] or from_hex(parts["hex"], base)
        if len(word) + len(digits) * (times := int(parts["times"] or 1)) > LONGEST_WORD:
            raise ValueError(f"a word may have at most {LONGEST_WORD} symbols")
        word += digits * times
    if max(word, default=0) >= base:
        raise ValueError(f"{text!r} has the digit {max(word)}, but a symbol has only {base} values")
    return np.array(word, np.int64)


def steps_of(word: Indices, base: int) -> Indices:
    """From each digit to the next."""
    return np.where((word[1:] == ANY) | (word[:-1] == ANY), ANY, np.diff(word) % base)
