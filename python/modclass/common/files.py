"""Writing files so that a failure or a kill never leaves half of one, and two writers lose nothing."""

import fcntl
import os
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path, with the same suffix, that becomes `path` if the block succeeds."""
    scratch = path.with_name(f".{os.getpid()}.{path.name}")
    try:
        yield scratch
        scratch.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def rewriting(path: Path) -> Iterator[Path]:
    """As `replacing`, for the only copy of a user's work: it keeps its links and its mode, and outlasts a power cut."""
    target = path.resolve() if path.is_symlink() else path
    with replacing(target) as scratch:
        yield scratch
        with scratch.open("rb") as written:
            os.fsync(written.fileno())
        if target.exists():
            shutil.copymode(target, scratch)


class SharedFile:
    """A file that several writers add to in turn, and that any of them may replace."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.file = path.open("ab", buffering=0)

    def is_current(self) -> bool:
        try:
            return os.path.samestat(os.fstat(self.file.fileno()), self.path.stat())
        except FileNotFoundError:
            return False

    @contextmanager
    def turn(self) -> Iterator[None]:
        fcntl.flock(self.file, fcntl.LOCK_EX)
        try:
            while not self.is_current():
                stale, self.file = self.file, self.path.open("ab", buffering=0)
                stale.close()
                fcntl.flock(self.file, fcntl.LOCK_EX)
            yield
        finally:
            fcntl.flock(self.file, fcntl.LOCK_UN)

    def append(self, data: bytes) -> None:
        while data:
            data = data[self.file.write(data) :]

    def close(self) -> None:
        self.file.close()


@contextmanager
def turn_at(path: Path) -> Iterator[None]:
    """Keeps other writers waiting while a file, which need not exist yet, is read and then replaced."""
    target = path.resolve()
    with closing(SharedFile(target.with_name(f".{target.name}.lock"))) as lock, lock.turn():
        try:
            yield
        finally:
            lock.path.unlink()


def has_content(path: Path) -> bool:
    """A pipe or a device has none that could be read back."""
    return path.is_file() and path.stat().st_size > 0
