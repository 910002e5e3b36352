"""The whole path from samples to signals, outside a flowgraph."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from operator import itemgetter

import numpy as np
from numpy.typing import ArrayLike

from .. import modclass_python as native
from ..common.arrays import Samples
from ..model import Model, ModelName, as_model
from ..signals import Signal, Tuning
from ..systems.loading import Catalogue, Folder, load_catalogue
from . import real
from .classifier import Classifier, Record
from .hindsight import with_hindsight

CHUNK = 1 << 18
BATCH_SECONDS = 0.05
"""Detections wait this long for others, since a pass of the network costs little more for many than for one."""


class Pipeline:
    """Finds and names the signals in one input, which may come in capture segments with different tunings."""

    def __init__(
        self,
        model: Model | ModelName = "default",
        whole: bool = False,
        wait_seconds: float = native.WAIT_SECONDS,
        systems: Folder | Catalogue | None = None,
    ) -> None:
        """With `whole`, detections hold every sample of a signal, and not only excerpts.

        No signal is watched for longer than `wait_seconds` before its first record. `systems` is a folder of entries
        to add to the catalogue.
        """
        self.detector = native.Detector(1, whole, wait_seconds)
        self.classifier = Classifier(as_model(model), load_catalogue(systems))
        self.tuning = Tuning()
        self.segments: list[tuple[int, Tuning]] = []
        """Where each that was run begins in the input, with its rate and its frequency."""
        self.recorded: dict[Tuning, float] = defaultdict(float)
        """The seconds that were run at each."""

    def run(self, chunks: Iterable[Samples], tuning: Tuning) -> Iterator[Record]:
        """The records of one capture segment, as they become known. Sample indices go on from the segment before."""
        self.begin(tuning)
        waiting: list[native.Detection] = []
        began = judged = self.detector.position
        for chunk in real.as_complex(chunks) if tuning.is_real else chunks:
            for first in range(0, len(chunk), CHUNK):
                waiting += self.detector.push(chunk[first : first + CHUNK])
                if self.detector.position >= judged + BATCH_SECONDS * tuning.rate:
                    yield from self.judge(waiting)
                    waiting, judged = [], self.detector.position
        yield from self.judge(waiting + self.detector.flush())
        step, tuned = 2 if tuning.is_real else 1, Tuning(tuning.sample_rate, tuning.center_hz)
        self.segments.append((step * began, tuned))
        self.recorded[tuned] += step * (self.detector.position - began) / tuning.rate

    def concluded(self, signals: Iterable[Signal]) -> list[Signal]:
        """As `in_order`, once all of the input has been run, and so with how long that was."""
        return [
            replace(signal, recorded_s=self.recorded[self.segments[self.segment_of(signal)][1]])
            for signal in in_order(signals)
        ]

    def segment_of(self, signal: Signal) -> int:
        """Its index in `segments`."""
        return bisect_right(self.segments, signal.sample_start, lo=1, key=itemgetter(0)) - 1

    def begin(self, tuning: Tuning) -> None:
        """Starts a capture segment, for a caller that is handed its samples and so cannot use run()."""
        self.tuning = tuning
        self.detector.restart(self.detector.position, tuning.rate / 2 if tuning.is_real else tuning.rate)

    def push(self, samples: Samples) -> Iterator[Record]:
        """Real samples have passed through `real.as_complex`."""
        return self.judge(self.detector.push(samples))

    def flush(self) -> Iterator[Record]:
        return self.judge(self.detector.flush())

    def judge(self, detections: list[native.Detection]) -> Iterator[Record]:
        if self.tuning.is_real:
            detections = [seen.before_decimation(2, real.SHIFT) for seen in detections]
        return self.classifier.judge([(seen, self.tuning) for seen in detections])


def in_order(signals: Iterable[Signal]) -> list[Signal]:
    """The final records of one whole run, each with all that its emitter showed, by start and then by frequency."""
    finals = with_hindsight([signal for signal in signals if signal.final])
    return sorted(finals, key=lambda signal: (signal.sample_start, signal.offset_hz))


def classify(
    iq: ArrayLike,
    sample_rate: float | None = None,
    center_hz: float | None = None,
    model: Model | ModelName = "default",
    is_real: bool = False,
    systems: Folder | None = None,
) -> list[Signal]:
    """Every signal in an array of complex samples, by start and then by frequency.

    Without `sample_rate`, frequencies are in cycles per sample. `is_real` takes real samples, such as audio.
    `systems` is a folder of entries to add to the catalogue.
    """
    iq = np.asarray(iq)
    if iq.ndim != 1 or not (is_real or np.iscomplexobj(iq)):
        raise ValueError(
            f"iq must be complex with the shape [samples], or real with is_real=True, not {iq.dtype} {list(iq.shape)}"
        )
    chunks = (iq[first : first + CHUNK].astype(np.complex64, copy=False) for first in range(0, len(iq), CHUNK))
    pipeline = Pipeline(model, systems=systems)
    records = pipeline.run(chunks, Tuning(sample_rate, center_hz, is_real=is_real))
    return pipeline.concluded(signal for signal, _ in records)


def single_out(records: Iterable[Record], wanted: int | None) -> Record | None:
    """The final record and the longest excerpt of the signal with an id, or of the one with the most energy."""
    excerpts: dict[int, native.Detection] = {}
    best: list[Record] = []
    for signal, seen in records:
        excerpts[signal.id] = excerpt = max(excerpts.get(signal.id, seen), seen, key=lambda each: len(each.iq))
        if signal.final:
            del excerpts[signal.id]
            if wanted in (None, signal.id):
                best = [max([*best, (signal, excerpt)], key=lambda pair: pair[1].power * pair[0].sample_count)]
    return best[0] if best else None
