"""What a demodulator needs next. Every kind is measured on each snapshot; the verdict picks those that apply."""

import math
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from .. import modclass_python as native
from ..labels import FAMILY_OF

SIGNIFICANT = 3.7
"""A line's strength is the logarithm of how unlikely it is in noise. This much over the noise's best is 1 in 40."""
MOST_EVIDENCE = 20.0
SAME_RATE = 0.02
SAME_CARRIER = 0.1
"""Of the bandwidth."""


class Measured(NamedTuple):
    """One snapshot's parameters, and how to bring them to the input's samples."""

    parameters: native.Parameters
    samples: int
    decimation: float = 1
    shift: float = 0.0

    def clock(self, line: native.Line, factor: float = 1) -> "Clock":
        searched = max(self.samples * self.parameters.occupied.width, 1)
        return Clock(line.frequency * factor / self.decimation, min(line.strength - math.log(searched), MOST_EVIDENCE))


class Clock(NamedTuple):
    rate: float = 0
    """In cycles per input sample."""
    evidence: float = 0


def keying_clock(snapshot: Measured) -> Clock:
    """One over the shortest pulse or gap. A line in the envelope gives that more exactly, if there is one there."""
    shorter, longer = sorted((snapshot.parameters.pulse_width, snapshot.parameters.gap_width))
    if shorter <= 0:
        return Clock()
    width = (
        (shorter + longer) / 2 if longer < 1.35 * shorter else shorter
    )  # Slicing gives one what it takes from the other.
    rate, line = 1 / (width * snapshot.decimation), snapshot.clock(snapshot.parameters.symbol_clock)
    return Clock(line.rate if line.evidence >= SIGNIFICANT and abs(line.rate / rate - 1) < 0.2 else rate, SIGNIFICANT)


def clock_of(label: str, snapshot: Measured) -> Clock:
    family, found = FAMILY_OF.get(label), snapshot.parameters
    if label == "OOK":
        return keying_clock(snapshot)
    if label == "OQPSK":
        return snapshot.clock(found.offset_clock, 0.5)
    if label == "MSK" and (lines := snapshot.clock(found.offset_clock)).evidence >= SIGNIFICANT:
        return lines
    if family == "fsk":
        # A filter turns the steps of FSK into ripples of the envelope, which are a second witness.
        steps = snapshot.clock(found.shift_clock)
        agree = abs(found.symbol_clock.frequency / found.shift_clock.frequency - 1) < SAME_RATE / 4
        return Clock(steps.rate, steps.evidence + agree * SIGNIFICANT)
    return snapshot.clock(found.symbol_clock) if family in ("ask", "psk", "qam") else Clock()


def symbol_rate(label: str, snapshots: Sequence[Measured]) -> float | None:
    """The rate that most snapshots agree on. Lines too faint to trust alone count where they coincide.

    A tie goes to the higher rate, since a pattern in the data makes lines below the true one.
    """
    clocks = [clock for snapshot in snapshots if min(clock := clock_of(label, snapshot)) > 0]
    camps = [[other for other in clocks if abs(other.rate / clock.rate - 1) < SAME_RATE] for clock in clocks]
    evidence, rate = max(
        ((sum(each.evidence for each in camp), median(each.rate for each in camp)) for camp in camps), default=(0, 0)
    )
    return rate if evidence >= SIGNIFICANT else None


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


def measure(label: str, snapshots: Sequence[Measured], rate: float) -> dict[str, float]:
    """Those fields of a `Signal` that apply to the label and were found, in hertz and seconds."""
    found: dict[str, list[float]] = {
        "carrier_offset_hz": [],
        "deviation_hz": [],
        "pulse_width_s": [],
        "gap_width_s": [],
    }
    for snapshot in snapshots:
        parameters, snapshot_rate = snapshot.parameters, rate / snapshot.decimation
        if (carrier := carrier_of(label, parameters)) is not None:
            found["carrier_offset_hz"].append(snapshot.shift * rate + carrier * snapshot_rate)
        if FAMILY_OF.get(label) == "fsk":
            found["deviation_hz"].append(parameters.deviation * snapshot_rate)
        if label == "OOK" and parameters.pulse_width > 0 and parameters.gap_width > 0:
            found["pulse_width_s"].append(parameters.pulse_width / snapshot_rate)
            found["gap_width_s"].append(parameters.gap_width / snapshot_rate)
    if clock := symbol_rate(label, snapshots):
        found["symbol_rate_hz"] = [clock * rate]
    return {name: median(values) for name, values in found.items() if values}
