from collections import deque
from collections.abc import Sequence
from typing import Any

import numpy as np
import pmt
from gnuradio import gr

from ..analysis.gating import Gate
from ..model import Model, ModelName
from ..signals import Tuning
from ..systems.loading import Folder
from .base import WORK_DONE
from .gated import MOST_AT_ONCE, Gated

OPENED = pmt.intern("modclass_label")


class label_gate(Gated):
    """Passes a complex stream only while it holds a signal with one of the `labels`, from that signal's first sample.

    It classifies the stream itself, and delays it by up to about `window_seconds` to do so.

    Args:
        labels: Labels, families or systems, as a list or with commas between. A system passes once it is confirmed.
        drop: Leave out the other samples. By default they become zeros, which keeps the rate and every index.
        margin: Samples to pass before and after each signal.
        systems: A folder of entries to add to the catalogue.
    """

    def __init__(
        self,
        sample_rate: float,
        labels: str | Sequence[str],
        least_confidence: float = 0.5,
        drop: bool = False,
        margin: int = 256,
        window_seconds: float = 1.0,
        model: Model | ModelName = "default",
        systems: Folder | None = None,
    ) -> None:
        if margin < 0:
            raise ValueError(f"margin must be positive, not {margin}")
        super().__init__(np.complex64, Tuning(sample_rate), window_seconds, margin, model, systems)
        self.set_labels(labels)
        self.set_least_confidence(least_confidence)
        self.drop = drop
        self.tags: deque[tuple[int, gr.tag_t]] = deque()
        self.passed_until = -1

    def set_least_confidence(self, least_confidence: float) -> None:
        if not 0 <= least_confidence <= 1:
            raise ValueError(f"least_confidence must be from 0 to 1, not {least_confidence}")
        self.least_confidence = least_confidence

    def forecast(self, noutput_items: int, ninputs: int) -> list[int]:
        return [0] if self.gate and self.gate.ready else super().forecast(noutput_items, ninputs)

    def general_work(self, inputs: list[Any], outputs: list[Any]) -> int:
        if not (gate := self.gate):
            return WORK_DONE
        # It reads on while it writes, or a source would wait for as long as an audio sink takes to play the backlog.
        if len(inputs[0]) and gate.ready < 2 * gate.detector.longest_lag:
            samples, tags, origin, is_last = self.take(inputs[0], MOST_AT_ONCE)
            self.tags.extend((tag.offset - origin + gate.detector.position, tag) for tag in tags)
            gate.push(samples, is_last)
            self.release(len(samples), is_last)
        written = 0
        while gate.ready and written < len(outputs[0]):
            written += self.write(gate, outputs[0][written:], self.nitems_written(0) + written)
        return written

    def write(self, gate: Gate, out: Any, out_index: int) -> int:
        first, samples = gate.pull(len(out))
        is_open = np.zeros(len(samples), bool)
        marks = []
        for begin, end, signal in gate.spans(self.labels, self.least_confidence, first, first + len(samples)):
            is_open[begin - first : end - first] = True
            if begin != self.passed_until:
                marks.append((begin, OPENED, pmt.intern(signal.label), pmt.PMT_F))
            self.passed_until = end
        while self.tags and self.tags[0][0] < first + len(samples):
            index, tag = self.tags.popleft()
            marks.append((index, tag.key, tag.value, tag.srcid))
        for index, *content in marks:  # A tag on a dropped sample goes to the next that passes.
            self.add_item_tag(
                0, out_index + int(is_open[: index - first].sum() if self.drop else index - first), *content
            )
        passed = samples[is_open] if self.drop else np.where(is_open, samples, 0)
        out[: len(passed)] = passed
        return len(passed)
