"""Analysing one whole recording, here or on a worker."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from ..analysis.pipeline import Pipeline
from ..common.arrays import Samples
from ..model import Model
from ..presentation.overview import Overview
from ..recordings import CaptureSegment, Recording
from ..recordings.extracts import ExtractWriter
from ..recordings.sigmf_reader import verify
from ..signals import Signal, Tuning


def read_ahead(chunks: Iterator[Samples]) -> Iterator[Samples]:
    """Reads and decodes each chunk while the one before is searched."""
    with ThreadPoolExecutor(1) as reader:
        coming = reader.submit(next, chunks, None)
        while (chunk := coming.result()) is not None:
            coming = reader.submit(next, chunks, None)
            yield chunk


@contextmanager
def verifying(recording: Recording) -> Iterator[None]:
    """Checks its checksum meanwhile, on another core."""
    abandoned = Event()
    with ThreadPoolExecutor(1) as aside:
        checked = aside.submit(verify, recording, abandoned)
        try:
            yield
            checked.result()
        finally:
            abandoned.set()


@dataclass(frozen=True)
class Outcome:
    signals: list[Signal]
    notes: list[str]
    overview: Overview | None
    recorded: dict[Tuning, float]
    """Seconds at each tuning."""


@dataclass(frozen=True)
class Task:
    """What is wanted of a recording, besides its signals."""

    overview: bool = False
    extract: Path | None = None
    """The folder and the prefix of files for each signal's samples."""
    on_chunk: Callable[[int], None] | None = None
    """Told how many more samples have been read."""
    on_signal: Callable[[Signal], None] | None = None
    """Given each signal as it ends."""
    keep: bool = True
    """A pipe may never end, so its signals need not be kept."""
    systems: Path | None = None
    """A folder of entries to add to the catalogue."""

    def run(self, recording: Recording, model: Model) -> Outcome:
        overview = Overview(recording.sample_count) if self.overview else None
        extracts = ExtractWriter(self.extract.parent, self.extract.name) if self.extract else None
        pipeline, signals = Pipeline(model, whole=extracts is not None, systems=self.systems), []

        def chunks(segment: CaptureSegment) -> Iterator[Samples]:
            read = recording.chunks(segment)
            for chunk in read_ahead(read) if recording.files else read:
                yield overview.add(chunk) if overview else chunk
                if self.on_chunk:
                    self.on_chunk(len(chunk))

        with verifying(recording):
            for segment in recording.stretches:
                for signal, seen in pipeline.run(chunks(segment), segment.tuning):
                    if extracts:
                        extracts.write(signal, seen)
                    if signal.final and self.on_signal:
                        self.on_signal(signal)
                    if signal.final and self.keep:
                        signals.append(signal)
        return Outcome(pipeline.concluded(signals), recording.notes, overview, pipeline.recorded)
