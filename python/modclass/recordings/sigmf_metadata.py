"""SigMF metadata.

Only the fields that place the samples are checked. Real files break the schema in others, to no harm.
"""

import difflib
import json
import math
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import RecordingError

META, DATA = ".sigmf-meta", ".sigmf-data"
OWN_RATE = "sdrangel:sample_rate"
"""SDRangel gives each capture a rate of its own."""
LARGEST_METADATA = 256 << 20
DEEPEST = 32
STEPS = bytes.maketrans(b'[{"]}', b"\1\1\0\xff\xff")
OTHER_BYTES = bytes(set(range(256)) - set(b'[{"]}'))
GLOBAL_KEYS = ("core:datatype", "core:sample_rate", "core:num_channels", "core:trailing_bytes", "core:dataset")
CAPTURE_KEYS = ("core:sample_start", "core:frequency", "core:datetime", "core:header_bytes")

Fields = dict[str, Any]


class MetadataTooLarge(RecordingError):
    """The one limit holds for what is read and for what is written."""


def pair_of(path: Path) -> tuple[Path, Path]:
    """The metadata and the data, from either or from their bare name."""
    if path.suffix in (META.upper(), DATA.upper()):
        return path.with_suffix(META.upper()), path.with_suffix(DATA.upper())
    base = path.with_suffix("") if path.suffix in (META, DATA) else path
    return Path(f"{base}{META}"), Path(f"{base}{DATA}")


def check_size(size: int) -> None:
    if size > LARGEST_METADATA:
        raise MetadataTooLarge(f"its metadata is larger than the limit of {LARGEST_METADATA} bytes")


def check_spelling(objects: list[Fields], keys: tuple[str, ...]) -> None:
    """A key that was mistyped would silently leave a default in its place. Other namespaces may hold anything."""
    for key in {key for fields in objects for key in fields}.difference(keys):
        space, _, bare = key.strip().lower().rpartition(":")
        meant = difflib.get_close_matches(bare[:40], [each.removeprefix("core:") for each in keys], 1, 0.85)
        if meant and (not space or difflib.get_close_matches(space[:40], ["core"], 1, 0.7)):
            right = next(each for each in keys if each.removeprefix("core:") == meant[0])
            if any(key in fields and right not in fields for fields in objects):
                raise RecordingError(f"its metadata has the key {key!r:.60}; did you mean {right!r}?")


def depth_of(text: bytes) -> int:
    """From the brackets outside strings, since parsing a large file takes seconds."""
    marks = np.frombuffer(text.replace(b"\\\\", b"").replace(b'\\"', b"").translate(STEPS, OTHER_BYTES), np.int8)
    return int(np.cumsum(marks * ~np.logical_xor.accumulate(marks == 0), dtype=np.int32).max(initial=0))


def read_metadata(path: Path) -> Fields:
    check_size(path.stat().st_size)
    return parse_metadata(path.read_bytes())


def parse_metadata(text: bytes) -> Fields:
    if depth_of(text) > DEEPEST:
        raise RecordingError(f"its metadata is nested deeper than the limit of {DEEPEST}")
    try:
        metadata = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise RecordingError(f"its metadata is not valid JSON: {error}") from error
    check_spelling([metadata] if isinstance(metadata, dict) else [], ("global", "captures", "annotations"))
    if not isinstance(metadata, dict) or not isinstance(metadata.get("global"), dict):
        raise RecordingError("its metadata has no 'global' object")
    for section in ("captures", "annotations"):
        entries = metadata[section] = metadata.get(section) or []
        if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
            raise RecordingError(f"'{section}' in its metadata is not a list of objects")
    check_spelling([metadata["global"]], GLOBAL_KEYS)
    check_spelling(metadata["captures"], CAPTURE_KEYS)
    return metadata


def number(fields: Fields, key: str) -> float | None:
    if fields.get(key) is None:
        return None
    try:
        if math.isfinite(value := float(fields[key])):
            return value
    except (TypeError, ValueError, OverflowError):
        pass
    raise RecordingError(f"{key} is not a number: {fields[key]!r:.40}")


def whole_number(fields: Fields, key: str, default: int = 0) -> int:
    value = number(fields, key)
    if value is not None and (value < 0 or not value.is_integer()):
        raise RecordingError(f"{key} is not a count: {fields[key]!r:.40}")
    return default if value is None else int(value)


def start_of(fields: Fields) -> int:
    """Of a capture or an annotation."""
    return whole_number(fields, "core:sample_start")


def edges_of(annotation: Fields) -> tuple[float | None, float | None]:
    return number(annotation, "core:freq_lower_edge"), number(annotation, "core:freq_upper_edge")


def origin_of(metadata: Fields) -> int:
    """The index that the metadata gives to the first sample. Some writers count from core:offset, and some from 0."""
    offset = whole_number(metadata["global"], "core:offset")
    return offset if all(start_of(each) >= offset for each in metadata["captures"]) else 0


def samples_of(meta: Path, metadata: Fields) -> Path:
    """The standard allows only a file beside the metadata."""
    dataset = metadata["global"].get("core:dataset")
    return meta.parent / Path(str(dataset)).name if dataset else pair_of(meta)[1]
