"""`stft` and `normalizer_cc` against GNU Radio's own blocks: CPU time for each sample, net of the source."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from gnuradio import analog, blocks, fft, gr, modclass
from gnuradio.modclass.synth.basics import white_noise
from timing import in_turn, row, stream

COUNT = 1 << 26


def stock_stft(size: int) -> list[Any]:
    return [
        blocks.stream_to_vector(gr.sizeof_gr_complex, size),
        fft.fft_vcc(size, True, fft.window.hann(size), True),
        blocks.complex_to_mag_squared(size),
        blocks.nlog10_ff(10, size),
    ]


def compare(what: str, ours: Callable[[], list[Any]], baseline: Callable[[], list[Any]]) -> None:
    iq = white_noise(np.random.default_rng(0), 1 << 16)
    idle, *costs = in_turn(*(lambda make=make: stream(iq, COUNT, *make()) for make in (list, ours, baseline)))
    mine, theirs = ((cost.cpu - idle.cpu) / COUNT * 1e9 for cost in costs)
    row(what, f"{mine:.2f} ns", f"{theirs:.2f} ns", f"{theirs / mine:.1f}× less")


def stft() -> None:
    for size in 64, 256, 1024, 4096:
        compare(f"`stft`, {size} points", lambda size=size: [modclass.stft(size, size)], partial(stock_stft, size))


def normalizer() -> None:
    for mode in "rms", "peak", "minmax":
        compare(f"`normalizer_cc`, {mode}", lambda mode=mode: [modclass.normalizer_cc(mode)], lambda: [analog.agc_cc()])
