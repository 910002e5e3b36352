"""Samples that can be read in any order: the recent past of a stream, or a whole recording."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Protocol

import numpy as np

from ...common.arrays import Samples
from ...recordings import Recording

Read = Callable[[int, int], Samples]
"""Takes a first sample and a count."""


class Source(Protocol):
    held: range
    """What was read is good only if it is still held afterwards."""
    files: tuple[Path, ...]

    def reading(self) -> AbstractContextManager[Read]: ...


class Ring:
    """One thread writes, and never waits for those that read."""

    files: tuple[Path, ...] = ()

    def __init__(self, capacity: int) -> None:
        self.samples = np.zeros(capacity, np.complex64)
        self.held = range(0)

    def write(self, first: int, samples: Samples) -> None:
        capacity, end = len(self.samples), first + len(samples)
        start = max(self.held.start if first == self.held.stop else first, end - capacity)
        self.held = range(start, max(first, start))
        kept = samples[-capacity:]
        place = (end - len(kept)) % capacity
        head, rest = kept[: capacity - place], kept[capacity - place :]
        self.samples[place : place + len(head)] = head
        self.samples[: len(rest)] = rest
        self.held = range(start, end)

    def reading(self) -> AbstractContextManager[Read]:
        return nullcontext(self.read)

    def read(self, first: int, count: int) -> Samples:
        """A view, unless it wraps around."""
        head = self.samples[first % len(self.samples) :][:count]
        return head if len(head) == count else np.concatenate([head, self.samples[: count - len(head)]])


class Stored:
    def __init__(self, recording: Recording) -> None:
        self.held, self.files, self.recording = range(recording.sample_count or 0), recording.files, recording

    @contextmanager
    def reading(self) -> Iterator[Read]:
        """A damaged file may hold less than its header says. The rest is silence."""

        def padded(first: int, count: int) -> Samples:
            samples = read(first, count)
            return samples if len(samples) == count else np.pad(samples, (0, count - len(samples)))

        with self.recording.reading() as read:
            yield padded
