"""Bare samples, in a file or a pipe."""

import sys
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

from ..errors import RecordingError
from ..signals import Tuning
from .encodings import Encoding
from .names import type_in_name
from .recording import CaptureSegment, Recording, single


def open_raw(name: str, sample_type: str | None) -> Recording:
    """A file, a named pipe, or `-` for standard input."""
    path = Path(name)
    if not (known := sample_type or type_in_name(path)):
        raise RecordingError("nothing tells the sample type; pass --format cf32, cs16, cs8 or cu8")
    encoding = Encoding.named(known)
    if name == "-":
        return Recording(name, lambda: nullcontext(sys.stdin.buffer), encoding, (CaptureSegment(Tuning()),))
    if not path.is_file():
        return Recording(name, lambda: path.open("rb"), encoding, (CaptureSegment(Tuning()),))
    recording = single(name, lambda: path.open("rb"), encoding, [(0, path.stat().st_size)], Tuning())
    return replace(recording, is_wrapped=encoding.is_packed)  # SigMF has no type of 24 bits.
