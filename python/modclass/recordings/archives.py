"""Tar and zip archives, which are read in place. Nothing is unpacked to disk."""

import errno
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, Any

from ..errors import RecordingError, one_line

MOST_EXPANSION = 200
ALWAYS_ALLOWED = 64 << 20
MOST_MEMBERS = 10_000
LONGEST_HEADER = 1 << 20
DAMAGE = (tarfile.TarError, zipfile.BadZipFile, lzma.LZMAError, zlib.error, EOFError, RuntimeError, ValueError)


def check_expansion(unpacked: int, stored: int) -> None:
    if unpacked > max(MOST_EXPANSION * stored, ALWAYS_ALLOWED):
        raise RecordingError(f"it expands more than the limit of {MOST_EXPANSION} times; unpack it yourself")


class CheckedHeader(tarfile.TarInfo):
    def _proc_member(self, archive: tarfile.TarFile) -> Any:
        """tarfile's hook for subclasses. It reads an extended header into memory, however long that claims to be."""
        if self.size < 0 or (self.size > LONGEST_HEADER and not self.isreg()):
            raise RecordingError(f"a header in the archive is larger than the limit of {LONGEST_HEADER} bytes")
        return super()._proc_member(archive)  # type: ignore[misc]


class Archive:
    """`sizes` has each file that it holds, by its name without any `./`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.sizes: dict[str, int] = {}
        self.members: dict[str, Any] = {}
        stored, total = path.stat().st_size, 0
        with self.opened() as archive:
            for count, (name, size, member) in enumerate(self.listing(archive), 1):
                check_expansion(total := total + size, stored)
                if count > MOST_MEMBERS:
                    raise RecordingError(f"it holds more than the limit of {MOST_MEMBERS} files")
                if member:
                    name = str(PurePosixPath(name))
                    self.sizes[name], self.members[name] = size, member

    def listing(self, archive: tarfile.TarFile | zipfile.ZipFile) -> Iterator[tuple[str, int, Any]]:
        """Each entry's name and size, and what opens it if it is a plain file."""
        if isinstance(archive, zipfile.ZipFile):
            yield from ((each.filename, each.file_size, each) for each in archive.infolist() if not each.is_dir())
        else:
            yield from ((each.name, each.size, each.isreg() and each) for each in archive)

    @contextmanager
    def opened(self) -> Iterator[tarfile.TarFile | zipfile.ZipFile]:
        is_zip = self.path.suffix.lower() == ".zip"
        try:
            with zipfile.ZipFile(self.path) if is_zip else tarfile.open(self.path, tarinfo=CheckedHeader) as archive:
                yield archive
        except (*DAMAGE, OSError) as error:
            if getattr(error, "errno", None) not in (None, errno.EINVAL):  # The disk's fault, and not the archive's.
                raise
            raise RecordingError(f"the archive is damaged or cut off: {one_line(error)}") from error

    @contextmanager
    def open(self, name: str) -> Iterator[IO[bytes]]:
        with self.opened() as archive:
            member = self.members[name]
            stream = archive.open(member) if isinstance(archive, zipfile.ZipFile) else archive.extractfile(member)
            assert stream
            with stream:
                yield stream
