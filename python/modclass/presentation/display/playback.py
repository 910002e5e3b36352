"""A recording on the display, while another thread searches it."""

from collections import deque
from collections.abc import Iterable, Mapping
from itertools import accumulate
from pathlib import Path

from ...analysis.hindsight import with_hindsight
from ...errors import cause_of
from ...recordings import Recording
from ...signals import Signal, Tuning
from .boxes import Boxes
from .feeds import Feed, Scene
from .grids import ROWS, View, grid_for
from .sources import Stored
from .spectrogram import Spectrogram
from .timeline import Timeline

FFT_SIZE = 1024
MOST_BOXES = 200_000


class Playback(Feed):
    is_stream = False

    def __init__(self, recording: Recording) -> None:
        super().__init__(FFT_SIZE, MOST_BOXES)
        self.name, self.notes = Path(recording.name).stem, recording.notes
        self.searched = 0
        self.recorded: Mapping[Tuning, float] = {}
        """The seconds that have been searched at each tuning."""
        self.failure: Exception | None = None
        self.source = Stored(recording)
        segments = recording.stretches
        firsts = accumulate((recording.count_in(each) for each in segments), initial=0)
        self.timeline = Timeline(zip(firsts, (each.tuning for each in segments), strict=False))
        whole = View(0 if segments[0].tuning.is_real else -0.5, 0.5, 0, self.usual_span)
        self.overview = Spectrogram(grid_for(whole, FFT_SIZE), 2 * ROWS)
        self.revised: Boxes | None = None

    @property
    def usual_span(self) -> int:
        return len(self.source.held)

    @property
    def progress(self) -> float | None:
        return None if self.revised or self.failure else self.searched / self.usual_span

    @property
    def remarks(self) -> list[str]:
        return [f"the search failed: {cause_of(self.failure)}"] if self.failure else self.notes

    def follow(self, signals: Iterable[Signal]) -> None:
        """Takes the search's records as they come. At the end each box gains what its emitter showed later."""
        finals: deque[Signal] = deque(maxlen=MOST_BOXES)
        for signal in signals:
            self.add_signal(signal)
            if signal.final:
                finals.append(signal)
        revised = Boxes(MOST_BOXES)
        for signal in with_hindsight(finals):
            revised.add(signal)
        self.revised = revised

    def scene(self) -> Scene:
        revised = self.revised  # Before the last records are taken, which come before it.
        self.take_signals(self.name)
        self.advance(self.searched, self.timeline)
        if revised and revised is not self.boxes:
            self.boxes = revised
            self.survey.conclude(self.name, self.recorded)
        return Scene(self.source, self.timeline, self.overview, self.boxes, self.source.held, 0)

    def set_paused(self, paused: bool) -> None:
        """A recording stands still."""
