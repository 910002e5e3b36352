"""Once a recording has ended, an emitter's early transmissions gain from its later ones."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..signals import Signal
from .emitters import may_be

VERDICT = ("label", "family", "confidence", "probabilities")
IDENTITY = ("system", "system_evidence", "likely_systems")
MEASUREMENTS = ("symbol_rate_hz", "deviation_hz", "pulse_width_s", "gap_width_s")


def revised(signal: Signal, last: Signal) -> Signal:
    is_same_system = last.system and signal.system in (None, last.system)
    if signal is last or not (is_same_system or may_be(signal.probabilities, last.probabilities)):
        return signal
    changes: dict[str, Any] = {name: getattr(last, name) for name in VERDICT}
    for name in MEASUREMENTS:
        changes[name] = getattr(last, name) or (getattr(signal, name) if signal.label == last.label else None)
    if not signal.system:
        changes |= {name: getattr(last, name) for name in IDENTITY}
    if last.family not in ("fm", "am"):  # What those carry differs from one transmission to the next.
        changes["details"] = (signal.details if signal.label == last.label else {}) | last.details
    if last.carrier_offset_hz is None:
        changes["carrier_offset_hz"] = None
    if signal.bandwidth_hz and last.bandwidth_hz:
        changes["bandwidth_hz"] = last.bandwidth_hz
        changes["snr_db"] = signal.snr_db and signal.snr_db + 10 * math.log10(signal.bandwidth_hz / last.bandwidth_hz)
    if last.family == "chirp":  # Each piece of a sweep has another middle.
        move = (last.center_hz or last.offset_hz or 0) - (signal.center_hz or signal.offset_hz or 0)
        changes |= {"offset_hz": (signal.offset_hz or 0) + move, "center_hz": signal.center_hz and last.center_hz}
    return replace(signal, **changes)


def with_hindsight(finals: Sequence[Signal]) -> list[Signal]:
    """They are in the order of their reports, so an emitter's last holds what all of its transmissions showed."""
    lasts = {signal.emitter: signal for signal in finals}
    return [signal if signal.emitter is None else revised(signal, lasts[signal.emitter]) for signal in finals]
