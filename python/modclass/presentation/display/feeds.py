"""What the display shows, and the interface to whatever supplies that."""

from abc import ABC, abstractmethod
from collections import deque
from typing import NamedTuple

from ...labels import NOISE
from ...signals import Signal
from ...survey import Survey
from .boxes import Boxes
from .sources import Source
from .spectrogram import Spectrogram
from .timeline import Timeline

MOST_WAITING = 20_000


class Scene(NamedTuple):
    source: Source
    timeline: Timeline
    overview: Spectrogram
    """The whole passband, at one resolution."""
    boxes: Boxes
    span: range
    """The samples that the time axis can reach. A stream's begin before 0."""
    origin: int
    """The sample at 0 on the time axis."""


class Feed(ABC):
    """Any thread may call add_signal(), which never waits. The rest belongs to the thread that draws."""

    is_stream: bool
    is_running = False
    """Whether the scene moves on with time."""
    name: str
    """What saved files are called after."""

    def __init__(self, fft_size: int, most_boxes: int) -> None:
        self.fft_size = fft_size
        self.waiting: deque[Signal] = deque(maxlen=MOST_WAITING)
        self.boxes = Boxes(most_boxes)
        self.survey = Survey()

    @property
    def progress(self) -> float | None:
        """The share of a recording that has been searched, until that is done."""
        return None

    @property
    def remarks(self) -> list[str]:
        return []

    def add_signal(self, signal: Signal) -> None:
        if signal.label != NOISE:
            self.waiting.append(signal)

    def take_signals(self, recording: str | None = None) -> list[Signal]:
        signals = [self.waiting.popleft() for _ in range(len(self.waiting))]
        for signal in signals:
            self.boxes.add(signal)
            self.survey.add(signal, recording)
        return signals

    def advance(self, samples: int, timeline: Timeline) -> None:
        """Silence lowers each duty. After a retune, only the records tell the survey where the time was spent."""
        if len(timeline.passbands) == 1:
            self.survey.advance(samples / timeline.latest.rate)

    @abstractmethod
    def scene(self) -> Scene:
        """With all that has come since the last call."""

    @property
    @abstractmethod
    def usual_span(self) -> int:
        """The samples in the first view."""

    @abstractmethod
    def set_paused(self, paused: bool) -> None: ...
