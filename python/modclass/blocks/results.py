"""A `Signal` as a result PDU: (dictionary of its fields, f32 vector of class probabilities)."""

from typing import Any

import numpy as np
import pmt

from .. import blocks_python as runtime
from ..signals import RECORD_FIELDS, Signal, Tuning, utc

RESULTS = pmt.intern("results")
SENDER = "sender"
"""The key that tells which block sent a result. Each counts its ids from 0."""


def result_pdu(signal: Signal, sender: int | None = None) -> Any:
    """`time` is in Unix seconds: as text it would be a symbol, and those are never freed."""
    fields = vars(signal) | {"time": signal.time and signal.time.timestamp(), SENDER: sender}
    del fields["probabilities"]
    return runtime.make_pdu(fields, signal.probabilities)


def read_result(pdu: Any) -> Signal:
    """The `Signal` in a PDU from a `results` port."""
    fields = {name: value for name, value in runtime.read_fields(pmt.car(pdu)).items() if name in RECORD_FIELDS}
    fields["time"] = utc(fields.get("time"))
    fields["likely_systems"], fields["details"] = fields.get("likely_systems") or [], fields.get("details") or {}
    return Signal(**fields, probabilities=np.array(pmt.f32vector_elements(pmt.cdr(pdu)), np.float32))


def sender_of(pdu: Any) -> object:
    return runtime.read_fields(pmt.car(pdu)).get(SENDER)


def as_tuning(tuned: runtime.StreamTuning) -> Tuning:
    rate = None if tuned.sample_rate == 1 else tuned.sample_rate
    return Tuning(rate, tuned.center_freq, tuned.seconds, tuned.anchor, computer_seconds=tuned.computer_seconds)
