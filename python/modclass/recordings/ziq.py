"""SatDump's ZIQ files: a header, and then samples that Zstandard may have compressed."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO, cast

import pyzstd

from ..errors import RecordingError, one_line
from ..signals import Tuning
from .archives import check_expansion
from .encodings import Encoding
from .recording import CHUNK_BYTES, CUT_OFF, Recording, single

SIGNATURE = b"ZIQ_"
HEADER = struct.Struct("<4x?BQQ")
"""Whether it is compressed, the bits of a rail, the rate, and the length of a remark that follows."""
TYPES = {8: "cs8", 16: "cs16", 32: "cf32"}


@contextmanager
def decompressed(path: Path, first: int) -> Iterator[IO[bytes]]:
    with path.open("rb") as file:
        file.seek(first)
        try:
            with pyzstd.ZstdFile(file) as stream:
                yield cast(IO[bytes], stream)
        except pyzstd.ZstdError as error:
            raise RecordingError(f"its compressed samples are damaged: {one_line(error)}") from error


def decompressed_size(path: Path, first: int, notes: list[str]) -> int:
    """The file does not say."""
    size, stored = 0, path.stat().st_size
    with decompressed(path, first) as stream:
        try:
            while data := cast(pyzstd.ZstdFile, stream).read1(CHUNK_BYTES):
                check_expansion(size := size + len(data), stored)
        except EOFError:
            notes.append(CUT_OFF)
    return size


def open_ziq(name: str) -> Recording:
    path, notes = Path(name), list[str]()
    with path.open("rb") as file:
        is_compressed, bits, rate, remark = HEADER.unpack(file.read(HEADER.size).ljust(HEADER.size, b"\0"))
    first, end = HEADER.size + remark, path.stat().st_size
    if bits not in TYPES or first > end:
        raise RecordingError("its ZIQ header is damaged or cut off")
    encoding, tuning = Encoding.named(TYPES[bits]), Tuning(rate or None)
    if not is_compressed:
        return single(name, lambda: path.open("rb"), encoding, [(first, end - first)], tuning)
    extent = 0, decompressed_size(path, first, notes)
    return replace(single(name, partial(decompressed, path, first), encoding, [extent], tuning), notes=notes)
