"""Holding samples back until it is known which of them belong to a wanted signal."""

from collections import deque
from collections.abc import Collection, Iterator

from ..common.arrays import Samples
from ..model import Model
from ..signals import Signal, Tuning
from ..systems.loading import Catalogue
from .pipeline import Pipeline


class Gate:
    def __init__(
        self, model: Model, tuning: Tuning, window_seconds: float, margin: int, systems: Catalogue | None = None
    ) -> None:
        self.pipeline = Pipeline(model, wait_seconds=window_seconds, systems=systems)
        self.pipeline.classifier.schedule.longest_rest = 0  # Samples that have passed cannot be called back.
        self.pipeline.begin(tuning)
        self.detector, self.margin = self.pipeline.detector, margin
        self.held: deque[Samples] = deque()
        self.position = 0
        """The index in the stream of the first held sample."""
        self.signals: dict[int, Signal] = {}

    def push(self, samples: Samples, is_last: bool) -> None:
        if len(samples):
            self.held.append(samples.copy())
        records = [*self.pipeline.push(samples), *(self.pipeline.flush() if is_last else ())]
        self.signals |= {signal.id: signal for signal, _ in records}

    @property
    def ready(self) -> int:
        """How many held samples no later verdict can claim."""
        is_flushed = self.detector.settled == self.detector.position
        return max(self.detector.settled - (0 if is_flushed else self.margin) - self.position, 0)

    def pull(self, most: int) -> tuple[int, Samples]:
        """The next ready samples, and the index of the first."""
        first, count = self.position, min(most, self.ready)
        samples = self.held.popleft()
        if len(samples) > count:
            self.held.appendleft(samples[count:])
        self.position += min(count, len(samples))
        self.signals = {
            key: signal
            for key, signal in self.signals.items()
            if not signal.final or signal.sample_end + self.margin > first
        }
        return first, samples[:count]

    def spans(
        self, labels: Collection[str], least_confidence: float, first: int, end: int
    ) -> Iterator[tuple[int, int, Signal]]:
        """The parts from `first` to `end` in which a wanted signal is on, in order and without overlap."""
        for signal in sorted(self.signals.values(), key=lambda signal: signal.sample_start):
            is_labelled = (signal.label in labels or signal.family in labels) and signal.confidence >= least_confidence
            if is_labelled or signal.system in labels:
                begin = max(signal.sample_start - self.margin, first)
                stop = min(signal.sample_end + self.margin, end) if signal.final else end
                if begin < stop:
                    yield begin, stop, signal
                    first = stop
