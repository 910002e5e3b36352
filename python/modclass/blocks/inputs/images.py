"""A stream of spectrogram images. Only a model that was trained on that shape reads them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pmt
from gnuradio import gr
from numpy.typing import NDArray

from ... import blocks_python as runtime
from ...analysis.classifier import Classifier
from ...analysis.frames import judge_images
from ...analysis.reports import Finding
from ...errors import ModelError
from ...model import Card, Model
from ...model.inputs.kinds import ImageInput
from ...signals import Signal
from ..results import as_tuning
from ..spectrogram_image import FILLED
from .stream import Frame, Stream

BATCH_IMAGES = 32


class ImageStream(Stream):
    def __init__(self, tracker: runtime.TuningTracker, card: Card, shape: Sequence[int] | None) -> None:
        self.shape = (1, *(shape or (card.input if card.input.kind == "image" else ImageInput()).shape))[-3:]
        self.check(card)
        super().__init__(tracker, (np.float32, (math.prod(self.shape),)), 1, card.input.stride, BATCH_IMAGES)
        self.short_spans: dict[int, int] = {}
        """By its first sample, how many an image stands for that the input did not fill."""

    def check(self, card: Card) -> None:
        if card.input.kind == "image" and card.input.transform != "stft":
            raise ModelError(f"the model reads {card.input.transform} images, which it makes itself; use the input iq")
        if card.input.kind != "image" or self.shape != card.input.shape:
            given, needed = ("x".join(map(str, shape)) for shape in (self.shape, card.input.shape))
            raise ModelError(
                f"the model reads {card.input.kind} of the shape {needed}, but the input is images of the shape {given}"
            )

    def cut(self, images: NDArray[Any], tags: list[gr.tag_t], tag_origin: int) -> list[Frame]:
        segments = self.tracker.advance(
            len(images) * self.span, runtime.unwrapped_tunings(tags), tag_origin * self.span
        )
        frames = [
            Frame(images[index - self.position], index * self.span, as_tuning(segment.tuned))
            for segment in segments
            for index in range(-(-segment.first // self.span), segment.end // self.span)
        ]
        for tag in tags:
            if pmt.eq(tag.key, FILLED):
                start = (self.position + tag.offset - tag_origin) * self.span
                self.short_spans[start] = round(pmt.to_double(tag.value) * self.span)
        self.position += len(images)
        return frames

    def findings(self, model: Model, values: NDArray[Any]) -> list[Finding]:
        return judge_images(model, values)

    def judge(self, classifier: Classifier, frames: list[Frame]) -> Iterator[tuple[Signal, None]]:
        for signal, _ in super().judge(classifier, frames):
            span = self.short_spans.pop(signal.sample_start, None)
            yield replace(signal, sample_count=span) if span else signal, None
