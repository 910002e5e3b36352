"""Choosing the reader for a file."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

from ..errors import RecordingError
from .raw import open_raw
from .recording import Recording
from .sigmf_reader import DATA, META, open_sigmf, pair_of


@dataclass(frozen=True)
class Overrides:
    """What the user knows of a recording. A rate and a frequency take the place of the file's own."""

    sample_rate: float | None = None
    center_hz: float | None = None
    sample_type: str | None = None
    """For raw samples: cf32, cs16, cs8, cu8, or any SigMF datatype."""
    channel: int = 0


def is_sigmf(path: Path, overrides: Overrides) -> bool:
    has_metadata = pair_of(path)[0].is_file()
    if path.suffix == DATA:
        return has_metadata or (path.exists() and not overrides.sample_type)
    return path.suffix == META or (has_metadata and not path.is_file())


def open_recording(path: str | PathLike[str], overrides: Overrides | None = None) -> Recording:
    """A SigMF recording, a file of raw samples, or `-` for standard input."""
    try:
        return open_checked(str(path), overrides or Overrides())
    except RecordingError as error:
        raise RecordingError(f"{path}: {error}") from error
    except OSError as error:
        which = "" if error.filename in (None, str(Path(path))) else f": {error.filename}"
        raise RecordingError(f"{path}: {error.strerror}{which}") from error


def open_recordings(paths: Iterable[str | PathLike[str]]) -> list[Recording]:
    """Each once, though a glob gives both files of a pair."""
    return list({recording.files[-1:]: recording for recording in map(open_recording, paths)}.values())


def open_checked(name: str, given: Overrides) -> Recording:
    is_described = name != "-" and is_sigmf(Path(name), given)
    recording = open_sigmf(name, given.channel) if is_described else open_raw(name, given.sample_type)
    if recording.sample_count == 0:
        raise RecordingError("empty: it holds no samples")
    if given.channel >= recording.encoding.channels:
        raise RecordingError(f"it has no channel {given.channel}; the last is {recording.encoding.channels - 1}")
    if not recording.encoding.is_complex:
        raise RecordingError("its samples are real; only complex (IQ) samples are read")

    known = {key: value for key in ("sample_rate", "center_hz") if (value := getattr(given, key)) is not None}
    stretches = tuple(replace(each, tuning=replace(each.tuning, **known)) for each in recording.stretches)
    if stretches[0].tuning.sample_rate is None:
        recording.notes.append(
            "its sample rate is unknown and taken as 1, so frequencies are in cycles per sample; pass --rate"
        )
    return replace(recording, stretches=stretches)
