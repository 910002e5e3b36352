"""SDRangel's `.sdriq` files, and its samples of 24 bits."""

import struct
import zlib
from dataclasses import replace
from pathlib import Path

from ..errors import RecordingError
from ..signals import Tuning
from .encodings import Encoding
from .recording import Recording, single

HEADER = struct.Struct("<IQQI4xI")
"""The rate, the frequency, the start, the bits of a rail, and the CRC of all before it."""
TYPES = {16: "ci16", 24: "ci32"}
EARLIEST_MILLISECONDS = 10**11
"""The start is in seconds in older files. This is 1973 in one unit, and the year 5138 in the other."""


def scaled(encoding: Encoding) -> Encoding:
    """SDRangel keeps 24 bits in each integer of 32."""
    return replace(encoding, headroom_bits=8) if encoding.rail.str[1:] == "i4" else encoding


def is_header(head: bytes) -> bool:
    if len(head) < HEADER.size:
        return False
    *_, bits, crc = HEADER.unpack_from(head)
    return bits in TYPES and crc == zlib.crc32(head[: HEADER.size - 4])


def open_sdriq(name: str, head: bytes) -> Recording:
    if not is_header(head):
        raise RecordingError("its header is damaged, or from an early SDRangel; SDRangel's rescuesdriq mends both")
    rate, center, start, bits, _ = HEADER.unpack_from(head)
    tuning = Tuning(rate or None, center or None, start / (1000 if start >= EARLIEST_MILLISECONDS else 1) or None)
    path = Path(name)
    extent = HEADER.size, path.stat().st_size - HEADER.size
    return single(name, lambda: path.open("rb"), scaled(Encoding.named(TYPES[bits])), [extent], tuning)
