"""What every reader gives."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

import numpy as np

from ..arrays import Samples
from ..errors import RecordingError
from ..signals import Tuning
from .encodings import Encoding

CHUNK_BYTES = 1 << 20


@dataclass(frozen=True)
class Stretch:
    """Samples that were received without a break, at one tuning."""

    tuning: Tuning
    extents: tuple[tuple[int, int | None], ...] = ((0, None),)
    """Where they are stored: each a first byte and a count of bytes, None for all that follow."""


@dataclass(frozen=True)
class Recording:
    name: str
    """The path as it was given."""
    open: Callable[[], AbstractContextManager[IO[bytes]]]
    encoding: Encoding
    stretches: tuple[Stretch, ...]
    files: tuple[Path, ...] = ()
    """All that it is made of, with the samples' last; none for a pipe."""
    metadata: dict[str, Any] = field(default_factory=dict)
    """Its SigMF metadata, if it has any."""
    notes: list[str] = field(default_factory=list)
    """What the user should know of how it was read. Reading may add more."""

    @property
    def sample_count(self) -> int | None:
        """None for a pipe."""
        sizes = [size for stretch in self.stretches for _, size in stretch.extents]
        return None if None in sizes else sum(size // self.encoding.size for size in sizes if size)

    def chunks(self, stretch: Stretch) -> Iterator[Samples]:
        step = self.encoding.size
        total = 0
        with self.open() as stream:
            for first, size in stretch.extents:
                for data in read_extent(stream, first, size, max(CHUNK_BYTES // step, 1) * step):
                    if spare := len(data) % step:
                        self.notes.append(f"cut off within a sample; the last {spare} of its bytes were left out")
                    total += len(data)
                    yield self.encoding.decode(memoryview(data)[: len(data) - spare])
        if total == 0 and self.sample_count is None:
            raise RecordingError("empty: it holds no samples")

    def excerpt(self, first: int, count: int) -> Samples:
        """Some of the samples of a file; fewer where it ends."""
        step, parts = self.encoding.size, []
        with self.open() as stream:
            for offset, size in (extent for stretch in self.stretches for extent in stretch.extents):
                held = (size or 0) // step
                if (wanted := min(first + count, held) - max(first, 0)) > 0:
                    stream.seek(offset + max(first, 0) * step)
                    parts.append(stream.read(wanted * step))
                first -= held
        return self.encoding.decode(b"".join(parts))

    def read(self) -> Samples:
        """All of its samples."""
        return np.concatenate([chunk for stretch in self.stretches for chunk in self.chunks(stretch)])


def read_extent(stream: IO[bytes], first: int, size: int | None, step: int) -> Iterator[bytes]:
    if size is not None:
        stream.seek(first)
    done = 0
    while data := stream.read(step if size is None else min(step, size - done)):
        done += len(data)
        yield data
