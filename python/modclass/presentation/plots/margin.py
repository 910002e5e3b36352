"""Captions in a column beside a plot, each on a line to what it names, so that none covers a signal or another."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from matplotlib.axes import Axes

from .figures import literal

LINE_INCHES = 0.175


class Caption(NamedTuple):
    x: float
    y: float
    """The point that it names."""
    text: str
    colour: str


def spread(wanted: Sequence[float], gap: float) -> list[float]:
    """The places from 0 to 1 that are nearest to these rising ones, and a gap apart. It pools adjacent violators."""
    pools: list[list[float]] = []
    for index, place in enumerate(wanted):
        pools.append([place - index * gap])
        while pools[1:] and fmean(pools[-2]) > fmean(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    highest = 1 - (len(wanted) - 0.5) * gap
    bases = [min(max(fmean(pool), gap / 2), highest) for pool in pools for _ in pool]
    return [base + index * gap for index, base in enumerate(bases)]


def write_beside(axes: Axes, captions: Sequence[Caption], inches: float) -> None:
    """The axes have their limits, and are `inches` high."""
    captions = sorted(captions, key=lambda each: each.y)
    (low, high), right = axes.get_ylim(), axes.get_xlim()[1]
    places = spread([(each.y - low) / (high - low) for each in captions], LINE_INCHES / inches)
    for (x, y, text, colour), place in zip(captions, places, strict=True):
        axes.plot([x, right], [y, y], ":", color=colour, linewidth=0.6, alpha=0.6)
        axes.annotate(
            literal(text),
            (right, y),
            (1.05, place),
            textcoords="axes fraction",
            size=8.5,
            va="center",
            annotation_clip=False,
            bbox={"facecolor": colour, "edgecolor": "#888888", "linewidth": 0.3, "pad": 1.0},
            arrowprops={
                "arrowstyle": "-",
                "color": "#555555",
                "lw": 0.6,
                "relpos": (0, 0.5),
                "shrinkA": 0,
                "shrinkB": 0,
            },
        )
