"""A stream of samples, cut into frames. Any model reads those."""

from typing import Any

import numpy as np
from gnuradio import gr
from numpy.typing import NDArray

from ... import blocks_python as runtime
from ... import modclass_python as native
from ...analysis.frames import judge_frames
from ...analysis.reports import Finding
from ...model import Model
from ..results import as_tuning
from .stream import Frame, Stream

BATCH_SAMPLES = 1 << 19


class SampleStream(Stream):
    def __init__(self, tracker: runtime.TuningTracker, size: int) -> None:
        if not native.SHORTEST_FRAME <= size <= native.LONGEST_FRAME:
            raise ValueError(f"frame_size must be from {native.SHORTEST_FRAME} to {native.LONGEST_FRAME}, not {size}")
        super().__init__(tracker, np.complex64, size, size, BATCH_SAMPLES // size)
        self.spare = np.zeros(0, np.complex64)

    def wanted(self) -> int:
        return self.span - len(self.spare)

    def cut(self, samples: NDArray[Any], tags: list[gr.tag_t], tag_origin: int) -> list[Frame]:
        frames = []
        for segment in self.tracker.advance(len(samples), tags, tag_origin):
            tuning, start = as_tuning(segment.tuned), segment.first
            part = samples[start - self.position : segment.end - self.position]
            if len(self.spare) and not segment.follows_break:
                lacking = self.wanted()
                self.spare = np.concatenate([self.spare, part[:lacking]])
                if len(part) < lacking:
                    continue
                part, start = part[lacking:], start + lacking
                frames.append(Frame(self.spare, start - self.span, tuning))
            whole = len(part) // self.span * self.span
            frames += [
                Frame(part[first : first + self.span], start + first, tuning) for first in range(0, whole, self.span)
            ]
            self.spare = part[whole:].copy()
        self.position += len(samples)
        return frames

    def findings(self, model: Model, values: NDArray[Any]) -> list[Finding]:
        return judge_frames(model, values)
