"""Recordings in archives: SigMF's, and URH's compressed samples."""

import re
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath

from ..errors import RecordingError
from ..signals import Tuning
from .archives import Archive
from .encodings import Encoding
from .recording import Recording, single
from .sigmf_metadata import META, check_size, parse_metadata, samples_of
from .sigmf_reader import described

SIGMF_ARCHIVE = re.compile(r".*\.sigmf(\.(gz|xz|zip))?", re.IGNORECASE)


def is_sigmf_archive(path: Path) -> bool:
    return bool(SIGMF_ARCHIVE.fullmatch(path.name)) and path.is_file()


def recordings_in(archive: Archive) -> list[str]:
    """By their bare names. macOS adds a hidden twin of each file."""
    paths = map(PurePosixPath, archive.sizes)
    return [str(each.with_suffix("")) for each in paths if each.suffix == META and not each.name.startswith("._")]


def open_member(name: str, archive: Archive, member: str) -> Recording:
    if (meta := member + META) not in archive.sizes:
        raise RecordingError(f"the archive holds no recording {member!r:.80}")
    check_size(archive.sizes[meta])
    with archive.open(meta) as file:
        metadata = parse_metadata(file.read())
    wanted = samples_of(Path(meta), metadata)
    if (data := wanted.as_posix()) not in archive.sizes:
        raise RecordingError(f"its samples are missing: there is no {wanted.name}")
    recording = described(name, metadata, partial(archive.open, data), archive.sizes[data])
    return replace(recording, files=(archive.path,), is_wrapped=True)


def open_sigmf_archive(name: str, path: Path) -> list[Recording]:
    """Where it holds several, each is named as if the archive were a folder."""
    archive = Archive(path)
    if not (members := recordings_in(archive)):
        raise RecordingError(f"the archive holds no {META} file")
    return [open_member(f"{name}/{each}" if members[1:] else name, archive, each) for each in members]


def open_coco(name: str) -> Recording:
    archive = Archive(Path(name))
    if len(archive.sizes) != 1:
        raise RecordingError(f"a .coco file holds one file of samples, and this holds {len(archive.sizes)}")
    ((member, size),) = archive.sizes.items()
    return single(name, partial(archive.open, member), Encoding.named("cf32"), [(0, size)], Tuning())
