"""Generated arrays, made on every core and kept on disk so that an interrupted run loses little."""

import hashlib
import multiprocessing
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from ..common.files import replacing
from ..common.progress import Report
from . import team

Arrays = tuple[NDArray[Any], ...]
Maker = Callable[[int], Arrays]
"""Makes the shard of a number: arrays with a row for each example."""


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


def save_shard(make: Maker, number: int, path: Path) -> None:
    with threadpool_limits(1):
        arrays = make(number)
    with replacing(path) as scratch:
        np.savez(scratch, *arrays)


def load_shard(path: Path) -> Arrays:
    with np.load(path) as shard:
        return tuple(shard.values())


@dataclass(frozen=True)
class Workshop:
    """Where a run keeps its files, how many processes make them, and whom it tells."""

    folder: Path
    workers: int = 1
    report: Report = lambda *_: None

    def checkpoint(self, *identity: object) -> Path:
        self.folder.mkdir(parents=True, exist_ok=True)
        return self.folder / f"{fingerprint(*identity)}.checkpoint"

    def make(self, make: Maker, paths: dict[int, Path]) -> None:
        missing = {number: path for number, path in paths.items() if not path.exists()}
        pool = ProcessPoolExecutor(self.workers, multiprocessing.get_context("spawn"))
        try:
            jobs = [pool.submit(save_shard, make, number, path) for number, path in missing.items()]
            for done, job in enumerate(as_completed(jobs), len(paths) - len(missing) + 1):
                job.result()
                self.report("generating", done, len(paths))
        finally:
            pool.shutdown(cancel_futures=True)

    def generated(self, identity: object, make: Maker, count: int) -> list[NDArray[Any]]:
        """The arrays of `count` shards, joined. Shards of the same `identity` are reused."""
        self.folder.mkdir(parents=True, exist_ok=True)
        paths = [self.folder / f"{fingerprint(identity)}-{number:04}.npz" for number in range(count)]
        self.make(make, {number: paths[number] for number in range(team.rank(), count, team.size())})
        team.agreed(None)
        self.make(make, dict(enumerate(paths)))  # The rest of the team's, where the folder is not shared.

        joined = [np.empty((count * len(each), *each.shape[1:]), each.dtype) for each in load_shard(paths[0])]

        def place(number: int) -> None:
            for whole, part in zip(joined, load_shard(paths[number]), strict=True):
                whole[number * len(part) : (number + 1) * len(part)] = part

        with ThreadPoolExecutor(self.workers) as readers:
            list(readers.map(place, range(count)))
        return joined
