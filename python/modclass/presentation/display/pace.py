"""How often to draw, so that the display leaves the processor to the radio."""

import time
from collections import deque
from typing import NamedTuple

SHORTEST, LONGEST = 0.04, 0.5
"""Seconds from frame to frame."""
LEAST_SHARE, MOST_SHARE, SPARE = 0.1, 0.6, 0.6
"""In cores. Drawing takes what the rest of the program leaves, less a spare, since its threads wait for each other."""
WATCHED_FRAMES = 25


class Clocks(NamedTuple):
    wall: float
    drawing: float
    program: float

    @classmethod
    def now(cls) -> "Clocks":
        return cls(time.monotonic(), time.thread_time(), time.process_time())


class Pace:
    def __init__(self, cores: int) -> None:
        self.cores = cores
        self.frames: deque[Clocks] = deque(maxlen=WATCHED_FRAMES)

    def interval(self, now: Clocks) -> float:
        """Call it at each frame, on the thread that draws."""
        self.frames.append(now)
        wall, drawing, program = (new - old for new, old in zip(now, self.frames[0], strict=True))
        left = self.cores - (program - drawing) / (wall or 1)
        share = min(max(left - SPARE, LEAST_SHARE), MOST_SHARE)
        return min(max(drawing / max(len(self.frames) - 1, 1) / share, SHORTEST), LONGEST)
