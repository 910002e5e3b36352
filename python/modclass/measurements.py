"""What a demodulator needs next. Every kind is measured on each look; the verdict picks those that apply."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from . import modclass_python as native
from .labels import FAMILY_OF

CLEAR_LINE = 11.0
"""Noise seldom makes a line of this strength."""
SAME_RATE = 0.02


@dataclass(frozen=True)
class Measured:
    """One look's parameters, and how to bring them to the input's samples."""

    parameters: native.Parameters
    decimation: float = 1
    tuning: float = 0.0


def keying_rate(found: native.Parameters) -> tuple[float, float]:
    """One over the shortest pulse or gap. A line in the envelope gives that more exactly, if there is one there."""
    shorter, longer = sorted((found.pulse_width, found.gap_width))
    if shorter <= 0:
        return 0, 0
    # Slicing shortens pulses by what it adds to gaps.
    rate, line = 2 / (shorter + longer) if longer < 1.35 * shorter else 1 / shorter, found.symbol_clock
    return line.frequency if line.strength >= CLEAR_LINE and abs(line.frequency / rate - 1) < 0.2 else rate, CLEAR_LINE


def clock_of(label: str, found: native.Parameters) -> tuple[float, float]:
    """A symbol rate in cycles per sample, and the strength of the evidence for it."""
    family = FAMILY_OF.get(label)
    if label == "OOK":
        return keying_rate(found)
    if label == "OQPSK":
        return found.offset_clock.frequency / 2, found.offset_clock.strength
    if label == "MSK" and found.offset_clock.strength >= CLEAR_LINE:
        return found.offset_clock.frequency, found.offset_clock.strength
    if family == "fsk":
        # A filter turns the steps of FSK into ripples of the envelope, which are a second witness.
        steps, ripples = found.shift_clock, found.symbol_clock
        return steps.frequency, steps.strength + (
            ripples.strength if abs(ripples.frequency / steps.frequency - 1) < SAME_RATE / 4 else 0
        )
    if family in ("ask", "psk", "qam"):
        return found.symbol_clock.frequency, found.symbol_clock.strength
    return 0, 0


def symbol_rate(label: str, looks: Sequence[Measured]) -> float | None:
    """The rate that most looks agree on. Lines too faint to trust alone count where two coincide.

    A tie goes to the higher rate, since a pattern in the data makes lines below the true one.
    """
    clocks = [(clock_of(label, look.parameters), look.decimation) for look in looks]
    rates = [(rate / decimation, min(strength, 3 * CLEAR_LINE)) for (rate, strength), decimation in clocks if rate > 0]
    camps = [[each for each in rates if abs(each[0] / rate - 1) < SAME_RATE] for rate, _ in rates]
    best = max(camps, key=lambda camp: (sum(strength for _, strength in camp), camp[0][0]), default=[])
    return median(rate for rate, _ in best) if sum(strength for _, strength in best) >= CLEAR_LINE else None


def carrier_of(label: str, found: native.Parameters) -> float | None:
    if label in ("CW", "AM", "OOK"):
        return found.carrier
    if label in ("BPSK", "4PAM", "DSB"):
        return found.squared_carrier
    if label in ("OQPSK", "MSK"):
        return found.offset_carrier
    if label == "QPSK" or label.endswith("QAM"):
        return found.fourth_carrier
    if FAMILY_OF.get(label) == "fsk":
        return found.middle_tone
    return found.mean_frequency if FAMILY_OF.get(label) in ("fm", "psk", "qam") else None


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
