"""A recipe's examples, made on every core and kept on disk so that an interrupted run loses little."""

import hashlib
import multiprocessing
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from ..arrays import Indices
from ..files import replacing
from ..progress import Report
from .examples import make_shard
from .recipe import Recipe


@dataclass(frozen=True)
class Examples:
    inputs: NDArray[np.float16]
    labels: Indices

    @classmethod
    def joined(cls, parts: Sequence["Examples"]) -> "Examples":
        return cls(np.concatenate([part.inputs for part in parts]), np.concatenate([part.labels for part in parts]))

    def __len__(self) -> int:
        return len(self.labels)

    def __getitem__(self, rows: slice | Indices) -> "Examples":
        return Examples(self.inputs[rows], self.labels[rows])


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


def save_shard(recipe: Recipe, number: int, path: Path) -> None:
    with threadpool_limits(1):
        inputs, labels = make_shard(recipe, number)
    with replacing(path) as scratch:
        np.savez(scratch, inputs=inputs.astype(np.float16), labels=labels)


def generate(recipe: Recipe, folder: Path, workers: int, report: Report) -> Examples:
    """Shards that are already in `folder` for the same data are reused, however many the recipe asks for."""
    size = recipe.data.shard
    name = fingerprint(recipe.seed, recipe.labels, recipe.input, replace(recipe.data, examples=2 * size))
    paths = [folder / f"{name}-{number:04}.npz" for number in range(recipe.data.examples // size)]
    missing = {number: path for number, path in enumerate(paths) if not path.exists()}
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"))
    try:
        jobs = [pool.submit(save_shard, recipe, number, path) for number, path in missing.items()]
        for done, job in enumerate(as_completed(jobs), len(paths) - len(missing) + 1):
            job.result()
            report("generating", done, len(paths))
    finally:
        pool.shutdown(cancel_futures=True)

    examples = Examples(
        np.empty((len(paths) * size, *recipe.input.shape), np.float16), np.empty(len(paths) * size, np.int64)
    )
    for number, path in enumerate(paths):
        with np.load(path) as shard:
            rows = examples[number * size : (number + 1) * size]
            rows.inputs[:], rows.labels[:] = shard["inputs"], shard["labels"]
    return examples
