"""WAV and RF64. libsndfile is not used, as it reads neither KiwiSDR's files nor the tuning in an `auxi` chunk."""

import re
import struct
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import IO

from ..errors import RecordingError
from ..signals import Tuning
from .auxi import read_auxi
from .encodings import Encoding
from .recording import Recording, single
from .stereo import as_audio_if_doubled, paired

SIGNATURE = re.compile(rb"(RIFF|RF64|BW64).{4}WAVE", re.DOTALL)
CHUNK = struct.Struct("<4sI")
FORMAT = struct.Struct("<HHI4xHH")
LONGEST_HEADER = 4096
MOST_OTHER_CHUNKS = 1000
EXTENSIBLE = 0xFFFE
TYPES = {(1, 1): "u8", (1, 2): "i16", (1, 3): "i24", (1, 4): "i32", (3, 4): "f32", (3, 8): "f64"}
"""By the format's tag and the bytes of one value."""


def read_header(file: IO[bytes], position: int, end: int) -> tuple[bytes, int] | None:
    """A chunk's name and size, if one begins there. KiwiSDR's last may be cut off."""
    file.seek(position)
    if len(data := file.read(CHUNK.size)) < CHUNK.size:
        return None
    name, size = CHUNK.unpack(data)
    fits = name in (b"data", b"kiwi") or position + CHUNK.size + size <= end
    return (name, size) if fits and re.fullmatch(rb"[\w ]{4}", name) else None


def chunks_of(file: IO[bytes], end: int, notes: list[str]) -> Iterator[tuple[bytes, int, int]]:
    """Each one's name, first byte and size. Samples that no chunk follows go on to the end, whatever their size says:
    a recorder that is killed, or that passes 4 GB, leaves it wrong."""
    position, long_size = 12, 0
    while header := read_header(file, position, end):
        (name, size), first = header, position + CHUNK.size
        if name == b"ds64":
            long_size = int.from_bytes(file.read(16)[8:], "little")
        if name == b"data" and size == 0xFFFFFFFF:
            size = long_size or size
        position = min(first + size + size % 2, end)
        is_last = position + CHUNK.size <= end and not read_header(file, position, end)
        if name == b"data" and (first + size > end or is_last):
            notes.append("its header was never closed, or it was cut off; it was read as far as it goes")
            size, position = end - first, end
        yield name, first, size


def read_format(data: bytes, sample_type: str | None) -> tuple[Encoding, float | None]:
    if len(data) < FORMAT.size:
        raise RecordingError("a WAV file with no format chunk")
    tag, channels, rate, block, _ = FORMAT.unpack_from(data)
    tag = int.from_bytes(data[24:26], "little") if tag == EXTENSIBLE else tag
    if not channels or (kind := TYPES.get((tag, block / channels))) is None:
        raise RecordingError(f"a WAV file of the format {tag} in blocks of {block} bytes; only PCM and float are read")
    return paired(kind, channels, sample_type), rate or None


def open_wav(name: str, sample_type: str | None) -> Recording:
    path, notes, extents, headers, others = Path(name), list[str](), [], {}, 0
    with path.open("rb") as file:
        for chunk, first, size in chunks_of(file, path.stat().st_size, notes):
            if chunk == b"data":
                extents.append((first, size))
            elif chunk != b"kiwi":
                file.seek(first)
                headers[chunk] = file.read(min(size, LONGEST_HEADER))
                if (others := others + 1) > MOST_OTHER_CHUNKS:
                    raise RecordingError(f"more than the limit of {MOST_OTHER_CHUNKS} chunks that hold no samples")
    encoding, rate = read_format(headers.get(b"fmt ", b""), sample_type)
    auxi = read_auxi(headers.get(b"auxi", b""), path, rate)
    recording = single(name, lambda: path.open("rb"), encoding, extents, Tuning(rate, auxi.center_hz, auxi.seconds))
    return as_audio_if_doubled(replace(recording, notes=notes, center_may_wrap=auxi.may_wrap))
