"""The `auxi` chunk of a WAV file: SpectraVue's, which SDR#, SDRuno, HDSDR and SDRangel follow."""

import re
import struct
from pathlib import Path
from typing import NamedTuple

from .names import frequencies_in_name, utc_seconds

LAYOUT = struct.Struct("<8H16sI")
"""When it starts, when it stops, and the tuned frequency."""
WRAP = 1 << 32
NAME_ROUNDING = 0.01


class Auxi(NamedTuple):
    center_hz: float | None = None
    seconds: float | None = None
    may_wrap: bool = False
    """Whether the frequency may be short by a multiple of 2³² Hz."""


def is_sdrangels(data: bytes, rate: float | None) -> bool:
    """It does not sign its files. But it never fills in the stop, and writes only the rate after the frequency."""
    stop, rest = LAYOUT.unpack_from(data)[8], data[LAYOUT.size :]
    return not any(stop) and rest == int(rate or 0).to_bytes(4, "little").ljust(128, b"\0")


def unwrapped(center: int, path: Path) -> int | None:
    """The frequency with these lowest 32 bits that the file's name bears out."""
    for named in frequencies_in_name(path):
        whole = center + WRAP * max(round((named - center) / WRAP), 0)
        if abs(whole - named) <= NAME_ROUNDING * named:
            return whole
    return None


def read_auxi(data: bytes, path: Path, rate: float | None) -> Auxi:
    """SDR Console's chunk of that name holds XML."""
    if match := re.search(rb'RadioCenterFreq="(\d{1,12})"', data.replace(b"\0", b"")):
        return Auxi(float(match[1]))
    if len(data) < LAYOUT.size or data.lstrip(b"\xff\xfe\xef\xbb\xbf").startswith(b"<"):
        return Auxi()
    year, month, _, day, hour, minute, second, milliseconds, _, center = LAYOUT.unpack_from(data)
    confirmed = unwrapped(center, path) if center else None
    center_hz = confirmed or center or None
    if is_sdrangels(data, rate):  # Its time is local, in a zone that it does not give.
        return Auxi(center_hz, may_wrap=bool(center) and not confirmed)
    seconds = utc_seconds(year, month, day, hour, minute, second)
    return Auxi(center_hz, seconds and seconds + milliseconds / 1000)
