"""SigMF recordings."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from threading import Event

from ..errors import RecordingError
from ..signals import Tuning
from . import sdrangel
from .encodings import Encoding
from .names import utc_seconds
from .recording import CHUNK_BYTES, Opener, Recording, Section, read_extent, segments_from
from .sigmf_metadata import (
    OWN_RATE,
    Fields,
    number,
    origin_of,
    pair_of,
    read_metadata,
    samples_of,
    start_of,
    whole_number,
)

MOST_CHANNELS = 4096
DATETIME = re.compile(r"(\d{4})-(\d\d)-(\d\d)[T ](\d\d):(\d\d):(\d\d(?:\.\d+)?)(?:Z|\+00:?00)?", re.IGNORECASE)


def start_seconds(capture: Fields, notes: list[str]) -> float | None:
    if not (text := capture.get("core:datetime")):
        return None
    if (match := DATETIME.fullmatch(str(text))) and (minute := utc_seconds(*map(int, match.groups()[:5]))) is not None:
        return minute + float(match[6])
    notes.append(f"core:datetime {text!r:.40} is not a time in UTC, and was left out")
    return None


def sections_of(metadata: Fields, sample_size: int, file_size: int, notes: list[str]) -> Iterator[Section]:
    rate = number(metadata["global"], "core:sample_rate") or None
    if rate is not None and rate < 0:
        raise RecordingError(f"core:sample_rate is negative: {rate:g}")
    origin = origin_of(metadata)
    captures: list[Fields] = sorted(metadata["captures"] or [{}], key=start_of)
    starts = [start_of(capture) - origin for capture in captures]
    if starts[0] > 0:
        captures, starts = [{}, *captures], [0, *starts]

    position, lost, limit = 0, 0, file_size - whole_number(metadata["global"], "core:trailing_bytes")
    for capture, start, end in zip(captures, starts, [*starts[1:], file_size], strict=True):
        position += whole_number(capture, "core:header_bytes")
        extent = (position, max(min((end - start) * sample_size, limit - position), 0))
        position += extent[1]
        own_rate = number(capture, OWN_RATE) or rate
        tuning = Tuning(own_rate, number(capture, "core:frequency"), start_seconds(capture, notes), start)
        skipped = whole_number(capture, "core:global_index", start + lost) - start
        yield Section(tuning, extent, follows_gap=skipped != lost)
        lost = skipped


def described(name: str, metadata: Fields, opener: Opener, size: int) -> Recording:
    """A data set of `size` bytes, as its metadata describes it."""
    fields, notes = metadata["global"], list[str]()
    if "core:datatype" not in fields:
        raise RecordingError("its metadata has no core:datatype")
    channels = whole_number(fields, "core:num_channels", 1)
    if not 1 <= channels <= MOST_CHANNELS:
        raise RecordingError(f"core:num_channels must be from 1 to {MOST_CHANNELS}, not {channels}")
    encoding = replace(Encoding.named(str(fields["core:datatype"]).strip()), channels=channels)
    if fields.get("sdrangel:version") or fields.get("sdrangel:rx_bits"):
        encoding = sdrangel.scaled(encoding)
    segments = segments_from(sections_of(metadata, encoding.size, size, notes))
    return Recording(name, opener, encoding, segments, metadata=metadata, notes=notes[:1])


def open_sigmf(name: str) -> Recording:
    meta, _ = pair_of(Path(name))
    metadata = read_metadata(meta)
    if not (data := samples_of(meta, metadata)).is_file():
        raise RecordingError(f"its samples are missing: there is no {data.name}")
    return replace(described(name, metadata, lambda: data.open("rb"), data.stat().st_size), files=(meta, data))


def verify(recording: Recording, abandoned: Event) -> None:
    """Adds a note if the samples are not those whose checksum the metadata holds."""
    if not (expected := recording.metadata.get("global", {}).get("core:sha512")):
        return
    digest = hashlib.sha512()
    with recording.open() as stream:
        for data in read_extent(stream, 0, None, CHUNK_BYTES):
            if abandoned.is_set():
                return
            digest.update(data)
    if digest.hexdigest() != str(expected).strip().lower():
        recording.note("its samples do not match the checksum core:sha512, so they were changed or cut off")
