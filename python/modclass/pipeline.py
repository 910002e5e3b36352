"""The whole path from samples to signals, outside a flowgraph."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import ArrayLike

from . import modclass_python as native
from . import real
from .arrays import Samples
from .classifier import Classifier
from .model import Model, ModelName, as_model
from .signals import Signal, Tuning

CHUNK = 1 << 18


class Pipeline:
    """Finds and names the signals in one input, which may come in stretches with different tunings."""

    def __init__(self, model: Model | ModelName = "default", whole: bool = False) -> None:
        """With `whole`, sightings hold every sample of a long signal, and not only excerpts."""
        self.detector = native.Detector(1, whole)
        self.classifier = Classifier(as_model(model))

    def sightings(self, chunks: Iterable[Samples], tuning: Tuning) -> Iterator[list[native.Sighting]]:
        if not tuning.is_real:
            yield from self.detect(chunks, tuning.rate)
            return
        for news in self.detect(real.as_complex(chunks), tuning.rate / 2):
            yield [seen.before_decimation(2, real.SHIFT) for seen in news]

    def detect(self, chunks: Iterable[Samples], rate: float) -> Iterator[list[native.Sighting]]:
        self.detector.restart(self.detector.position, rate)
        for chunk in chunks:
            for first in range(0, len(chunk), CHUNK):
                yield self.detector.push(chunk[first : first + CHUNK])
        yield self.detector.flush()

    def run(self, chunks: Iterable[Samples], tuning: Tuning) -> Iterator[tuple[Signal, native.Sighting]]:
        """The records of one unbroken stretch, as they become known. Sample indices go on from the stretch before."""
        for news in self.sightings(chunks, tuning):
            yield from self.classifier.judge([(seen, tuning) for seen in news])


def in_order(signals: Iterable[Signal]) -> list[Signal]:
    """The final records, by start and then by frequency."""
    return sorted(
        (signal for signal in signals if signal.final), key=lambda signal: (signal.sample_start, signal.offset_hz)
    )


def classify(
    iq: ArrayLike,
    sample_rate: float | None = None,
    center_hz: float | None = None,
    model: Model | ModelName = "default",
    is_real: bool = False,
) -> list[Signal]:
    """Every signal in an array of complex samples, by start and then by frequency.

    Without `sample_rate`, frequencies are in cycles per sample. `is_real` takes real samples, such as audio.
    """
    iq = np.asarray(iq)
    if iq.ndim != 1 or not (is_real or np.iscomplexobj(iq)):
        raise ValueError(
            f"iq must be complex with the shape [samples], or real with is_real=True, not {iq.dtype} {list(iq.shape)}"
        )
    chunks = (iq[first : first + CHUNK].astype(np.complex64, copy=False) for first in range(0, len(iq), CHUNK))
    return in_order(
        signal for signal, _ in Pipeline(model).run(chunks, Tuning(sample_rate, center_hz, is_real=is_real))
    )


def single_out(
    records: Iterable[tuple[Signal, native.Sighting]], wanted: int | None
) -> tuple[Signal, native.Sighting] | None:
    """The final record and the longest excerpt of the signal with an id, or of the one with the most energy."""
    excerpts: dict[int, native.Sighting] = {}
    best: list[tuple[Signal, native.Sighting]] = []
    for signal, seen in records:
        excerpts[signal.id] = excerpt = max(excerpts.get(signal.id, seen), seen, key=lambda each: len(each.iq))
        if signal.final:
            del excerpts[signal.id]
            if wanted in (None, signal.id):
                best = [max([*best, (signal, excerpt)], key=lambda pair: pair[1].power * pair[0].sample_count)]
    return best[0] if best else None
