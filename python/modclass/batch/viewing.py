"""Searching a recording while it is on the display."""

from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread

from ..analysis.pipeline import Pipeline
from ..common.arrays import Samples
from ..model import Model, ModelName
from ..presentation.display.playback import Playback
from ..recordings import CaptureSegment, Recording
from .task import read_ahead, verifying


@contextmanager
def searching(recording: Recording, model: Model | ModelName, systems: Path | None) -> Iterator[Playback]:
    """The search stops when the block is left."""
    playback, left = Playback(recording), Event()

    def chunks(segment: CaptureSegment) -> Iterator[Samples]:
        for chunk in read_ahead(recording.chunks(segment)):
            if left.is_set():
                raise CancelledError
            yield chunk
            playback.searched += len(chunk)

    def search() -> None:
        try:
            with suppress(CancelledError), verifying(recording):
                pipeline = Pipeline(model, systems=systems)
                playback.recorded = pipeline.recorded
                records = (each for part in recording.stretches for each in pipeline.run(chunks(part), part.tuning))
                playback.follow(signal for signal, _ in records)
        except Exception as error:  # Nobody else would hear of it.
            playback.failure = error

    searcher = Thread(target=search, name="search")
    searcher.start()
    try:
        yield playback
    finally:
        left.set()
        searcher.join()
