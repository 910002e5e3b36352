"""Quantities as people type and read them."""

import math
import re
from decimal import Decimal

PREFIXES = {"G": 9, "M": 6, "k": 3, "": 0, "m": -3, "µ": -6, "n": -9}
QUANTITY = re.compile(r"\s*(?P<number>[-+]?[\d.]+(?:e[-+]?\d+)?)\s*(?P<prefix>[kmg]?)(?:hz|s/s|sps)?\s*", re.IGNORECASE)


def parse_hertz(text: str) -> float:
    """`2.4M`, `250k`, `2.4e6`, `433.92 MHz`. No radio counts in millihertz, so `m` is mega too."""
    try:
        if match := QUANTITY.fullmatch(text):
            exponent = {"k": 3, "m": 6, "g": 9, "": 0}[match["prefix"].lower()]
            if math.isfinite(value := float(f"{float(match['number']) * 10**exponent:.15g}")):
                return value
    except ValueError:
        pass
    raise ValueError(f"{text!r} is not a number like 2.4M, 250k or 2.4e6")


def scale_for(value: float, smallest: int = -9) -> tuple[str, float]:
    """The prefix in which a value reads best, and its worth."""
    prefix = next((name for name, power in PREFIXES.items() if abs(value) >= 10.0**power and power >= smallest), "")
    return prefix, 10.0 ** PREFIXES[prefix]


def pretty(value: float | None, unit: str, digits: int = 4) -> str:
    """`9.600 kBd`. Without a unit, a bare number."""
    if value is None:
        return "-"
    value = float(f"{value:.{digits}g}")  # First, since 999.7 k rounds up into the next prefix.
    prefix, worth = scale_for(value, -9 if unit == "s" else 0) if unit else ("", 1)
    if unit == "s" and worth > 1:
        prefix, worth = "", 1
    places = digits - 1 - Decimal(f"{value / worth:.{digits}g}").adjusted()
    return f"{value / worth:.{max(places, 0)}f}" + f" {prefix}{unit}".rstrip()


def printable(text: str) -> str:
    """Names come from files, and must not be able to steer the terminal."""
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in text)
