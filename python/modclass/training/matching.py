"""Which of the detector's findings is the signal that is known to be there."""

from collections.abc import Iterable

from .. import modclass_python as native
from ..common.arrays import Samples
from ..labels import CARRIER
from ..synth import Truth


def detect(iq: Samples) -> list[native.Detection]:
    """Those that hold samples."""
    detector = native.Detector(1)
    return [seen for seen in detector.push(iq) + detector.flush() if len(seen.iq) >= native.SHORTEST_FRAME]


def shows(band: native.Band, count: int, truth: Truth) -> bool:
    """Whether the band that was found holds enough of a signal to bear its label.

    Teaching that noise is QPSK, or that a bare carrier is AM, would only blunt the model on noise and carriers.
    """
    if abs(band.center - truth.offset) > (band.width + truth.bandwidth) / 2:
        return False
    if band.snr == 0:
        return truth.bandwidth > 0.6
    return truth.label == CARRIER or band.width > 0.3 * truth.bandwidth or band.width * count > 100


def is_on_carrier(band: native.Band, truth: Truth) -> bool:
    """Whether the band that was found holds the carrier of a signal that sends one."""
    return (
        truth.label in ("AM", "FM", "OOK", "4PAM") and band.snr > 0 and abs(band.center - truth.offset) < band.width / 2
    )


def is_floor(seen: native.Detection, truth: Truth) -> bool:
    """The floor around a signal is not that signal."""
    return seen.backdrop and truth.bandwidth * truth.count < 0.3 * seen.occupied.width * seen.sample_count


def matches(detections: Iterable[native.Detection], truth: Truth) -> list[native.Detection]:
    """Those that lie on the signal, with the one that holds the most of it last."""

    def lies_on(seen: native.Detection) -> bool:
        end = min(seen.sample_start + seen.sample_count, truth.start + truth.count)
        is_within = end - max(seen.sample_start, truth.start) > 0.6 * seen.sample_count
        return is_within and not is_floor(seen, truth) and shows(seen.occupied, seen.sample_count, truth)

    return sorted(filter(lies_on, detections), key=lambda seen: seen.power * seen.sample_count)
