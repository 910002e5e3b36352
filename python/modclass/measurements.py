"""What a demodulator needs next. Every kind is measured on each look; the verdict picks those that apply."""

import math
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from . import modclass_python as native
from .labels import FAMILY_OF

CLEAR = 3.7
"""A line's strength is the logarithm of how unlikely it is in noise. This much over the noise's best is 1 in 40."""
SURE = 20.0
SAME_RATE = 0.02
SAME_CARRIER = 0.1
"""Of the bandwidth."""


class Measured(NamedTuple):
    """One look's parameters, and how to bring them to the input's samples."""

    parameters: native.Parameters
    samples: int
    decimation: float = 1
    tuning: float = 0.0

    def clock(self, line: native.Line, factor: float = 1) -> "Clock":
        searched = max(self.samples * self.parameters.occupied.width, 1)
        return Clock(line.frequency * factor / self.decimation, min(line.strength - math.log(searched), SURE))


class Clock(NamedTuple):
    rate: float = 0
    """In cycles per input sample."""
    evidence: float = 0


def keying_clock(look: Measured) -> Clock:
    """One over the shortest pulse or gap. A line in the envelope gives that more exactly, if there is one there."""
    shorter, longer = sorted((look.parameters.pulse_width, look.parameters.gap_width))
    if shorter <= 0:
        return Clock()
    width = (
        (shorter + longer) / 2 if longer < 1.35 * shorter else shorter
    )  # Slicing gives one what it takes from the other.
    rate, line = 1 / (width * look.decimation), look.clock(look.parameters.symbol_clock)
    return Clock(line.rate if line.evidence >= CLEAR and abs(line.rate / rate - 1) < 0.2 else rate, CLEAR)


def clock_of(label: str, look: Measured) -> Clock:
    family, found = FAMILY_OF.get(label), look.parameters
    if label == "OOK":
        return keying_clock(look)
    if label == "OQPSK":
        return look.clock(found.offset_clock, 0.5)
    if label == "MSK" and (lines := look.clock(found.offset_clock)).evidence >= CLEAR:
        return lines
    if family == "fsk":
        # A filter turns the steps of FSK into ripples of the envelope, which are a second witness.
        steps = look.clock(found.shift_clock)
        agree = abs(found.symbol_clock.frequency / found.shift_clock.frequency - 1) < SAME_RATE / 4
        return Clock(steps.rate, steps.evidence + agree * CLEAR)
    return look.clock(found.symbol_clock) if family in ("ask", "psk", "qam") else Clock()


def symbol_rate(label: str, looks: Sequence[Measured]) -> float | None:
    """The rate that most looks agree on. Lines too faint to trust alone count where they coincide.

    A tie goes to the higher rate, since a pattern in the data makes lines below the true one.
    """
    clocks = [clock for look in looks if min(clock := clock_of(label, look)) > 0]
    camps = [[other for other in clocks if abs(other.rate / clock.rate - 1) < SAME_RATE] for clock in clocks]
    evidence, rate = max(
        ((sum(each.evidence for each in camp), median(each.rate for each in camp)) for camp in camps), default=(0, 0)
    )
    return rate if evidence >= CLEAR else None


def carrier_of(label: str, found: native.Parameters) -> float | None:
    family = FAMILY_OF.get(label)
    if label in ("CW", "AM", "OOK"):
        return found.carrier
    if family not in ("ask", "psk", "qam", "fsk", "fm") and label != "DSB":
        return None
    if label in ("BPSK", "4PAM", "DSB"):
        fine = found.squared_carrier
    elif label in ("OQPSK", "MSK"):
        fine = found.offset_carrier
    elif label == "QPSK" or label.endswith("QAM"):
        fine = found.fourth_carrier
    else:
        return found.middle_tone if family == "fsk" else found.mean_frequency
    # Where the line was too faint to find, what was found instead may lie anywhere.
    return fine if abs(fine - found.mean_frequency) < SAME_CARRIER * found.occupied.width else found.mean_frequency


def measure(label: str, looks: Sequence[Measured], rate: float) -> dict[str, float]:
    """Those fields of a `Signal` that apply to the label and were found, in hertz and seconds."""
    found: dict[str, list[float]] = {
        "carrier_offset_hz": [],
        "deviation_hz": [],
        "pulse_width_s": [],
        "gap_width_s": [],
    }
    for look in looks:
        parameters, look_rate = look.parameters, rate / look.decimation
        if (carrier := carrier_of(label, parameters)) is not None:
            found["carrier_offset_hz"].append(look.tuning * rate + carrier * look_rate)
        if FAMILY_OF.get(label) == "fsk":
            found["deviation_hz"].append(parameters.deviation * look_rate)
        if label == "OOK" and parameters.pulse_width > 0 and parameters.gap_width > 0:
            found["pulse_width_s"].append(parameters.pulse_width / look_rate)
            found["gap_width_s"].append(parameters.gap_width / look_rate)
    if clock := symbol_rate(label, looks):
        found["symbol_rate_hz"] = [clock * rate]
    return {name: median(values) for name, values in found.items() if values}
