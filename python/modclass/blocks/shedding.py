"""Keeping up with a radio by leaving work undone, and owning up to it."""

import time
from collections import deque
from collections.abc import Callable, Sequence
from threading import Condition, Thread
from typing import Generic, TypeVar

from .base import log

T = TypeVar("T")
WARNING_SECONDS = 10


class Tally:
    """Once a flowgraph has stopped, classified + shed == offered."""

    def __init__(self) -> None:
        self.offered = self.classified = self.shed = 0
        self.next_warning = 0.0

    def count_shed(self, count: int) -> None:
        self.shed += count
        if count and time.monotonic() >= self.next_warning:
            self.next_warning = time.monotonic() + WARNING_SECONDS
            log.warning("the classifier cannot keep up: it has shed %d of %d", self.shed, self.offered)


class Worker(Generic[T]):
    """Handles items in batches on its own thread. When too many wait, the oldest are shed."""

    def __init__(self, handle: Callable[[list[T]], None], tally: Tally, batch: int) -> None:
        self.handle, self.tally, self.batch = handle, tally, batch
        self.waiting: deque[T] = deque(maxlen=2 * batch)
        self.changed = Condition()
        self.closing = False
        self.thread = Thread(target=self.run, name="modclass", daemon=True)
        self.thread.start()

    def offer(self, items: Sequence[T], keep: Callable[[T], T]) -> None:
        """`keep` copies an item out of the flowgraph's buffer."""
        kept = [keep(item) for item in items[-2 * self.batch :]]
        with self.changed:
            offered = len(self.waiting) + len(items)
            self.waiting.extend(kept)
            self.tally.count_shed(offered - len(self.waiting))
            self.changed.notify()

    def run(self) -> None:
        while True:
            with self.changed:
                self.changed.wait_for(lambda: self.waiting or self.closing)
                items = [self.waiting.popleft() for _ in range(min(len(self.waiting), self.batch))]
            if not items:
                return
            self.handle(items)

    def close(self) -> None:
        """Returns when all that was waiting has been handled."""
        with self.changed:
            self.closing = True
            self.changed.notify()
        self.thread.join()
