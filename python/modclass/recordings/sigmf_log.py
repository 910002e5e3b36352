"""A log of signals as SigMF annotations, for the samples that a File Sink may save beside it."""

import json
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from threading import RLock, Timer
from typing import Any

from ..common.files import has_content, rewriting, turn_at
from ..errors import RecordingError
from ..signals import Signal, Tuning
from .corrections import CHECKSUM
from .sigmf_metadata import Fields, MetadataTooLarge, pair_of, read_metadata, start_of
from .sigmf_writer import GENERATOR, annotation, capture, metadata_text, new_metadata

REST_PER_SAVE = 20
"""The whole file is rewritten each time, so the next save waits this many times as long as the last one took."""


def is_log(metadata: Fields) -> bool:
    """Generated scenes and extracts have the same recorder, but do not say whether they have samples."""
    fields = metadata["global"]
    was_annotated = any(CHECKSUM in each for each in metadata["annotations"])
    return fields.get("core:recorder") == GENERATOR and "core:metadata_only" in fields and not was_annotated


def read_log(path: Path) -> Fields:
    if not has_content(path):
        return new_metadata([])
    try:
        metadata = read_metadata(path)
    except RecordingError as error:
        raise type(error)(f"{path}: {error}") from error
    if not is_log(metadata):
        raise RecordingError(f"{path} describes another recording, and is not a log of signals; choose another name")
    return metadata


def journal_of(path: Path) -> Path:
    return path.resolve().with_name(f"{path.resolve().name}.unsaved")


def journal_line(signal: Signal) -> bytes:
    """The arguments of `add`. It begins by ending any line that was cut off."""
    tuned = None if signal.center_hz is None else round(signal.center_hz - (signal.offset_hz or 0), 3)
    seconds = signal.time.timestamp() if signal.time else None
    return f"\n{json.dumps([annotation(signal), signal.sample_rate, tuned, seconds])}".encode()


def read_journal(path: Path) -> Iterator[list[Any]]:
    for line in path.read_bytes().splitlines() if path.exists() else ():
        with suppress(ValueError):
            yield json.loads(line)


def add(metadata: Fields, box: Fields, rate: float | None, tuned: float | None, seconds: float | None) -> None:
    fields, captures, start = metadata["global"], metadata["captures"], box["core:sample_start"]
    if rate and fields.setdefault("core:sample_rate", rate) != rate:
        box["modclass:sample_rate"] = rate
    if tuned is not None:  # The captures cannot tell it where several runs share the file.
        box["modclass:tuned_hz"] = tuned
    metadata["annotations"].append(box)
    if not captures:
        captures.append(capture(Tuning(None, tuned, Tuning(rate, None, seconds, start).seconds_at(0))))
    elif captures[-1].get("core:frequency") != tuned and start > start_of(captures[-1]):
        captures.append(capture(Tuning(None, tuned, seconds, start)))


def add_journal(metadata: Fields, journal: Path) -> None:
    for entry in read_journal(journal):
        add(metadata, *entry)


class SigmfLog:
    """Each save adds to the file as it is then, so that other writers' records and the user's edits stay.

    Until then records wait in a journal beside it, so those of a writer that was killed go in with the next save.
    A file that is full goes on in NAME-2.sigmf-meta, and so on.
    """

    def __init__(self, path: Path) -> None:
        self.first = self.path = path
        self.parts = 1
        self.journal = journal_of(path)
        self.saving = RLock()
        self.next_save = 0.0
        self.timer: Timer | None = None
        self.save()

    @staticmethod
    def check(path: Path) -> None:
        with suppress(MetadataTooLarge):
            read_log(path)

    def write(self, signal: Signal) -> None:
        with self.saving:
            with turn_at(self.journal), self.journal.open("ab") as journal:
                journal.write(journal_line(signal))
            if (wait := self.next_save - time.monotonic()) <= 0:
                self.save()
            elif self.timer is None:
                self.timer = Timer(wait, self.save_overdue)
                self.timer.start()

    def save_overdue(self) -> None:
        """A failure here comes again at the next write or at the close, which can report it."""
        with self.saving, suppress(OSError, RecordingError):
            if self.journal.exists():
                self.save()

    def save(self) -> None:
        with self.saving:
            if self.timer:
                self.timer.cancel()
                self.timer = None
            while True:
                try:
                    return self.save_part()
                except MetadataTooLarge:
                    if not has_content(self.path):
                        raise
                    self.parts += 1
                    self.path = self.first.with_stem(f"{self.first.stem}-{self.parts}")

    def save_part(self) -> None:
        with turn_at(self.journal), turn_at(self.path):
            began = time.monotonic()
            metadata = read_log(self.path)
            add_journal(metadata, self.journal)
            samples, beside = pair_of(self.first)[1], pair_of(self.path)[1]
            if samples.exists() and not beside.exists():
                beside.symlink_to(samples.name)
            metadata["global"]["core:metadata_only"] = not (beside.exists() or "core:dataset" in metadata["global"])
            with rewriting(self.path) as scratch:
                scratch.write_text(metadata_text(metadata))
            self.journal.unlink(missing_ok=True)
        self.next_save = began + REST_PER_SAVE * (time.monotonic() - began)

    close = save
