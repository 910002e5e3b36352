"""Rows of a waterfall on one grid, computed as they are wanted and kept in a ring."""

import math
from collections.abc import Iterator
from copy import deepcopy
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from ... import modclass_python as native
from ...common.arrays import Indices, Reals, Samples
from .grids import ROWS, Grid, View
from .sources import Read, Source
from .timeline import Passband, Timeline

BATCHES = (1 << 19, 1 << 22)
"""Samples. A long transform is slow to set up, and gets the larger."""
HANN_NOISE_BINS = 1.5
NEPERS = np.float32(math.log(10) / 10)
LEVELS = np.arange(-130, 126, dtype=np.float32)
"""A row is kept as indices into these, which the screen takes as they are. Index 0 marks a row that is not known."""
POWERS = np.exp(LEVELS * NEPERS)

Codes = NDArray[np.uint8]


class Picture(NamedTuple):
    codes: Codes
    """[rows, columns], the oldest first."""
    view: View
    """What it covers."""
    columns: slice

    @property
    def known(self) -> Indices:
        """Its rows that are."""
        return np.flatnonzero(self.codes[:, :1])

    def mean(self, newest: int | None = None) -> Reals:
        """Of the power in so many rows, or in all."""
        rows = self.codes[self.known[-(newest or 0) :]]
        return np.log(POWERS[rows].mean(0)) / NEPERS if len(rows) else np.full(rows.shape[1], np.nan, np.float32)

    def peak(self) -> Reals:
        highest = self.codes.max(0, initial=0)
        return np.where(highest, LEVELS[highest], np.nan)


def frames_at(read: Read, starts: Indices, size: int) -> Samples:
    """End to end. Frames that lie close are read at once."""
    first, count = int(starts[0]), int(starts[-1] - starts[0]) + size
    if count <= 4 * size * len(starts):
        return sliding_window_view(read(first, count), size)[starts - first].ravel()
    return np.concatenate([read(start, size) for start in starts.tolist()])


class Spectrogram:
    """Levels are densities, in dBFS for each cycle per sample, so that noise reads the same on every grid."""

    def __init__(self, grid: Grid, capacity: int) -> None:
        self.grid = grid
        self.codes = np.zeros((capacity, grid.columns), np.uint8)
        self.numbers = np.full(capacity, -1)
        """Of the row in each place."""
        self.computed = 0
        self.passband: Passband | None = None
        self.peak = np.full(grid.columns, np.nan, np.float32)
        """The highest levels since the receiver came to that passband."""

    def copy(self) -> "Spectrogram":
        return deepcopy(self)

    def forget_peak(self) -> None:
        self.peak = np.full_like(self.peak, np.nan)

    def missing(self, rows: range, held: range) -> Indices:
        """Of those rows, the ones that the samples can give."""
        possible = self.grid.rows_in(held.start, held.stop) if len(held) >= self.grid.size else range(0)
        numbers = np.arange(max(rows.start, possible.start), min(rows.stop, possible.stop))
        return numbers[self.numbers[numbers % len(self.numbers)] != numbers]

    def fill(self, numbers: Indices, source: Source, timeline: Timeline) -> Iterator[None]:
        """Computes those rows, and yields after each batch so that the caller may give up."""
        size, stride, frames, _ = self.grid
        within = ((np.arange(frames) + 0.5) * stride / frames).astype(int) - size // 2
        step = max(min(max(32 * size, BATCHES[0]), BATCHES[1]) // (size * frames), 1)
        with source.reading() as read:
            for first in range(0, len(numbers), step):
                held = source.held
                batch = numbers[first : first + step]
                batch = batch[(batch + 1) * stride > held.start]
                if len(batch) and len(held) >= size:
                    starts = (batch[:, None] * stride + within).clip(held.start, held.stop - size)
                    samples = frames_at(read, starts.ravel(), size)
                    intact = starts[:, 0] >= source.held.start
                    self.keep(batch[intact], self.levels_of(samples)[intact], timeline)
                yield

    def levels_of(self, samples: Samples) -> Reals:
        grid = self.grid
        kept = slice(grid.bins.start, grid.bins.start + grid.columns * grid.pool)
        spectra = native.spectrogram(samples, grid.size, grid.size)[:, kept]
        levels = spectra + np.float32(10 * math.log10(grid.size / HANN_NOISE_BINS))
        if grid.frames > 1:
            with np.errstate(over="ignore"):
                levels = np.log(np.exp(levels * NEPERS).reshape(-1, grid.frames, levels.shape[1]).mean(1)) / NEPERS
        if grid.pool > 1:
            levels = np.maximum.reduce([levels[:, each :: grid.pool] for each in range(grid.pool)])
        return np.fmin(np.fmax(levels, LEVELS[1]), LEVELS[-1])

    def keep(self, numbers: Indices, levels: Reals, timeline: Timeline) -> None:
        places = numbers % len(self.numbers)
        self.codes[places], self.numbers[places] = levels - (LEVELS[0] - np.float32(0.5)), numbers
        self.computed += len(numbers)
        if self.passband != timeline.latest:
            self.passband = timeline.latest
            self.forget_peak()
        here = timeline.covers(timeline.latest, (numbers * self.grid.stride - self.grid.size // 2).clip(0))
        self.peak = np.fmax(self.peak, np.fmax.reduce(levels[here], initial=np.nan))

    def picture(self, view: View, timeline: Timeline, passband: Passband) -> Picture:
        """Where the view spans many more rows than a screen has, it takes one in so many."""
        grid = self.grid
        rows = grid.rows_in(view.begin, view.end)
        step = max(len(rows) // ROWS, 1)
        numbers = np.arange(rows.start // step * step, rows.stop, step)
        low = min(max(math.floor(grid.column_at(view.low)), 0), grid.columns)
        high = min(max(math.ceil(grid.column_at(view.high)), 0), grid.columns)
        places = numbers % len(self.numbers)
        known = (self.numbers[places] == numbers) & timeline.covers(passband, numbers * grid.stride + grid.stride // 2)
        codes = self.codes[places, low:high]
        codes[~known] = 0
        begin = rows.start // step * step * grid.stride
        covered = View(
            grid.frequency_at(low), grid.frequency_at(high), begin, begin + len(numbers) * step * grid.stride
        )
        return Picture(codes, covered, slice(low, high))
