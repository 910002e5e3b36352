"""What every reader gives."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np

from ..common.arrays import Samples
from ..errors import RecordingError
from ..signals import Tuning
from .encodings import Encoding

CHUNK_BYTES = 1 << 20
Extent = tuple[int, int | None]
"""A first byte and a count of bytes, None for all that follow."""
CUT_OFF = "cut off or damaged; it was read as far as it goes"
Opener = Callable[[], AbstractContextManager[IO[bytes]]]


@dataclass(frozen=True)
class CaptureSegment:
    """Samples that were received without a break, at one tuning."""

    tuning: Tuning
    extents: Sequence[Extent] = ((0, None),)
    """Where they are stored."""


class Section(NamedTuple):
    """Samples that have a header of their own."""

    tuning: Tuning
    extent: Extent
    follows_gap: bool = False


def goes_on(earlier: Tuning, later: Tuning) -> bool:
    """Whether a header only repeats what the one before implies."""
    expected = earlier.seconds_at(later.anchor)
    on_time = later.seconds is None or (expected is not None and abs(later.seconds - expected) < 2e-6 + 1 / later.rate)
    return (later.center_hz, later.sample_rate) == (earlier.center_hz, earlier.sample_rate) and on_time


def segments_from(sections: Iterable[Section]) -> tuple[CaptureSegment, ...]:
    runs: list[tuple[Tuning, list[Extent]]] = []
    for tuning, extent, follows_gap in sections:
        if follows_gap or not (runs and goes_on(runs[-1][0], tuning)):
            runs.append((tuning, []))
        runs[-1][1].append(extent)
    return tuple(CaptureSegment(tuning, extents) for tuning, extents in runs)


@dataclass(frozen=True)
class Recording:
    name: str
    """The path as it was given."""
    open: Opener
    encoding: Encoding
    stretches: tuple[CaptureSegment, ...]
    files: tuple[Path, ...] = ()
    """All that it is made of, with the samples' last; none for a pipe."""
    metadata: dict[str, Any] = field(default_factory=dict)
    """Its SigMF metadata, if it has any."""
    notes: list[str] = field(default_factory=list)
    """What the user should know of how it was read. Reading may add more."""
    is_wrapped: bool = False
    """Whether its file is of another format than a SigMF data set."""
    center_may_wrap: bool = False
    """Whether its writer kept only the lowest 32 bits of the tuned frequency."""

    @property
    def sample_count(self) -> int | None:
        """None for a pipe."""
        is_endless = any(size is None for segment in self.stretches for _, size in segment.extents)
        return None if is_endless else sum(map(self.count_in, self.stretches))

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def chunks(self, segment: CaptureSegment) -> Iterator[Samples]:
        """Real samples come as complex ones with no imaginary part."""
        step = self.encoding.size
        most = max(CHUNK_BYTES // step, 1) * step
        gathered: list[memoryview] = []
        size = total = 0
        with self.open() as stream:
            for data in (data for extent in segment.extents for data in read_extent(stream, *extent, most)):
                if spare := len(data) % step:
                    self.note(f"cut off within a sample; the last {spare} of its bytes were left out")
                gathered.append(memoryview(data)[: len(data) - spare])
                size, total = size + len(data), total + len(data)
                if 2 * size > most:  # Some formats break the samples into thousands of short runs.
                    yield self.encoding.decode(b"".join(gathered) if gathered[1:] else gathered[0])
                    gathered, size = [], 0
        if gathered:
            yield self.encoding.decode(b"".join(gathered))
        if total == 0 and self.sample_count is None:
            raise RecordingError("empty: it holds no samples")

    def count_in(self, segment: CaptureSegment) -> int:
        return sum((size or 0) // self.encoding.size for _, size in segment.extents)

    @contextmanager
    def reading(self) -> Iterator[Callable[[int, int], Samples]]:
        """Gives `excerpt` on a file that stays open, so that a compressed one is not unpacked anew for each call."""
        step, extents = self.encoding.size, [extent for segment in self.stretches for extent in segment.extents]
        bounds = list(accumulate(((size or 0) // step for _, size in extents), initial=0))

        def read(first: int, count: int) -> Samples:
            parts = []
            for index in range(
                max(bisect_right(bounds, first) - 1, 0), bisect_left(bounds, first + count, hi=len(extents))
            ):
                begin, end = max(first, bounds[index]), min(first + count, bounds[index + 1])
                stream.seek(extents[index][0] + (begin - bounds[index]) * step)
                parts.append(stream.read((end - begin) * step))
            return self.encoding.decode(b"".join(parts))

        with self.open() as stream:
            yield read

    def excerpt(self, first: int, count: int) -> Samples:
        """Some of the samples of a file; fewer where it ends."""
        with self.reading() as read:
            return read(first, count)

    def read(self) -> Samples:
        """All of its samples."""
        return np.concatenate([chunk for segment in self.stretches for chunk in self.chunks(segment)])


def read_extent(stream: IO[bytes], first: int, size: int | None, step: int) -> Iterator[bytes]:
    if size:
        stream.seek(first)
    done = 0
    while data := stream.read(step if size is None else min(step, size - done)):
        done += len(data)
        yield data


def single(name: str, opener: Opener, encoding: Encoding, extents: Sequence[Extent], tuning: Tuning) -> Recording:
    """A recording of one segment, in a file that wraps its samples."""
    return Recording(name, opener, encoding, (CaptureSegment(tuning, extents),), (Path(name),), is_wrapped=True)
