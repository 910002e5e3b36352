"""Classifying files on every core, with their results in the order given."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from threading import Event, Lock

from ..arrays import Samples
from ..errors import ModclassError
from ..model import Model
from ..overview import Overview
from ..pipeline import Pipeline, in_order
from ..progress import Report
from ..recordings import Overrides, Recording, Stretch, open_recording
from ..recordings.extracts import ExtractWriter
from ..recordings.sigmf_reader import META
from ..recordings.sigmf_writer import annotate
from ..signals import Signal, Tuning
from .console import cause_of, complain, progress
from .options import cores
from .printer import Printer


@dataclass(frozen=True)
class Outputs:
    as_json: bool
    annotate: Path | None
    plot: Path | None
    extract: Path | None


@dataclass
class Job:
    recording: Recording
    stem: str
    """Names its outputs; no other job has the same."""
    printer: Printer
    overview: Overview | None


def read_ahead(chunks: Iterator[Samples]) -> Iterator[Samples]:
    """Reads each chunk while the one before is searched."""
    with ThreadPoolExecutor(1) as reader:
        coming = reader.submit(next, chunks, None)
        while (chunk := coming.result()) is not None:
            coming = reader.submit(next, chunks, None)
            yield chunk


class Batch:
    def __init__(self, files: Sequence[str], overrides: Overrides, outputs: Outputs) -> None:
        self.outputs = outputs
        self.several = len(files) > 1
        self.succeeded = True
        self.jobs: list[Job] = []
        self.abandoned = Event()
        self.counting = Lock()
        self.samples_read = 0
        stems: Counter[str] = Counter()
        for name in files:
            try:
                recording = open_recording(name, overrides)
            except ModclassError as error:
                self.fail(str(error))
                continue
            stem = "stdin" if name == "-" else Path(name).stem
            stems[stem] += 1
            self.jobs.append(
                Job(
                    recording,
                    stem if stems[stem] == 1 else f"{stem}~{stems[stem]}",
                    Printer(outputs.as_json, name, self.several),
                    None,
                )
            )
        self.sample_count = sum(job.recording.sample_count or 0 for job in self.jobs)

    def fail(self, message: str) -> None:
        complain(message)
        self.succeeded = False

    def run(self, load_model: Callable[[], Model]) -> bool:
        """Whether every file was classified. One that fails does not stop the rest."""
        if not self.jobs:
            return False
        model = load_model()
        pool = ThreadPoolExecutor(cores())
        try:
            with progress() as report:
                # A pipe may never end, so its signals are printed as they come, and on this thread, which hears Ctrl-C.
                futures = [
                    pool.submit(self.find, job, model, report) if job.recording.files else None for job in self.jobs
                ]
                for job, future in zip(self.jobs, futures, strict=True):
                    try:
                        self.finish(job, future.result() if future else self.find(job, model, report))
                    except BrokenPipeError:
                        raise
                    except (ModclassError, OSError) as error:
                        self.fail(f"{job.recording.name}: {cause_of(error)}")
        finally:
            self.abandoned.set()
            pool.shutdown(cancel_futures=True)
        return self.succeeded

    def chunks(self, job: Job, stretch: Stretch, report: Report) -> Iterator[Samples]:
        chunks = job.recording.chunks(stretch)
        for chunk in read_ahead(chunks) if job.recording.files else chunks:
            if self.abandoned.is_set():
                raise CancelledError
            yield job.overview.add(chunk) if job.overview else chunk
            if job.recording.files:
                with self.counting:
                    self.samples_read += len(chunk)
                    report("Classifying", self.samples_read, self.sample_count)

    def find(self, job: Job, model: Model, report: Report) -> list[Signal]:
        outputs, recording = self.outputs, job.recording
        job.overview = Overview(recording.sample_count) if outputs.plot else None
        extracts = ExtractWriter(outputs.extract, job.stem) if outputs.extract else None
        pipeline = Pipeline(model, whole=extracts is not None)
        signals = []
        for stretch in recording.stretches:
            for signal, seen in pipeline.run(self.chunks(job, stretch, report), stretch.tuning):
                if extracts:
                    extracts.write(signal, seen)
                if signal.final and not recording.files:
                    job.printer(signal)
                if signal.final and (recording.files or outputs.plot or outputs.annotate):
                    signals.append(signal)
        return in_order(signals)

    def finish(self, job: Job, signals: list[Signal]) -> None:
        recording = job.recording
        for note in recording.notes:
            complain(f"{recording.name}: {note}")
        for signal in signals if recording.files else ():
            job.printer(signal)
        if self.outputs.annotate:
            annotate(recording, signals, self.place(self.outputs.annotate, job, META))
        if self.outputs.plot and job.overview:
            from ..plots.boxes import draw_boxes

            tunings = [stretch.tuning for stretch in recording.stretches]
            retuned = len({tuning.center_hz for tuning in tunings}) > 1
            tuning = Tuning(tunings[0].sample_rate, None if retuned else tunings[0].center_hz)
            draw_boxes(
                job.overview, signals, tuning, Path(recording.name).name, self.place(self.outputs.plot, job, ".png")
            )
            job.overview = None

    def place(self, out: Path, job: Job, suffix: str) -> Path:
        if not (self.several or out.is_dir()):
            return out
        out.mkdir(parents=True, exist_ok=True)
        return out / f"{job.stem}{suffix}"
