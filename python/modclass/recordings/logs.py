"""Logs of signals. Each adds to what its file already holds, in turn with any other process that logs there."""

import csv
import io
import json
import os
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Protocol

from ..common.files import SharedFile, has_content, rewriting
from ..errors import RecordingError
from ..signals import RECORD_FIELDS, Signal
from .sigmf_log import SigmfLog
from .sigmf_metadata import META

TELLTALE_FIELDS = ("label", "family", "confidence", "id", "final", "sample_start", "sample_count")
"""The logs of every release have these, and other files are unlikely to."""
JSON_OPENING = b'{"label": '
LONGEST_RECORD = 1 << 20
FORMULA_MARKS = ("=", "+", "-", "@", "\t", "\r")


class Log(Protocol):
    def __init__(self, path: Path) -> None: ...
    def write(self, signal: Signal) -> None: ...
    def close(self) -> None: ...

    @staticmethod
    def check(path: Path) -> object:
        """Refuses a file that holds something else."""


def is_cut_off(path: Path) -> bool:
    """A kill or a full disk may leave a line unfinished, which would spoil the next."""
    if not has_content(path):
        return False
    with path.open("rb") as file:
        file.seek(-1, os.SEEK_END)
        return file.read() != b"\n"


class JsonLog:
    def __init__(self, path: Path) -> None:
        self.check(path)
        self.file = SharedFile(path)

    @staticmethod
    def check(path: Path) -> None:
        if not has_content(path):
            return
        with path.open("rb") as file:
            for line in iter(partial(file.readline, LONGEST_RECORD), b""):
                try:
                    first = json.loads(line)
                except (ValueError, RecursionError):
                    if JSON_OPENING.startswith(line.strip()[: len(JSON_OPENING)]):
                        continue  # Blank, or a record that was cut off.
                    first = None
                if isinstance(first, dict) and first.keys() >= set(TELLTALE_FIELDS):
                    return
                raise RecordingError(f"{path} holds something other than a signal on each line; choose another name")

    def write(self, signal: Signal) -> None:
        with self.file.turn():
            mend = "\n" if is_cut_off(self.file.path) else ""
            self.file.append(f"{mend}{json.dumps(signal.record())}\n".encode())

    def close(self) -> None:
        self.file.close()


def as_cell(value: object) -> object:
    """A spreadsheet would run text that begins like a formula."""
    if isinstance(value, list | tuple | dict):
        return json.dumps(value)
    return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA_MARKS) else value


def from_cell(text: str) -> str:
    return text[1:] if text.startswith("'") and text[1:].startswith(FORMULA_MARKS) else text


def csv_line(cells: Iterable[object]) -> bytes:
    csv.writer(line := io.StringIO()).writerow(cells)
    return line.getvalue().encode(errors="surrogateescape")


def csv_rows(path: Path) -> Iterator[list[str]]:
    """Text that a spreadsheet saved in another encoding passes through unchanged."""
    with path.open(encoding="utf-8-sig", errors="surrogateescape", newline="") as file:
        try:
            yield from filter(None, csv.reader(file))
        except csv.Error as error:
            raise RecordingError(f"{path} cannot be read as CSV: {error}") from error


class CsvLog:
    """The file's columns keep their order, the user's own included. Those that it lacks are added on the right."""

    def __init__(self, path: Path) -> None:
        self.check(path)
        self.path, self.file = path, SharedFile(path)
        self.has_header = False
        self.add([])

    @staticmethod
    def check(path: Path) -> list[str]:
        """Gives the file's columns."""
        columns = next(csv_rows(path), []) if has_content(path) else []
        if columns and (missing := [name for name in TELLTALE_FIELDS if name not in columns]):
            raise RecordingError(
                f"{path} is not a comma-separated log of signals, as it lacks the columns {', '.join(missing)}; "
                "choose another name"
            )
        return columns

    def write(self, signal: Signal) -> None:
        self.add([signal.record()])

    def add(self, records: list[dict[str, object]]) -> None:
        while True:
            with self.file.turn():
                self.end_last_row()
                columns = self.check(self.path) or self.begin()
                if set(columns) >= set(RECORD_FIELDS):
                    for record in records:
                        self.file.append(csv_line(as_cell(record.get(name)) for name in columns))
                    return
                self.widen(columns)

    def end_last_row(self) -> None:
        if is_cut_off(self.path):
            with self.path.open("rb") as file:
                is_in_quotes = sum(line.count(b'"') for line in file) % 2
            self.file.append(b'"\r\n' if is_in_quotes else b"\r\n")

    def begin(self) -> list[str]:
        if self.path.is_file() or not self.has_header:  # A pipe never shows that it has had one.
            self.file.append(csv_line(RECORD_FIELDS))
        self.has_header = True
        return list(RECORD_FIELDS)

    def widen(self, columns: list[str]) -> None:
        added = [name for name in RECORD_FIELDS if name not in columns]
        width = max(map(len, csv_rows(self.path)))  # Notes may stand in a column with no heading.
        with self.path.open("rb") as old, rewriting(self.path) as scratch, scratch.open("wb") as new:
            if old.read(len(BOM_UTF8)) == BOM_UTF8:
                new.write(BOM_UTF8)
            for number, row in enumerate(csv_rows(self.path)):
                new.write(csv_line(row + [""] * (width - len(row)) + ([""] * len(added) if number else added)))

    def close(self) -> None:
        self.file.close()


KINDS: dict[str, type[Log]] = {".jsonl": JsonLog, ".json": JsonLog, ".csv": CsvLog, META: SigmfLog}


def log_kind(path: Path) -> type[Log]:
    """Checks the name and what the file holds, and changes nothing."""
    if (kind := KINDS.get(path.suffix.lower())) is None:
        raise RecordingError(f"{path}: a log's name must end in one of {', '.join(KINDS)}")
    if not path.parent.is_dir():
        raise RecordingError(f"{path}: there is no folder {path.parent}")
    kind.check(path)
    return kind
