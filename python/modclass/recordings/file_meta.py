"""The files of GNU Radio's File Meta Sink, with their headers inline or in a `.hdr` file.

The few fields are picked out of each header's bytes, since PMT's own reader trusts the sizes that it finds.
"""

import re
import struct
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

from ..errors import RecordingError
from ..signals import Tuning
from .encodings import Encoding
from .recording import Recording, Section, goes_on, segments_from

SIGNATURE = re.compile(rb"[\x07\x09]\x07\x02\x00\x04strt\x0b")
FIXED_BYTES = 149
LONGEST_HEADER = 1 << 20
TIME_ROUNDING = 1e-6
TYPES = {0: "i8", 1: "i16", 2: "i32", 5: "f32", 6: "f64"}
# Each value begins with PMT's code for its type.
DOUBLE, INT, UINT64, TIME = (b"\x04", ">d"), (b"\x03", ">i"), (b"\x0b", ">Q"), (b"\x0c\0\0\0\x02\x0b", ">Qxd")


def field(header: bytes, key: str, kind: tuple[bytes, str]) -> tuple[Any, ...] | None:
    code, layout = kind
    _, found, rest = header.partition(b"\x02" + len(key).to_bytes(2, "big") + key.encode() + code)
    return struct.unpack_from(layout, rest) if found and len(rest) >= struct.calcsize(layout) else None


def required(header: bytes, key: str, kind: tuple[bytes, str]) -> Any:
    if (values := field(header, key, kind)) is None:
        raise RecordingError(f"a header of the File Meta Sink is damaged: it has no {key}")
    return sum(values)


def read_header(file: IO[bytes]) -> bytes | None:
    """None at the end, or where the file was cut off."""
    if len(header := file.read(FIXED_BYTES)) < FIXED_BYTES:
        return None
    size = required(header, "strt", UINT64)
    if not FIXED_BYTES <= size <= LONGEST_HEADER:
        raise RecordingError(f"a header of {size} bytes; the limit is {LONGEST_HEADER}")
    return header + file.read(size - FIXED_BYTES)


def encoding_of(header: bytes) -> Encoding:
    """GNU Radio has no complex integers, so I and Q of those are a vector of two."""
    if (kind := TYPES.get(required(header, "type", INT))) is None:
        raise RecordingError("its items are of a type that holds no samples")
    encoding = Encoding.named(f"c{kind}")
    is_complex = field(header, "cplx", (b"\x00", "")) is not None or required(header, "size", INT) == encoding.size
    return replace(encoding, is_complex=is_complex)


def is_sinks_own(earlier: Tuning, later: Tuning) -> bool:
    """Whether a header's time comes from the header before, and so tells nothing.

    The sink moves its clock on when a section is full, but not when a tag ends one.
    """
    elapsed = (later.seconds or 0) - (earlier.seconds or 0)
    return elapsed == 0 or abs(elapsed - (later.anchor - earlier.anchor) / earlier.rate) < TIME_ROUNDING


def on_true_time(sections: Iterable[Section]) -> Iterator[Section]:
    """Between the radio's own time tags, the time is counted in samples."""
    written = true = None
    for section in sections:
        tuning = section.tuning
        if written and true and is_sinks_own(written, tuning):
            tuning = replace(tuning, seconds=true.seconds_at(tuning.anchor))
        # Each change starts the count afresh, and nothing else does, so that rounding does not add up.
        written, true = section.tuning, true if true and goes_on(true, tuning) else tuning
        yield section._replace(tuning=tuning)


def sections_of(headers: IO[bytes], is_inline: bool, end: int, step: int) -> Iterator[Section]:
    position = sample = 0
    while position < end and (header := read_header(headers)):
        position = headers.tell() if is_inline else position
        size = min(required(header, "bytes", UINT64), end - position)
        here = headers.tell()
        # A sink that was killed leaves its last section with no size. An empty one has a header after it.
        if size == 0 and not SIGNATURE.match(headers.read(16)):
            size = end - position
        (center,) = field(header, "rx_freq", DOUBLE) or (None,)
        rate, seconds = required(header, "rx_rate", DOUBLE), required(header, "rx_time", TIME)
        if size:
            yield Section(Tuning(None if rate == 1 else rate, center, seconds, sample), (position, size))
        position, sample = position + size, sample + size // step
        headers.seek(position if is_inline else here)


def open_file_meta(name: str, headers: Path) -> Recording:
    """`headers` is the recording itself, unless they are detached."""
    path = Path(name)
    with headers.open("rb") as file:
        encoding = encoding_of(read_header(file) or b"")
        file.seek(0)
        segments = segments_from(on_true_time(sections_of(file, headers == path, path.stat().st_size, encoding.size)))
    files = (path,) if headers == path else (headers, path)
    return Recording(name, lambda: path.open("rb"), encoding, segments, files, is_wrapped=True)
