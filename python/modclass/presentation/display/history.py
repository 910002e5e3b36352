"""The recent past of a stream. The flowgraph only copies samples in: all else is done when the screen asks."""

from ...common.arrays import Samples
from ...signals import Tuning
from .feeds import Feed, Scene
from .grids import ROWS, Grid
from .sources import Ring
from .spectrogram import Spectrogram
from .timeline import Timeline

MOST_BOXES = 20_000
OVERVIEW_CELLS = 1 << 26
SPARE_SHARE = 8
"""While a pause keeps the samples, the waterfall goes on from a ring so many times smaller."""
UNKNOWN_RATE = 1e6
"""Sets the speed of the waterfall where the rate is not known."""


class History(Feed):
    is_stream = is_running = True
    name = "signal"

    def __init__(self, tuning: Tuning, seconds: float, fft_size: int, memory_mb: float) -> None:
        if not 16 <= fft_size <= 16384 or fft_size % 2:
            raise ValueError(f"fft_size must be even and from 16 to 16384, not {fft_size}")
        if not 16 <= memory_mb <= 1 << 20:
            raise ValueError(f"memory_mb must be from 16 to {1 << 20}, not {memory_mb}")
        super().__init__(fft_size, MOST_BOXES)
        self.set_seconds(seconds)
        self.capacity = int(memory_mb * 1e6 / 8)
        self.ring, self.timeline, self.end = Ring(self.capacity), Timeline([(0, tuning)]), 0
        self.overview = self.new_overview()
        self.paused: Scene | None = None

    def set_seconds(self, seconds: float) -> None:
        if not 0 < seconds <= 3600:
            raise ValueError(f"seconds must be from 0 to 3600, not {seconds}")
        self.seconds = seconds

    def add_samples(self, samples: Samples) -> None:
        self.ring.write(self.end, samples)
        self.end += len(samples)

    def retune(self, first: int, tuning: Tuning) -> None:
        self.timeline = self.timeline.then(first, tuning)

    @property
    def rate(self) -> float:
        return self.timeline.latest.rate if self.timeline.latest.has_rate else UNKNOWN_RATE

    @property
    def usual_span(self) -> int:
        return max(round(self.rate * self.seconds), ROWS)

    @property
    def grid(self) -> Grid:
        return Grid.whole(self.fft_size, round(self.usual_span / ROWS))

    def new_overview(self) -> Spectrogram:
        return Spectrogram(grid := self.grid, OVERVIEW_CELLS // max(grid.columns, 1024))

    def scene(self) -> Scene:
        for signal in self.take_signals():
            if self.paused and signal.sample_start < self.paused.span.stop:
                self.paused.boxes.add(signal)
        latest = self.latest()
        return self.paused or latest

    def latest(self) -> Scene:
        if self.grid != self.overview.grid:
            self.overview = self.new_overview()
        ring, timeline, end, overview = self.ring, self.timeline, self.end, self.overview
        self.advance(end, timeline)
        size, stride, *_ = overview.grid
        whole = max(end - size // 2, 0) // stride
        # No more than a screenful, which an unthrottled source cannot outrun.
        for _ in overview.fill(overview.missing(range(whole - ROWS, whole), ring.held), ring, timeline):
            pass
        end = whole * stride
        reach = min(end, len(overview.numbers) * stride)
        return Scene(ring, timeline, overview, self.boxes, range(end - max(reach, self.usual_span), end), end)

    def set_paused(self, paused: bool) -> None:
        """A pause keeps its ring for good, so that what is being saved from it cannot be overwritten."""
        if paused == self.is_running:
            scene = self.latest()
            self.ring = Ring(self.capacity // SPARE_SHARE if paused else self.capacity)
            self.paused = scene._replace(overview=scene.overview.copy(), boxes=scene.boxes.copy()) if paused else None
            self.is_running = not paused
