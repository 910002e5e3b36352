"""What libsndfile must be helped with in an MP3 file: a length that is not given, and tags after the last frame."""

import io
import os
import re
from pathlib import Path
from typing import Any

FRAME_SYNC = re.compile(rb"\xff[\xe0-\xff]")
LENGTH_HEADER = re.compile(rb"(Xing|Info)\0\0\0[\x01\x03\x05\x07\x09\x0b\x0d\x0f](?!\0{4})")
"""In the first frame: flags that promise a count of frames, and a count that was filled in."""
LENGTH_HEADER_END = 50
BIT_RATE_SPAN = 32
"""No frame of a stream is this many times as large as another."""
ID3V1_BYTES, ID3V2_HEADER_BYTES, APE_FOOTER_BYTES = 128, 10, 32


def lacks_length(path: Path) -> bool:
    """As an MP3 file does that was written to a pipe, or cut from a stream."""
    with path.open("rb") as file:
        while (start := file.read(ID3V2_HEADER_BYTES)).startswith(b"ID3"):
            file.seek(sum(byte << 7 * place for place, byte in enumerate(start[:5:-1])), os.SEEK_CUR)
        start += file.read(LENGTH_HEADER_END - len(start))
    return bool(FRAME_SYNC.match(start)) and not LENGTH_HEADER.search(start)


class Overstated(io.FileIO):
    """Seems larger than it is, since libsndfile stops at the length that it estimates from the size and one frame."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.size = path.stat().st_size

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        return super().seek(offset + BIT_RATE_SPAN * self.size * (whence == os.SEEK_END), whence)

    def readinto(self, buffer: Any) -> int:
        """The decoder looks for a tag at the seeming end, and does not seek in a file where that fails."""
        if self.tell() > self.size:
            buffer[:] = bytes(len(buffer))
            return len(buffer)
        return super().readinto(buffer) or 0


def ape_tag_bytes(path: Path) -> int:
    """Of the tags that may follow the last frame, only this one can be large: it may hold a picture."""
    with path.open("rb") as file:
        file.seek(max(path.stat().st_size - APE_FOOTER_BYTES - ID3V1_BYTES, 0))
        footer = re.search(rb"APETAGEX.{4}(.{4})", file.read(), re.DOTALL)
    return int.from_bytes(footer[1], "little") if footer else 0
