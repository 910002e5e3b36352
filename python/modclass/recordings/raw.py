"""Files of bare samples, and what their names tell."""

import re
import sys
from contextlib import nullcontext
from pathlib import Path

from ..errors import RecordingError
from ..signals import Tuning
from .encodings import Encoding
from .recording import Recording, Stretch

TYPE_BY_SUFFIX = {
    suffix: name
    for name, suffixes in {
        "cf32": "cf32 fc32 cfile complex",
        "cf64": "cf64 fc64",
        "cs16": "cs16 sc16 ci16 complex32s",  # URH counts the bits of both rails.
        "cu16": "cu16 complex32u",
        "cs8": "cs8 sc8 ci8 complex16s",
        "cu8": "cu8 complex16u",
    }.items()
    for suffix in suffixes.split()
}
CONTAINERS = {".wav": "WAV", ".sigmf": "a SigMF archive", ".coco": "a compressed URH file", ".npy": "a NumPy file"}
GQRX = re.compile(r"gqrx_\d{8}_\d{6}_(?P<center>\d+)_(?P<rate>\d+)_fc")
RTL_433 = re.compile(r".*_(?P<center>\d+(?:\.\d+)?)M_(?P<rate>\d+(?:\.\d+)?)k")


def told_by_name(path: Path) -> tuple[str | None, Tuning]:
    """The sample type and the tuning, as far as the program that named the file put them there."""
    name = TYPE_BY_SUFFIX.get(path.suffix.lower().lstrip("."))
    if match := GQRX.fullmatch(path.stem):
        return "cf32", Tuning(float(match["rate"]) or None, float(match["center"]))
    if match := RTL_433.fullmatch(path.stem):
        return name, Tuning(float(match["rate"] + "e3") or None, float(match["center"] + "e6"))
    return name, Tuning()


def open_raw(name: str, sample_type: str | None) -> Recording:
    """A file, a named pipe, or `-` for standard input."""
    path = Path(name)
    size = None if name == "-" else path.stat().st_size
    if path.is_dir():
        raise RecordingError("a folder, not a recording")
    if path.suffix.lower() in CONTAINERS:
        raise RecordingError(f"{CONTAINERS[path.suffix.lower()]} is not read; only SigMF pairs and raw samples are")
    named_type, tuning = told_by_name(path)
    if not (sample_type := sample_type or named_type):
        raise RecordingError("nothing tells the sample type; pass --format cf32, cs16, cs8 or cu8")
    encoding = Encoding.named(sample_type)
    if name == "-":
        return Recording(name, lambda: nullcontext(sys.stdin.buffer), encoding, (Stretch(tuning),))
    notes = [f"its name gives {tuning.rate:.10g} S/s at {tuning.center_hz:.10g} Hz"] if tuning.sample_rate else []
    stretch, files = (Stretch(tuning, ((0, size),)), (path,)) if path.is_file() else (Stretch(tuning), ())
    return Recording(name, lambda: path.open("rb"), encoding, (stretch,), files, notes=notes)
