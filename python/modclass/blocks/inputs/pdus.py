"""Judging IQ PDUs: signal_detector's, and those of other detectors, such as gr-fhss_utils."""

from collections.abc import Iterator, Sequence
from typing import Any

import pmt

from ... import blocks_python as runtime
from ... import modclass_python as native
from ...analysis.classifier import Classifier
from ...analysis.frames import judge_burst
from ...analysis.reports import Place, report
from ...signals import Signal, Tuning
from ..base import log
from ..results import as_tuning

LIVE_PDUS = 512
"""A live sink that finds more than this many waiting sheds the oldest."""

Result = tuple[Signal, native.Detection | None]


def is_iq_pdu(message: Any) -> bool:
    return pmt.is_pair(message) and pmt.is_dict(pmt.car(message)) and pmt.is_c32vector(pmt.cdr(message))


def judge_foreign(classifier: Classifier, pdu: Any) -> Signal:
    """It holds one whole signal. Frequencies are relative to its `center_frequency`."""
    fields, iq = runtime.read_fields(pmt.car(pdu)), runtime.read_samples(pmt.cdr(pdu))
    tuning = Tuning(fields.get("sample_rate"), fields.get("center_frequency"), fields.get("start_time"))
    return report(judge_burst(classifier.model, iq), Place(next(classifier.ids), 0, len(iq), tuning))


def judge_pdus(classifier: Classifier, pdus: Sequence[Any], shed: int) -> Iterator[Result]:
    """The samples of the first `shed` are not looked at; but one that ends a signal still ends it."""
    detections = []
    for index, pdu in enumerate(pdus):
        try:
            if not is_iq_pdu(pdu):
                raise ValueError("it is not a pair of a dictionary and a vector of complex64")
            if ours := runtime.read_detection(pdu):
                seen, tuned = ours
                if index >= shed or seen.final:
                    detections.append((seen if index >= shed else seen.without_iq(), as_tuning(tuned)))
            elif index >= shed:
                yield judge_foreign(classifier, pdu), None
        except (ValueError, TypeError) as error:
            log.error("a PDU was refused: %s", error)
    yield from classifier.judge(detections)
