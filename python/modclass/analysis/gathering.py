"""Joining a signal's samples, which may come a few at a time, into excerpts that are worth classifying."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .. import modclass_python as native
from ..common.arrays import Samples
from .evidence import Excerpt

ENOUGH = 4096


class Gathered(NamedTuple):
    excerpt: Excerpt
    is_complete: bool
    """Otherwise a longer one may follow."""
    supersedes: bool
    """It holds the samples of the one before."""


@dataclass
class Run:
    last: native.Detection
    iq: Samples
    examined: int = 0


def while_on(seen: native.Detection) -> Samples:
    """Its samples, without a lead-in or a tail."""
    first, end = (
        max(-((seen.iq_start - at) // seen.decimation), 0)
        for at in (seen.sample_start, seen.sample_start + seen.sample_count)
    )
    return seen.iq[first:end]


class Gatherer:
    """A slow signal is examined each time that its samples have doubled, so its first report need not wait."""

    def __init__(self) -> None:
        self.runs: dict[int, Run] = {}

    def add(self, seen: native.Detection) -> Gathered | None:
        run = self.runs.pop(seen.id, None)
        if len(seen.iq) and run and seen.carries_on_from(run.last):
            run = Run(seen, np.concatenate([run.iq, while_on(seen)]), run.examined)
        elif len(seen.iq):
            run = Run(seen, while_on(seen))
        if run is None:
            return None
        is_complete = seen.final or len(run.iq) >= ENOUGH
        if not is_complete:
            self.runs[seen.id] = run
        if len(run.iq) < max(native.SHORTEST_FRAME, run.examined + 1 if is_complete else 2 * run.examined):
            return None
        supersedes, run.examined = run.examined > 0, len(run.iq)
        return Gathered(Excerpt.of(run.last)._replace(iq=run.iq), is_complete, supersedes)
