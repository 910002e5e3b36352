"""Scoring what a receiver heard against what was sent, when the delay between them is not known."""

from collections import deque

import numpy as np

from ..signals import Signal

REMEMBERED = 100_000


class LinkScore:
    def __init__(self, longest_delay: int) -> None:
        self.longest_delay = longest_delay
        self.sent: deque[tuple[int, str]] = deque(maxlen=REMEMBERED)
        """The sample at which each label began."""
        self.heard: deque[tuple[int, int, str]] = deque(maxlen=REMEMBERED)

    def hear(self, signal: Signal) -> None:
        if signal.final:
            self.heard.append((signal.sample_start, signal.sample_count, signal.label))

    def tally(self) -> tuple[int, int]:
        """How many results were right, and how many were scored, at the delay that fits best.

        A result is not scored if it lies across a change of label, or within its own length of one.
        """
        sent, heard = list(self.sent), list(self.heard)
        if not sent or not heard:
            return 0, 0
        changes, truths = map(np.array, zip(*sent, strict=True))
        starts, counts, labels = map(np.array, zip(*heard, strict=True))

        def turn(samples: np.typing.NDArray[np.int64]) -> np.typing.NDArray[np.intp]:
            return np.searchsorted(changes, samples, "right") - 1

        step = max(int(np.median(counts)) // 2, self.longest_delay // 500)
        delays = sorted(range(-self.longest_delay, self.longest_delay + 1, step), key=abs)
        delay = max(delays, key=lambda delay: int((truths[turn(starts + counts // 2 - delay)] == labels).sum()))
        first = turn(starts - delay - counts)
        scored = (first >= 0) & (first == turn(starts - delay + 2 * counts)) & (first < len(changes) - 1)
        return int((truths[first] == labels)[scored].sum()), int(scored.sum())
