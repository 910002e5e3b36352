"""Analysing recordings on a Dask cluster, whose workers have gr-modclass and see the same files."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from uuid import uuid4

from ..common.choices import Augmentation
from ..common.extras import require
from ..errors import ModclassError, one_line
from ..model import Model, as_model, shipped_models
from ..recordings import Overrides, Recording, open_recording
from .task import Outcome, Task

CONNECTING_SECONDS = 10


@dataclass(frozen=True)
class Order:
    """All that a worker needs but the file's name."""

    model: str
    device: str
    augment: Augmentation
    overrides: Overrides
    task: Task


@lru_cache(maxsize=1)
def model_for(order: Order, run: str) -> Model:
    """Once for each run, as a folder may have changed since the last."""
    return as_model(order.model, order.device, order.augment)


def run_task(path: str, order: Order, run: str) -> Outcome:
    return order.task.run(open_recording(path, order.overrides), model_for(order, run))


@contextmanager
def connected(address: str, order: Order) -> Iterator[Callable[[Recording], Callable[[], Outcome]]]:
    """Gives a function that starts a task, and returns one that waits for it. Dask redoes a lost worker's share."""
    distributed, run = require("distributed"), uuid4().hex
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    if order.model not in shipped_models():
        order = replace(order, model=str(Path(order.model).expanduser().absolute()))
    try:
        client = distributed.Client(address, timeout=CONNECTING_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ModclassError(f"no Dask scheduler answers at {address}: {error}") from error

    def start(recording: Recording) -> Callable[[], Outcome]:
        future = client.submit(run_task, str(Path(recording.name).absolute()), order, run, pure=False)

        def wait() -> Outcome:
            try:
                return future.result()
            except Exception as error:  # A worker may fail in any way.
                raise ModclassError(f"on the cluster: {one_line(error)}") from error

        return wait

    with client:
        if not client.nthreads():
            logging.getLogger("modclass").warning("modclass: the cluster has no workers yet; waiting for one")
        yield start
