"""Classifying files on every core or on a cluster, with their results in the order given."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from threading import Event, Lock

from ..batch.task import Outcome, Task
from ..common.progress import Report
from ..errors import ModclassError, cause_of
from ..model import Model
from ..recordings import Overrides, Recording, open_each
from ..recordings.sigmf_metadata import META
from ..recordings.sigmf_writer import annotate
from ..signals import Signal, Tuning
from .console import complain, progress
from .guards import check_picture
from .options import cores
from .printer import OutputLost, Printer

Waiter = Callable[[], Outcome]


@dataclass(frozen=True)
class Outputs:
    as_json: bool = False
    annotate: Path | None = None
    plot: Path | None = None
    extract: Path | None = None


@dataclass(frozen=True)
class Job:
    recording: Recording
    stem: str
    """Names its outputs; no other job has the same."""
    printer: Callable[[Signal], None]


class Batch:
    """A file that fails does not stop the rest."""

    def __init__(
        self, files: Sequence[str], overrides: Overrides, outputs: Outputs, systems: Path | None = None
    ) -> None:
        self.outputs = outputs
        self.task = Task(overview=outputs.plot is not None, systems=systems and systems.expanduser().absolute())
        self.succeeded = True
        recordings, refusals = open_each(files, overrides)
        for error in refusals:
            self.fail(str(error))
        self.several = len(recordings) + len(refusals) > 1
        if outputs.plot and not (self.several or outputs.plot.is_dir()):
            check_picture(outputs.plot, files)
        self.jobs: list[Job] = []
        stems: Counter[str] = Counter()
        for recording in recordings:
            stem = "stdin" if recording.name == "-" else Path(recording.name).stem
            stems[stem] += 1
            printer = self.printer_for(recording)
            self.jobs.append(Job(recording, stem if stems[stem] == 1 else f"{stem}~{stems[stem]}", printer))

    def printer_for(self, recording: Recording) -> Callable[[Signal], None]:
        return Printer(self.outputs.as_json, recording.name, self.several)

    def fail(self, message: str) -> None:
        complain(message)
        self.succeeded = False

    def run_here(self, model: Model) -> None:
        with progress() as report, self.threads(model, report) as start:
            self.collect([start(job) for job in self.jobs], lambda *_: None)

    def run_elsewhere(self, start: Callable[[Recording], Waiter]) -> None:
        if pipes := [job.recording.name for job in self.jobs if not job.recording.files]:
            raise ModclassError(f"{pipes[0]}: a pipe cannot be sent to a cluster")
        with progress() as report:
            self.collect([start(job.recording) for job in self.jobs], report)

    @contextmanager
    def threads(self, model: Model, report: Report) -> Iterator[Callable[[Job], Waiter]]:
        pool, abandoned, counting = ThreadPoolExecutor(cores()), Event(), Lock()
        done, total = 0, sum(job.recording.sample_count or 0 for job in self.jobs)

        def count(samples: int) -> None:
            nonlocal done
            if abandoned.is_set():
                raise CancelledError
            with counting:
                done += samples
                report("Classifying", done, total)

        def start(job: Job) -> Waiter:
            task = replace(self.task, extract=self.outputs.extract and self.outputs.extract / job.stem)
            if job.recording.files:
                return pool.submit(replace(task, on_chunk=count).run, job.recording, model).result
            # A pipe may never end, so its signals are printed as they come, and on this thread, which hears Ctrl-C.
            is_needed = bool(self.outputs.plot or self.outputs.annotate)
            return partial(replace(task, on_signal=job.printer, keep=is_needed).run, job.recording, model)

        try:
            yield start
        finally:
            abandoned.set()
            pool.shutdown(cancel_futures=True)

    def collect(self, waiters: list[Waiter], report: Report) -> None:
        waiters.reverse()  # Each is dropped when it is done, and its results with it.
        for number, job in enumerate(self.jobs, 1):
            try:
                self.finish(job, waiters.pop()())
            except OutputLost:
                raise
            except (ModclassError, OSError) as error:
                self.fail(f"{job.recording.name}: {cause_of(error)}")
            report("Classifying", number, len(self.jobs))

    def finish(self, job: Job, found: Outcome) -> None:
        recording = job.recording
        for note in found.notes:
            complain(f"{recording.name}: {note}")
        for signal in found.signals if recording.files else ():
            job.printer(signal)
        if self.outputs.annotate:
            out = self.place(self.outputs.annotate, job, META)
            if spared := annotate(recording, found.signals, out):
                complain(f"{out}: {spared} of the signals kept an annotation that may have been corrected by hand")
        if self.outputs.plot and found.overview:
            from ..presentation.plots.boxes import draw_boxes

            first, *others = (segment.tuning for segment in recording.stretches)
            is_retuned = any(each.center_hz != first.center_hz for each in others)
            tuning = Tuning(first.sample_rate, None if is_retuned else first.center_hz, is_real=first.is_real)
            if any(each.sample_rate != first.sample_rate for each in others):
                tuning = Tuning()
            draw_boxes(
                found.overview,
                found.signals,
                tuning,
                Path(recording.name).name,
                self.place(self.outputs.plot, job, ".png"),
            )

    def place(self, out: Path, job: Job, suffix: str) -> Path:
        if not (self.several or out.is_dir()):
            return out
        out.mkdir(parents=True, exist_ok=True)
        return out / f"{job.stem}{suffix}"
