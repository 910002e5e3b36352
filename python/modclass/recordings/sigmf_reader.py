"""SigMF recordings.

Only the fields that place the samples are checked. Real files break the schema in others, to no harm.
"""

import json
import math
import re
from dataclasses import replace
from datetime import datetime, timezone
from pathlib import Path
from typing import Any

from ..errors import RecordingError
from ..signals import Tuning
from .encodings import Encoding
from .recording import Recording, Stretch

META, DATA = ".sigmf-meta", ".sigmf-data"
LARGEST_METADATA = 64 << 20
MOST_CHANNELS = 4096
DATETIME = re.compile(r"(\d{4})-(\d\d)-(\d\d)[T ](\d\d):(\d\d):(\d\d(?:\.\d+)?)(?:Z|\+00:?00)?", re.IGNORECASE)

Fields = dict[str, Any]


def pair_of(path: Path) -> tuple[Path, Path]:
    """The metadata and the data, from either or from their bare name."""
    base = path.with_suffix("") if path.suffix in (META, DATA) else path
    return Path(f"{base}{META}"), Path(f"{base}{DATA}")


def read_metadata(path: Path) -> Fields:
    if path.stat().st_size > LARGEST_METADATA:
        raise RecordingError(f"its metadata is larger than the limit of {LARGEST_METADATA} bytes")
    try:
        metadata = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise RecordingError(f"its metadata is not valid JSON: {error}") from error
    if not isinstance(metadata, dict) or not isinstance(metadata.get("global"), dict):
        raise RecordingError("its metadata has no 'global' object")
    for section in ("captures", "annotations"):
        entries = metadata[section] = metadata.get(section) or []
        if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
            raise RecordingError(f"'{section}' in its metadata is not a list of objects")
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


def start_seconds(capture: Fields, notes: list[str]) -> float | None:
    if not (text := capture.get("core:datetime")):
        return None
    try:
        if match := DATETIME.fullmatch(str(text)):
            year, month, day, hour, minute = map(int, match.groups()[:5])
            return datetime(year, month, day, hour, minute, tzinfo=timezone.utc).timestamp() + float(match[6])
    except ValueError:
        pass
    notes.append(f"core:datetime {text!r:.40} is not a time in UTC, and was left out")
    return None


def goes_on(earlier: Tuning, later: Tuning) -> bool:
    """Whether a capture only repeats what the one before implies."""
    expected = earlier.seconds_at(later.anchor)
    on_time = later.seconds is None or (expected is not None and abs(later.seconds - expected) < 2e-6 + 1 / later.rate)
    return later.center_hz == earlier.center_hz and on_time


def origin_of(metadata: Fields) -> int:
    """The index that the metadata gives to the first sample. Some writers count from core:offset, and some from 0."""
    offset = whole_number(metadata["global"], "core:offset")
    return offset if all(whole_number(each, "core:sample_start") >= offset for each in metadata["captures"]) else 0


def stretches_of(metadata: Fields, sample_size: int, file_size: int, notes: list[str]) -> tuple[Stretch, ...]:
    rate = number(metadata["global"], "core:sample_rate") or None
    if rate is not None and rate < 0:
        raise RecordingError(f"core:sample_rate is negative: {rate:g}")
    origin = origin_of(metadata)
    captures: list[Fields] = sorted(
        metadata["captures"] or [{}], key=lambda capture: whole_number(capture, "core:sample_start")
    )
    starts = [whole_number(capture, "core:sample_start") - origin for capture in captures]
    if starts[0] > 0:
        captures, starts = [{}, *captures], [0, *starts]

    stretches: list[Stretch] = []
    position, limit = 0, file_size - whole_number(metadata["global"], "core:trailing_bytes")
    for capture, start, end in zip(captures, starts, [*starts[1:], file_size], strict=True):
        position += whole_number(capture, "core:header_bytes")
        extent = (position, max(min((end - start) * sample_size, limit - position), 0))
        position += extent[1]
        tuning = Tuning(rate, number(capture, "core:frequency"), start_seconds(capture, notes), start)
        if stretches and goes_on(stretches[-1].tuning, tuning) and "core:global_index" not in capture:
            stretches[-1] = replace(stretches[-1], extents=(*stretches[-1].extents, extent))
        else:
            stretches.append(Stretch(tuning, (extent,)))
    return tuple(stretches)


def samples_of(meta: Path, metadata: Fields) -> Path:
    """The standard allows only a file beside the metadata."""
    dataset = metadata["global"].get("core:dataset")
    return meta.parent / Path(str(dataset)).name if dataset else pair_of(meta)[1]


def open_sigmf(name: str, channel: int) -> Recording:
    meta, _ = pair_of(Path(name))
    metadata = read_metadata(meta)
    fields = metadata["global"]
    if "core:datatype" not in fields:
        raise RecordingError("its metadata has no core:datatype")
    data = samples_of(meta, metadata)
    if not data.is_file():
        raise RecordingError(f"its samples are missing: there is no {data.name}")

    channels = whole_number(fields, "core:num_channels", 1)
    if not 1 <= channels <= MOST_CHANNELS:
        raise RecordingError(f"core:num_channels must be from 1 to {MOST_CHANNELS}, not {channels}")
    encoding = replace(Encoding.named(str(fields["core:datatype"])), channels=channels, channel=channel)
    notes = [f"it has {channels} channels and channel {channel} was read; --channel picks another"] * (channels > 1)
    stretches = stretches_of(metadata, encoding.size, data.stat().st_size, notes)
    return Recording(name, lambda: data.open("rb"), encoding, stretches, (meta, data), metadata, notes)
