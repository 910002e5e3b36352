"""How often to draw, so that the display leaves the processor to the radio."""

import time
from collections import deque
from typing import NamedTuple

SHORTEST, LONGEST = 0.04, 0.5
"""Seconds from frame to frame."""
USUAL_SHARE, MODEST_SHARE = 0.5, 0.1
"""Of one core: what drawing may take, and what it may while the rest of the program keeps the cores busy."""
BUSY = 0.6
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
        share = MODEST_SHARE if program - drawing > BUSY * self.cores * wall else USUAL_SHARE
        return min(max(drawing / max(len(self.frames) - 1, 1) / share, SHORTEST), LONGEST)
