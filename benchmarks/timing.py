"""Timing ours and a baseline in turn, so that both meet the same machine."""

import time
from collections.abc import Callable
from statistics import median
from typing import Any, NamedTuple

import numpy as np
from gnuradio import blocks, gr

ROUNDS = 3
SOURCE_BUFFER = 1 << 17


class Cost(NamedTuple):
    """Seconds. `cpu` is of all threads."""

    cpu: float
    wall: float


def cost_of(job: Callable[[], object]) -> Cost:
    cpu, wall = time.process_time(), time.perf_counter()
    job()
    return Cost(time.process_time() - cpu, time.perf_counter() - wall)


def in_turn(*jobs: Callable[[], Cost]) -> list[Cost]:
    """The median cost of each."""
    rounds = [[job() for job in jobs] for _ in range(ROUNDS)]
    return [Cost(*map(median, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True)]


def looped(iq: np.ndarray, count: int) -> tuple[Any, Any]:
    """A source that plays `iq` in a loop, and the block after it that ends the stream."""
    pair = blocks.vector_source_c(iq, True), blocks.head(gr.sizeof_gr_complex, count)
    for block in pair:  # Our blocks enlarge the buffer before them, which must not pass for their own speed.
        block.set_min_output_buffer(0, SOURCE_BUFFER)
    return pair


def stream(iq: np.ndarray, count: int, *chain: Any) -> Cost:
    """Plays `iq` in a loop through a chain of blocks, and into a null sink if the last has an output."""
    flowgraph, chain = gr.top_block(), (*looped(iq, count), *chain)
    flowgraph.connect(*chain)
    last = chain[-1]
    if last.output_signature().max_streams():
        flowgraph.connect(last, blocks.null_sink(last.output_signature().sizeof_stream_item(0)))
    return cost_of(flowgraph.run)


def row(what: str, ours: str, baseline: str, ratio: str) -> None:
    print(f"| {what} | {ours} | {baseline} | {ratio} |", flush=True)
