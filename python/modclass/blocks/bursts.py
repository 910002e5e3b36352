"""Judging IQ PDUs: signal_detector's, and those of other detectors, such as gr-fhss_utils."""

from collections.abc import Iterator, Sequence
from typing import Any

import pmt

from .. import blocks_python as runtime
from .. import modclass_python as native
from ..classifier import Classifier
from ..frames import judge_frames
from ..looks import take_looks
from ..reports import Place, report
from ..signals import Signal, Tuning
from .base import log
from .results import as_tuning

Record = tuple[Signal, native.Sighting | None]


def is_iq_pdu(message: Any) -> bool:
    return pmt.is_pair(message) and pmt.is_dict(pmt.car(message)) and pmt.is_c32vector(pmt.cdr(message))


def judge_foreign(classifier: Classifier, pdu: Any) -> Signal:
    """It holds one whole signal. Frequencies are relative to its `center_frequency`."""
    fields, iq = runtime.read_fields(pmt.car(pdu)), runtime.read_samples(pmt.cdr(pdu))
    if len(iq) < native.SHORTEST_FRAME:
        raise ValueError(f"it holds {len(iq)} samples, and the least is {native.SHORTEST_FRAME}")
    tuning = Tuning(fields.get("sample_rate"), fields.get("center_frequency"), fields.get("start_time"))
    (finding,) = judge_frames(classifier.model, take_looks(iq, classifier.model.card.input.look_size)[None])
    return report(finding, Place(next(classifier.ids), 0, len(iq), tuning))


def judge_pdus(classifier: Classifier, pdus: Sequence[Any], shed: int) -> Iterator[Record]:
    """The samples of the first `shed` are not looked at; but one that ends a signal still ends it."""
    sightings = []
    for index, pdu in enumerate(pdus):
        try:
            if not is_iq_pdu(pdu):
                raise ValueError("it is not a pair of a dictionary and a vector of complex64")
            if ours := runtime.read_sighting(pdu):
                seen, tuned = ours
                if index >= shed or seen.final:
                    sightings.append((seen if index >= shed else seen.without_iq(), as_tuning(tuned)))
            elif index >= shed:
                yield judge_foreign(classifier, pdu), None
        except (ValueError, TypeError) as error:
            log.error("a PDU was refused: %s", error)
    yield from classifier.judge(sightings)
