"""Reading logs back, of any release, a record at a time."""

import sys
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from itertools import filterfalse
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from ..errors import RecordingError, one_line
from ..signals import RECORD_FIELDS
from .log_schema import Logged
from .logs import KINDS, LONGEST_RECORD, TELLTALE_FIELDS, CsvLog, csv_rows, from_cell
from .sigmf_log import SigmfLog, add_journal, is_log, journal_of
from .sigmf_metadata import Fields, edges_of, number, read_metadata, samples_of, start_of
from .sigmf_writer import GENERATOR

T = TypeVar("T")
PATIENCE = 100
"""A file that begins with so many bad records is no log."""
DECODERS: list[tuple[str, Callable[[str], object]]] = [
    *((name, from_cell) for name in ("label", "system", "system_evidence")),
    *((name, msgspec.json.decode) for name in ("likely_systems", "details")),
]
"""For the cells of CSV that are not written plainly."""


@dataclass
class Damage:
    """A kill or a full disk may cut a record off, which need not spoil the rest."""

    count: int = 0
    first: str = ""

    def sifted(self, entries: Iterable[T], parse: Callable[[T], Logged], noun: str) -> Iterator[Logged]:
        place = 0
        for place, entry in enumerate(entries, 1):
            try:
                yield parse(entry)
            except (msgspec.DecodeError, UnicodeError, RecursionError, RecordingError) as error:
                self.count += 1
                self.first = self.first or f"{noun} {place}: {one_line(error)}"
                if self.count == place == PATIENCE:
                    break
        if self.count == place > 0:
            raise RecordingError(f"it is not a log of signals ({self.first})")


def json_records(name: str, damage: Damage) -> Iterator[Logged]:
    with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb", LONGEST_RECORD) as file:
        lines = filterfalse(bytes.isspace, iter(partial(file.readline, LONGEST_RECORD), b""))
        yield from damage.sifted(lines, msgspec.json.Decoder(Logged).decode, "record")


def csv_records(path: Path, damage: Damage) -> Iterator[Logged]:
    rows = csv_rows(path)
    columns = next(rows, TELLTALE_FIELDS)
    if missing := [name for name in TELLTALE_FIELDS if name not in columns]:
        raise RecordingError(f"it is not a comma-separated log of signals, as it lacks the column {missing[0]}")
    wanted = [(name, index) for index, name in enumerate(columns) if name in RECORD_FIELDS]

    def parse(row: list[str]) -> Logged:
        if len(row) <= wanted[-1][1]:
            raise RecordingError("cut off")
        cells: dict[str, Any] = {name: cell for name, index in wanted if (cell := row[index])}
        for name, decode in DECODERS:
            if name in cells:
                cells[name] = decode(cells[name])
        return msgspec.convert(cells, Logged, strict=False)

    yield from damage.sifted(filter(any, rows), parse, "record")


def sigmf_records(metadata: Fields, damage: Damage) -> Iterator[Logged]:
    captures = sorted(metadata["captures"], key=start_of) or [{}]
    starts = [start_of(each) for each in captures]
    rate = number(metadata["global"], "core:sample_rate")

    def parse(box: Fields) -> Logged:
        low, high = (edge or 0 for edge in edges_of(box))
        middle, start = (low + high) / 2, start_of(box)
        tuned = number(box, "modclass:tuned_hz")
        if "modclass:tuned_hz" not in box:
            tuned = number(captures[max(bisect_right(starts, start) - 1, 0)], "core:frequency")
        values: dict[str, Any] = {"final": True, "sample_rate": rate, "sample_start": start}
        values |= {key.partition(":")[2]: value for key, value in box.items()}
        tuned = tuned if values["sample_rate"] else None
        values |= {"center_hz": None if tuned is None else middle, "offset_hz": middle - (tuned or 0)}
        return msgspec.convert(values | {"bandwidth_hz": high - low or None}, Logged)

    # They are stored by sample, which shuffles the runs. Those whose label was emptied have been dismissed.
    boxes = [each for each in metadata["annotations"] if is_ours(each) and each.get("core:label")]
    yield from damage.sifted(sorted(boxes, key=lambda each: str(each.get("modclass:time"))), parse, "annotation")


def is_ours(box: Fields) -> bool:
    return box.get("core:generator") == GENERATOR and "modclass:id" in box


def logged_in(name: str, damage: Damage) -> Iterator[Logged] | None:
    """The records of a log, or of JSON lines on standard input for `-`. None if the name is not that of a log.

    SigMF metadata is one if a monitor began it, or if it holds our annotations and its samples are gone.
    """
    path = Path(name)
    kind = KINDS.get(path.suffix.lower())
    if kind is CsvLog:
        return csv_records(path, damage)
    if kind is not SigmfLog:
        return json_records(name, damage) if kind or name == "-" else None
    metadata = read_metadata(path)
    if is_log(metadata):
        add_journal(metadata, journal_of(path))
    elif samples_of(path, metadata).exists() or not any(map(is_ours, metadata["annotations"])):
        return None
    return sigmf_records(metadata, damage)
