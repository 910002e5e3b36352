"""The resolution in time and frequency that suits a view."""

import math
from typing import NamedTuple

ROWS = 400
MOST_FRAMES = 16
MOST_COLUMNS = 2048
FEWEST_BINS = 128
SIZES = (16, 1 << 20)
BUDGET = 1 << 26
"""The samples that one picture may transform, however much time it spans."""
MARGIN = 0.25
"""Of a view's width, to each side, so that a small pan needs no new picture."""


class View(NamedTuple):
    """In cycles per sample, and in samples."""

    low: float
    high: float
    begin: float
    end: float


class Grid(NamedTuple):
    """Row n is the mean of `frames` spectra, spread evenly over the samples from n × `stride` on."""

    size: int
    stride: int
    frames: int
    bins: range
    """Those that are kept. Bin `size` / 2 is at the tuned frequency."""

    @classmethod
    def whole(cls, size: int, stride: int) -> "Grid":
        return cls(size, stride, min(max(stride // size, 1), MOST_FRAMES), range(size))

    @property
    def pool(self) -> int:
        """A column holds the strongest of so many bins."""
        return math.ceil(len(self.bins) / MOST_COLUMNS)

    @property
    def columns(self) -> int:
        return len(self.bins) // self.pool

    def column_at(self, frequency: float) -> float:
        return ((frequency + 0.5) * self.size + 0.5 - self.bins.start) / self.pool

    def frequency_at(self, column: float) -> float:
        return (column * self.pool + self.bins.start - 0.5) / self.size - 0.5

    def rows_in(self, begin: float, end: float) -> range:
        return range(max(int(begin // self.stride), 0), math.ceil(end / self.stride))

    def is_finer_than(self, other: "Grid") -> bool:
        return self.size / self.pool > 1.5 * other.size / other.pool or 1.5 * self.stride < other.stride

    def serves(self, other: "Grid", view: View) -> bool:
        """Whether it has the other's resolution, over all of the view."""
        shown = bins_of(view, self.size, 0)
        return self[:3] == other[:3] and self.bins.start <= shown.start and shown.stop <= self.bins.stop


def power_of_two(value: float) -> int:
    """The nearest."""
    return 1 << round(math.log2(max(value, 1)))


def bins_of(view: View, size: int, margin: float) -> range:
    reach = margin * (view.high - view.low)
    low, high = (view.low - reach + 0.5) * size, (view.high + reach + 0.5) * size
    return range(max(math.floor(low), 0), min(math.ceil(high) + 1, size))


def grid_for(view: View, bins: int) -> Grid:
    """With about so many bins across the view, where its span of time allows."""
    width, span = view.high - view.low, view.end - view.begin
    stride, wanted = power_of_two(span / ROWS), bins / width
    # A frame that is longer than two rows blurs time, so both axes give up as much.
    balanced = min(wanted, math.sqrt(2 * wanted * stride))
    affordable = max(BUDGET / ROWS, FEWEST_BINS / width)
    size = power_of_two(min(max(min(balanced, affordable, span / 8), SIZES[0]), SIZES[1]))
    stride = max(stride, power_of_two(span * size / BUDGET), size // 32)
    frames = min(Grid.whole(size, stride).frames, power_of_two(BUDGET * stride / (span * size) / 2))
    return Grid(size, stride, frames, bins_of(view, size, MARGIN))
