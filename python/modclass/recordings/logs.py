"""Logs of signals. Each adds to what its file already holds."""

import csv
import json
import os
import time
from pathlib import Path
from typing import Protocol, TextIO

from ..errors import RecordingError
from ..signals import RECORD_FIELDS, Signal, Tuning
from .sigmf_metadata import META, pair_of, read_metadata
from .sigmf_writer import annotation, capture, new_metadata, write_metadata


class Log(Protocol):
    def __init__(self, path: Path) -> None: ...
    def write(self, signal: Signal) -> None: ...
    def close(self) -> None: ...


def open_to_append(path: Path) -> TextIO:
    """A line that a kill or a full disk left unfinished is ended, so that it does not spoil the next."""
    file = path.open("a", buffering=1, encoding="utf-8", newline="")
    if path.is_file() and file.tell():
        with path.open("rb") as old:
            old.seek(-1, os.SEEK_END)
            file.write("" if old.read() == b"\n" else "\n")
    return file


class JsonLog:
    def __init__(self, path: Path) -> None:
        self.file = open_to_append(path)

    def write(self, signal: Signal) -> None:
        self.file.write(json.dumps(signal.record()) + "\n")

    def close(self) -> None:
        self.file.close()


def as_text(value: object) -> object:
    """A spreadsheet would run a label that begins like a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r")) else value


class CsvLog:
    def __init__(self, path: Path) -> None:
        columns = None
        if path.is_file():
            with path.open(encoding="utf-8-sig", errors="replace", newline="") as old:
                columns = next(csv.reader(old), None)
        if columns and "label" not in columns:
            raise RecordingError(f"{path} holds other columns than a log of signals; choose another name")
        self.file = open_to_append(path)
        self.rows = csv.DictWriter(self.file, columns or RECORD_FIELDS, extrasaction="ignore")
        if not columns:
            self.rows.writeheader()

    def write(self, signal: Signal) -> None:
        self.rows.writerow({name: as_text(value) for name, value in signal.record().items()})

    def close(self) -> None:
        self.file.close()


class SigmfLog:
    """Annotations for the samples that a File Sink saves beside it. The whole file is rewritten each time, so that
    is done only as often as takes a twentieth of the time."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.metadata = read_metadata(path) if path.exists() else new_metadata([])
        self.next_save = 0.0
        self.save()

    def write(self, signal: Signal) -> None:
        if signal.sample_rate:
            self.metadata["global"].setdefault("core:sample_rate", signal.sample_rate)
        tuned = None if signal.center_hz is None else round(signal.center_hz - (signal.offset_hz or 0), 3)
        captures = self.metadata["captures"]
        if not captures:
            seconds = Tuning(signal.sample_rate, None, signal.radio_time, signal.sample_start).seconds_at(0)
            captures.append(capture(Tuning(None, tuned, seconds)))
        elif captures[-1].get("core:frequency") != tuned and signal.sample_start > captures[-1].get(
            "core:sample_start", 0
        ):
            captures.append(capture(Tuning(None, tuned, signal.radio_time, signal.sample_start)))
        self.metadata["annotations"].append(annotation(signal))
        if time.monotonic() > self.next_save:
            self.save()

    def save(self) -> None:
        began = time.monotonic()
        alone = "core:dataset" not in self.metadata["global"] and not pair_of(self.path)[1].exists()
        self.metadata["global"]["core:metadata_only"] = alone
        write_metadata(self.path, self.metadata)
        self.next_save = began + 20 * (time.monotonic() - began)

    close = save


KINDS: dict[str, type[Log]] = {".jsonl": JsonLog, ".json": JsonLog, ".csv": CsvLog, META: SigmfLog}


def log_kind(path: Path) -> type[Log]:
    """Checks the name, and touches nothing."""
    if path.suffix.lower() not in KINDS:
        raise RecordingError(f"{path}: a log's name must end in one of {', '.join(KINDS)}")
    if not path.parent.is_dir():
        raise RecordingError(f"{path}: there is no folder {path.parent}")
    return KINDS[path.suffix.lower()]
