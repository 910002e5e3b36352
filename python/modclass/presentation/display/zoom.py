"""Computing the picture of a view from the samples, on a thread of its own."""

import time
from concurrent.futures import Future, ThreadPoolExecutor

from ...common.arrays import Indices
from .feeds import Scene
from .grids import ROWS, View, grid_for
from .spectrogram import Spectrogram

REST = 2
"""While the stream runs, the thread rests so many times as long as it has worked, and leaves the rest to the radio."""
TURN = 1 << 23
"""The samples that it then transforms at one go, the newest first. The first picture of a view is made whole."""


class Zoom:
    def __init__(self, bins: int) -> None:
        self.bins = bins
        self.detail: Spectrogram | None = None
        """None while the overview is fine enough."""
        self.earlier: Spectrogram | None = None
        """It shows through until the detail is whole."""
        self.worker = ThreadPoolExecutor(1, "zoom")
        self.job: Future[Spectrogram] | None = None
        self.rests_until = 0.0
        self.failure: BaseException | None = None

    def layers(self, scene: Scene) -> list[Spectrogram]:
        """The finest comes last."""
        return [each for each in (scene.overview, self.earlier, self.detail) if each]

    def follow(self, scene: Scene, view: View, is_running: bool) -> None:
        """Call it for each frame."""
        grid = grid_for(view, self.bins)
        if not grid.is_finer_than(scene.overview.grid):
            self.detail = self.earlier = None
        elif not (self.detail and self.detail.grid.serves(grid, view)):
            self.earlier, self.detail = self.earlier or self.detail, Spectrogram(grid, 2 * ROWS)
            self.rests_until, self.failure = 0, None
        if self.job:
            if not self.job.done():
                return
            job, self.job = self.job, None
            self.failure = job.exception()
            if not self.failure and job.result() is self.detail:
                self.earlier = None
        if self.failure or time.monotonic() < self.rests_until:
            return
        wanted: list[tuple[Spectrogram, float, float]] = []
        if not is_running:
            wanted.append((scene.overview, scene.span.start, scene.span.stop))
        if self.detail:
            unsettled = grid.stride + grid.size // 2 if is_running else 0
            wanted.append((self.detail, view.begin, min(view.end, scene.source.held.stop - unsettled)))
        for layer, begin, end in wanted:
            if len(numbers := layer.missing(layer.grid.rows_in(begin, end), scene.source.held)):
                if is_paced := is_running and layer.computed > 0:
                    numbers = numbers[-TURN // (grid.size * grid.frames) :]
                self.job = self.worker.submit(self.fill, layer, numbers, scene, is_paced)
                return
        self.earlier = None

    def fill(self, layer: Spectrogram, numbers: Indices, scene: Scene, is_paced: bool) -> Spectrogram:
        began = time.monotonic()
        for _ in layer.fill(numbers, scene.source, scene.timeline):
            if layer not in (self.detail, scene.overview):
                return layer
        self.rests_until = time.monotonic() + is_paced * REST * (time.monotonic() - began)
        return layer
