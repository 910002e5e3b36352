"""PortaPack's captures: raw samples in a `.C16` or `.C8` file, and their tuning in a `.TXT` beside it."""

import codecs
import re
from dataclasses import replace
from pathlib import Path

from ..common.units import parse_hertz
from ..errors import RecordingError
from ..signals import Tuning
from .raw import open_raw
from .recording import Recording

SAMPLES = (".C16", ".C8", ".c16", ".c8")
SETTINGS = (".TXT", ".txt")
LONGEST_SETTINGS = 4096


def beside(path: Path, suffixes: tuple[str, ...]) -> Path | None:
    return next(filter(Path.is_file, map(path.with_suffix, suffixes)), None)


def pair_of(path: Path) -> tuple[Path, Path] | None:
    """The settings and the samples, from either."""
    if path.suffix in SAMPLES and (settings := beside(path, SETTINGS)):
        return settings, path
    if path.suffix in SETTINGS and (samples := beside(path, SAMPLES)):
        return path, samples
    return None


def read_settings(path: Path) -> Tuning:
    """People write these by hand too, to replay other samples."""
    with path.open("rb") as file:
        data = file.read(LONGEST_SETTINGS)
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16" if is_wide else "utf-8-sig", "replace")
    told = dict(re.findall(r"^[ \t]*(\w+)[ \t]*=(.*)", "\n".join(text.splitlines()), re.MULTILINE))
    try:
        rate, center = (parse_hertz(told.get(key, "0")) or None for key in ("sample_rate", "center_frequency"))
        return Tuning(rate, center)
    except ValueError as error:
        raise RecordingError(f"in {path.name}, {error}") from error


def open_capture(name: str, settings: Path, samples: Path, sample_type: str | None) -> Recording:
    recording = open_raw(str(samples), sample_type)
    segment = replace(recording.stretches[0], tuning=read_settings(settings))
    return replace(recording, name=name, stretches=(segment,), files=(settings, samples))
