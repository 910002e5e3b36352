"""A survey's channels, each as a lane that is lit while it is in use."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib import dates
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from numpy.typing import NDArray

from ...common.units import printable
from ...signals import utc
from ...survey import Row
from ..colours import colour_of
from ..survey_table import duty_text, frequency_of
from ..table import name_of
from .figures import literal, new_figure, save

MOST_ROWS = 100
COLUMNS = 700
"""Fewer than there are pixels, so that none is lost."""
FAINTEST = 0.45
"""A burst shows even in a column that spans minutes."""
LANE_INCHES = 0.19
MOST_LANES = 8
"""For a hopper, whose channels share them."""


def lanes_of(row: Row) -> float:
    return min(max(len(row.occupancy) / 4, 1), MOST_LANES)


def picture_of(row: Row, edges: NDArray[np.float64]) -> NDArray[np.float64]:
    """[channels, columns, 4]: the colour of its family, the more opaque the busier."""
    shares = np.array([each.shares(edges) for _, each in sorted(row.occupancy, key=lambda pair: pair[0])])
    opacity = np.where(shares > 0, FAINTEST + (1 - FAINTEST) * np.sqrt(shares), 0)
    return np.dstack([np.broadcast_to(to_rgb(colour_of(row.family)), (*shares.shape, 3)), opacity])


def time_axis(axes: Axes, first: float, last: float, has_rate: bool) -> tuple[float, float]:
    """Gives its limits. Only a long survey is worth the time of day."""
    began, ended = (utc(first), utc(last)) if has_rate else (None, None)
    if began and ended and last - first > 120:
        axes.xaxis.set_major_locator(locator := dates.AutoDateLocator())
        axes.xaxis.set_major_formatter(dates.ConciseDateFormatter(locator))
        axes.set_xlabel("Time (UTC)")
        return dates.date2num(began), dates.date2num(ended)
    unit, worth = ("h", 3600) if last - first > 7200 else ("min", 60) if last - first > 300 else ("s", 1)
    since = f" from {began:%Y-%m-%d %H:%M:%S} UTC" if began else ""
    axes.set_xlabel(f"Time ({unit}){since}" if has_rate else "Sample")
    start, worth = 0 if began else first, worth if has_rate else 1
    return start / worth, (start + last - first) / worth


def draw_occupancy(rows: Sequence[Row], span: tuple[float, float], title: str, path: Path) -> None:
    if len(rows) > MOST_ROWS:
        title += f": the busiest {MOST_ROWS} of {len(rows)} emitters"
        rows = sorted(sorted(rows, key=lambda row: -row.airtime_s)[:MOST_ROWS], key=lambda row: row.frequency)
    borders = np.cumsum([0, *map(lanes_of, rows)])
    figure = new_figure(11, 1.1 + LANE_INCHES * max(borders[-1], 6))
    axes = figure.add_subplot(facecolor="#14161f")
    first, last = span if span[1] > span[0] else (span[0], span[0] + 1)
    limits = time_axis(axes, first, last, all(row.latest.sample_rate for row in rows))
    for row, low, high in zip(rows, borders, borders[1:], strict=False):
        picture = picture_of(row, np.linspace(first, last, COLUMNS + 1))
        axes.imshow(
            picture, origin="lower", aspect="auto", interpolation="nearest", extent=(*limits, low + 0.12, high - 0.12)
        )
    middles = (borders[1:] + borders[:-1]) / 2
    hops = [f", {len(row.channels_hz)} channels" if row.channels_hz else "" for row in rows]
    names = [f"{name_of(row.latest)[:30]}{each}   {frequency_of(row)}" for row, each in zip(rows, hops, strict=True)]
    axes.set_yticks(middles, [literal(name) for name in names], size=8.5)
    axes.set(xlim=limits, ylim=(0, max(borders[-1], 1)), title=literal(printable(title)))
    axes.grid(axis="x", color="#ffffff", alpha=0.12)
    duties = axes.secondary_yaxis("right", ylabel="Duty")
    duties.set_yticks(middles, [duty_text(row.duty) for row in rows], size=8.5)
    save(figure, path)
