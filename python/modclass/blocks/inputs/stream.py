"""What frames and images share. None spans a gap or a retune."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from gnuradio import gr
from numpy.typing import NDArray

from ... import blocks_python as runtime
from ...analysis.classifier import Classifier
from ...analysis.reports import Finding, Place, report
from ...model import Card, Model
from ...signals import Signal, Tuning


class Frame(NamedTuple):
    values: NDArray[Any]
    start: int
    tuning: Tuning

    def copied(self) -> "Frame":
        return self._replace(values=self.values.copy())


class Stream:
    """Items of the type `item`, of which `frame_items` make a frame that stands for `span` samples."""

    def __init__(self, tracker: runtime.TuningTracker, item: Any, frame_items: int, span: int, batch: int) -> None:
        self.tracker, self.item, self.frame_items, self.span, self.batch = tracker, item, frame_items, span, batch
        self.position = 0
        self.rows: NDArray[Any] = np.empty((0, 0))

    @property
    def batch_items(self) -> int:
        return self.batch * self.frame_items

    def check(self, card: Card) -> None:
        """Refuses a model that cannot read this stream."""

    def wanted(self) -> int:
        """How many more items complete a frame."""
        return self.frame_items

    def cut(self, items: NDArray[Any], tags: list[gr.tag_t], tag_origin: int) -> list[Frame]:
        raise NotImplementedError

    def findings(self, model: Model, values: NDArray[Any]) -> list[Finding]:
        raise NotImplementedError

    def stacked(self, frames: list[Frame]) -> NDArray[Any]:
        """In memory that the next batch reuses, since fresh pages cost more than the copy."""
        if len(self.rows) < len(frames):
            self.rows = np.empty((len(frames), *frames[0].values.shape), frames[0].values.dtype)
        for row, frame in enumerate(frames):
            self.rows[row] = frame.values
        return self.rows[: len(frames)]

    def judge(self, classifier: Classifier, frames: list[Frame]) -> Iterable[tuple[Signal, None]]:
        findings = self.findings(classifier.model, self.stacked(frames))
        return [
            (report(finding, Place(next(classifier.ids), frame.start, self.span, frame.tuning)), None)
            for finding, frame in zip(findings, frames, strict=True)
        ]
