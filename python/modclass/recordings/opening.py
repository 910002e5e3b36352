"""Choosing the reader for a file, and adding what its name and its user tell."""

from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

from ..errors import RecordingError
from ..signals import iso_time, utc
from . import file_meta, npy, portapack, sdrangel, sound, wav, ziq
from .archives import Archive
from .names import tuning_in_name
from .packed import is_sigmf_archive, open_coco, open_member, open_sigmf_archive
from .raw import open_raw
from .recording import Recording
from .sigmf_metadata import DATA, META, pair_of
from .sigmf_reader import open_sigmf

Name = str | PathLike[str]
SIGNATURE_BYTES = 32
CONTAINERS = (".wav", ".rf64", ".npy", ".ziq")
COMPRESSED = (".gz", ".bz2", ".xz", ".zst", ".zip", ".7z", ".m4a", ".aac")


@dataclass(frozen=True)
class Overrides:
    """What the user knows of a recording. A rate and a frequency take the place of the file's own."""

    sample_rate: float | None = None
    center_hz: float | None = None
    sample_type: str | None = None
    """For raw samples: cf32, cs16, cs8, cu8, or any SigMF datatype."""
    channel: int = 0


def is_sigmf(path: Path, sample_type: str | None) -> bool:
    has_metadata = pair_of(path)[0].is_file()
    if path.suffix.lower() == DATA:
        return has_metadata or (path.exists() and not sample_type)
    return path.suffix.lower() == META or (has_metadata and not path.is_file())


def first_bytes(path: Path) -> bytes:
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(SIGNATURE_BYTES)


def read_file(name: str, sample_type: str | None) -> Recording:
    """A header is believed before a suffix, since reading one as samples would go unnoticed."""
    path, suffix = Path(name), Path(name).suffix.lower()
    if path.is_dir():
        raise RecordingError("a folder, not a recording")
    is_empty, head = path.stat().st_size == 0 and path.is_file(), first_bytes(path)
    if is_empty:
        raise RecordingError("empty: it holds no samples")
    if wav.SIGNATURE.match(head):
        return wav.open_wav(name, sample_type)
    if sound.SIGNATURE.match(head):
        return sound.open_sound(name, sample_type)
    if sdrangel.is_header(head):
        return sdrangel.open_sdriq(name, head)
    if head.startswith(ziq.SIGNATURE):
        return ziq.open_ziq(name)
    if head.startswith(npy.SIGNATURE):
        return npy.open_npy(name, sample_type)
    if file_meta.SIGNATURE.match(head):
        is_detached = path.suffix == ".hdr" and path.with_suffix("").is_file()
        return replace(file_meta.open_file_meta(name.removesuffix(".hdr") if is_detached else name, path), name=name)
    if file_meta.SIGNATURE.match(first_bytes(headers := Path(f"{name}.hdr"))):
        return file_meta.open_file_meta(name, headers)
    if suffix in sound.SUFFIXES:
        return sound.open_sound(name, sample_type)
    if suffix == ".sdriq" and not sample_type:
        return sdrangel.open_sdriq(name, head)
    if suffix == ".coco":
        return open_coco(name)
    if path.is_file() and (pair := portapack.pair_of(path)):
        return portapack.open_capture(name, *pair, sample_type)
    if suffix in COMPRESSED:
        raise RecordingError(f"a {path.suffix} file is compressed in a way that is not read; unpack or convert it")
    if suffix in (".jsonl", ".csv") and not sample_type:
        raise RecordingError(f"a {path.suffix} file holds no samples; `modclass survey` reads a log")
    if suffix in CONTAINERS and not sample_type:
        raise RecordingError(f"it does not begin as a {path.suffix} file does; if it is raw samples, pass --format")
    return open_raw(name, sample_type)


def read_any(name: str, sample_type: str | None) -> list[Recording]:
    path = Path(name)
    if name == "-":
        return [open_raw(name, sample_type)]
    if archive := next(filter(is_sigmf_archive, path.parents), None):
        return [open_member(name, Archive(archive), str(path.relative_to(archive)))]
    if is_sigmf_archive(path):
        return open_sigmf_archive(name, path)
    if is_sigmf(path, sample_type):
        return [open_sigmf(name)]
    if not path.exists() and is_sigmf_archive(completion := Path(f"{name}.sigmf")):
        return open_sigmf_archive(name, completion)
    return [read_file(name, sample_type)]


def completed(recording: Recording, given: Overrides) -> Recording:
    """The user is believed first, then the file, then its name."""
    encoding = replace(recording.encoding, channel=given.channel)
    if recording.sample_count == 0:
        raise RecordingError("empty: it holds no samples")
    if not 0 <= given.channel < encoding.channels:
        raise RecordingError(f"it has no channel {given.channel}; the last is {encoding.channels - 1}")
    if encoding.channels > 1:
        recording.note(
            f"it has {encoding.channels} channels and channel {given.channel} was read; --channel picks another"
        )

    known = {key: value for key in ("sample_rate", "center_hz") if (value := getattr(given, key)) is not None}
    first, named = replace(recording.stretches[0].tuning, **known), tuning_in_name(Path(recording.name))
    wordings = {"sample_rate": "{:.10g} S/s".format, "center_hz": "{:.10g} Hz".format, "seconds": describe_time}
    taken = {key: value for key in wordings if getattr(first, key) is None and (value := getattr(named, key))}
    if taken and len(recording.stretches) == 1:
        recording.note("its name gives " + ", ".join(wordings[key](value) for key, value in taken.items()))
        known |= taken
    is_real = not encoding.is_complex
    segments = tuple(
        replace(each, tuning=replace(each.tuning, is_real=is_real, **known)) for each in recording.stretches
    )
    if segments[0].tuning.sample_rate is None:
        recording.note(
            "its sample rate is unknown and taken as 1, so frequencies are in cycles per sample; pass --rate"
        )
    if recording.center_may_wrap and given.center_hz is None:
        recording.note("its header cannot hold a frequency above 4.29 GHz; if it was tuned higher, pass --freq")
    if is_real:
        recording.note("its samples are real, so it was searched from 0 to half its sample rate")
    return replace(recording, encoding=encoding, stretches=segments)


def describe_time(seconds: float) -> str:
    time = utc(seconds)
    return iso_time(time) if time else f"{seconds:.0f} s"


def open_all(path: Name, overrides: Overrides | None = None) -> list[Recording]:
    """Every recording in a file. Only a SigMF archive holds more than one."""
    given = overrides or Overrides()
    try:
        return [completed(recording, given) for recording in read_any(str(path), given.sample_type)]
    except (RecordingError, ValueError) as error:
        raise RecordingError(f"{path}: {error}") from error
    except OSError as error:
        which = "" if error.filename in (None, str(Path(path))) else f": {error.filename}"
        raise RecordingError(f"{path}: {error.strerror or error}{which}") from error


def open_recording(path: Name, overrides: Overrides | None = None) -> Recording:
    """A file of any format that docs/files.md lists, or `-` for standard input."""
    first, *others = open_all(path, overrides)
    if others:
        raise RecordingError(f"{path}: it holds {1 + len(others)} recordings; name one, as in {first.name}")
    return first
