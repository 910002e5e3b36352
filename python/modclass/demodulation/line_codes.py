"""How OOK's pulses and gaps spell bits."""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .symbols import Flags, Times

LineCode = Literal["PWM", "PPM", "Manchester", "NRZ"]

OTHER_CLASS = 1.3
"""Widths that are this many times apart are of two classes."""
COMMON = 0.08
"""A class with less than this share is of sync pulses, or of the gaps between repeats."""
MOSTLY = 0.8
NEARLY_ALL = 0.9


class Spelt(NamedTuple):
    bits: NDArray[np.uint8]
    instants: Times
    begins_row: Flags


def widths_and_gaps(pulses: Times) -> tuple[Times, Times]:
    """The last gap has no end."""
    return pulses[:, 1] - pulses[:, 0], np.append(pulses[1:, 0], np.inf)[: len(pulses)] - pulses[:, 1]


def classes_of(widths: Times) -> list[float]:
    """The common ones, shortest first."""
    rest, classes = np.sort(widths[np.isfinite(widths)]), []
    least = max(COMMON * len(rest), 2)
    while len(rest) >= least:
        ends = np.searchsorted(rest, rest * OTHER_CLASS)
        first = int((ends - np.arange(len(rest))).argmax())
        if ends[first] - first < least:
            break
        classes.append(float(rest[(first + ends[first]) // 2]))
        rest = rest[(rest < classes[-1] / OTHER_CLASS) | (rest > classes[-1] * OTHER_CLASS)]
    return sorted(classes)


def share_near(widths: Times, classes: list[float]) -> float:
    ratios = widths[:, None] / classes
    return float(((ratios > 1 / OTHER_CLASS) & (ratios < OTHER_CLASS)).any(1).mean())


def halves_of(pulses: Times) -> NDArray[np.int64]:
    """How many of Manchester's half bits each pulse and each gap lasts, in turn. 0 is a break."""
    widths, gaps = widths_and_gaps(pulses)
    short_pulse, short_gap = classes_of(widths)[0], classes_of(gaps)[0]
    half = (short_pulse + short_gap) / 2  # A slicer gives one what it takes from the other.
    halves = np.rint(np.stack([widths - short_pulse, gaps - short_gap], 1).ravel() / half + 1).clip(1, 3)
    return halves.astype(np.int64) % 3


def is_manchester(pulses: Times) -> bool:
    """Its long runs all begin in the middle of a bit, so an even number of short ones lies between two."""
    halves = halves_of(pulses)
    marks = np.flatnonzero(halves != 1)
    between = (np.diff(marks) - 1)[(halves[marks[1:]] == 2) & (halves[marks[:-1]] == 2)]
    return bool(len(between) > 3 and (halves > 0).mean() > NEARLY_ALL and (between % 2 == 0).mean() > NEARLY_ALL)


def line_code_of(pulses: Times) -> LineCode:
    """From [pulses, 2], the rise and the fall of each."""
    widths, gaps = widths_and_gaps(pulses)
    pulse_classes, gap_classes = classes_of(widths), classes_of(gaps)
    if not (pulse_classes and gap_classes):
        return "NRZ"
    if len(pulse_classes) == 1 and len(gap_classes) > 1 and share_near(widths, pulse_classes) > NEARLY_ALL:
        return "PPM"
    if len(pulse_classes) > 1 and share_near(widths, pulse_classes[:2]) > MOSTLY:
        steady = gaps, widths + gaps, widths[1:] + gaps[:-1]
        if any(share_near(each, [float(np.median(each))]) > MOSTLY for each in steady):
            return "PWM"
    return "Manchester" if is_manchester(pulses) else "NRZ"


def short_or_long(widths: Times, fits: Flags, instants: Times) -> Spelt:
    """A long one is 1. One that is of neither class, or follows one that does not fit, divides two rows."""
    short, long = classes_of(widths)[:2]
    is_bit = widths < OTHER_CLASS * long
    begins_row = np.append(True, ~(is_bit & fits)[:-1])
    return Spelt((widths > (short + long) / 2)[is_bit].astype(np.uint8), instants[is_bit], begins_row[is_bit])


def manchester(pulses: Times) -> Spelt:
    """A rise in the middle of a bit is 1, as in IEEE 802.3."""
    halves, edges = halves_of(pulses), pulses.ravel()
    is_middle, begins_row = np.zeros((2, len(edges)), bool)
    for row in np.split(np.arange(len(edges)), np.flatnonzero(halves == 0)[:-1] + 1):
        place = np.cumsum(halves[row]) - halves[row]
        odd = place[halves[row] == 2] % 2
        middles = row[place % 2 == (2 * odd.sum() > len(odd))]
        is_middle[middles], begins_row[middles[:1]] = True, True
    return Spelt((1 - np.flatnonzero(is_middle) % 2).astype(np.uint8), edges[is_middle], begins_row[is_middle])


def spell(pulses: Times, code: LineCode) -> Spelt | None:
    """None for NRZ, whose bits need a clock."""
    widths, gaps = widths_and_gaps(pulses)
    if code == "PPM":
        return short_or_long(gaps, np.ones(len(gaps), bool), pulses[:, 1])
    if code == "PWM":
        spelt = short_or_long(widths, gaps < OTHER_CLASS * classes_of(gaps)[-1], pulses[:, 0])
        return spelt._replace(bits=spelt.bits ^ np.uint8(1))  # As rtl_433 reads it.
    return manchester(pulses) if code == "Manchester" else None
