"""Cutting a stream into the frames or images that a model judges. None spans a gap or a retune."""

from typing import Any, NamedTuple

import numpy as np
from gnuradio import gr
from numpy.typing import NDArray

from .. import blocks_python as runtime
from ..signals import Tuning
from .results import as_tuning


class Frame(NamedTuple):
    values: NDArray[Any]
    start: int
    tuning: Tuning

    def copied(self) -> "Frame":
        return self._replace(values=self.values.copy())


class SampleFramer:
    def __init__(self, tracker: runtime.TuningTracker, span: int) -> None:
        self.tracker, self.span = tracker, span
        self.position = 0
        self.spare = np.zeros(0, np.complex64)

    def wanted(self) -> int:
        return self.span - len(self.spare)

    def cut(self, samples: NDArray[Any], tags: list[gr.tag_t], tag_origin: int) -> list[Frame]:
        frames = []
        for stretch in self.tracker.advance(len(samples), tags, tag_origin):
            tuning, start = as_tuning(stretch.tuned), stretch.first
            part = samples[start - self.position : stretch.end - self.position]
            if len(self.spare) and not stretch.follows_break:
                part, start = np.concatenate([self.spare, part]), start - len(self.spare)
            whole = len(part) // self.span * self.span
            frames += [
                Frame(part[first : first + self.span], start + first, tuning) for first in range(0, whole, self.span)
            ]
            self.spare = part[whole:].copy()
        self.position += len(samples)
        return frames


class ImageFramer:
    """Each item is the image of `span` samples."""

    def __init__(self, tracker: runtime.TuningTracker, span: int) -> None:
        self.tracker, self.span = tracker, span
        self.position = 0

    def wanted(self) -> int:
        return 1

    def cut(self, images: NDArray[Any], tags: list[gr.tag_t], tag_origin: int) -> list[Frame]:
        stretches = self.tracker.advance(
            len(images) * self.span, runtime.unwrapped_tunings(tags), tag_origin * self.span
        )
        frames = [
            Frame(images[index - self.position], index * self.span, as_tuning(stretch.tuned))
            for stretch in stretches
            for index in range(-(-stretch.first // self.span), stretch.end // self.span)
        ]
        self.position += len(images)
        return frames
