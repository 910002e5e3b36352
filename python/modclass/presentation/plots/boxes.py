"""A recording's spectrogram, with a box around each signal and a caption for each emitter."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from ...common.arrays import Reals
from ...common.units import pretty, printable, scale_for
from ...signals import Signal, Tuning, energy
from ...survey import Row, Survey
from ..colours import colour_of
from ..overview import Overview
from ..table import name_of
from .figures import literal, new_figure, save
from .margin import LINE_INCHES, Caption, write_beside

MOST_BOXES = 5000
MOST_CAPTIONS = 60
LEAST_INCHES = 5.0
THINNEST_INCHES = 0.025
BINS_PER_INCH = 100
CROWD, CROWDED_SHARE = 12, 1 / 6
"""So many emitters in this share of the band, and three times their due, get a closer view."""

Band = tuple[float, float]


def text_of(row: Row) -> str:
    parts = [f"{name_of(row.latest)[:40]} {row.confidence:.0%}"]
    if row.symbol_rate_hz and row.latest.sample_rate:
        parts.append(pretty(row.symbol_rate_hz, "Bd", 3))
    if row.channels_hz:
        parts.append(f"hops on {len(row.channels_hz)} channels")
    elif row.transmissions > 1:
        parts.append(f"×{row.transmissions}")
    return "  ".join(parts)


def crowds_among(places: Sequence[float], band: Band) -> Iterator[Band]:
    """The most crowded first."""
    left, reach = np.sort(places), CROWDED_SHARE * (band[1] - band[0])
    while len(left):
        counts = left.searchsorted(left + reach) - np.arange(len(left))
        first, count = int(counts.argmax()), int(counts.max())
        if count < max(CROWD, 3 * CROWDED_SHARE * len(places)):
            return
        low, high = left[first], left[first + count - 1]
        margin = max(0.05 * (high - low), reach / 50)
        yield max(low - margin, band[0]), min(high + margin, band[1])
        left = left[(left < low - margin) | (left > high + margin)]


@dataclass(frozen=True)
class Picture:
    """Its coordinates are those of the axes: `second` and `hertz` are what one of their units is worth."""

    overview: Overview
    signals: Sequence[Signal]
    tuning: Tuning
    second: float
    hertz: float

    def x(self, sample: float) -> float:
        return sample / self.tuning.rate / self.second

    def y(self, offset_hz: float, rate: float | None = None) -> float:
        """`rate` is that of the signal. Where the rate changes, the axes are in samples."""
        return ((self.tuning.on_air(0) or 0) + offset_hz * self.tuning.rate / (rate or self.tuning.rate)) / self.hertz

    @cached_property
    def levels(self) -> Reals:
        return self.overview.decibels

    def caption(self, row: Row) -> Caption:
        y = self.y(row.offset_hz or 0, row.latest.sample_rate)
        return Caption(self.x(row.latest.sample_end), y, text_of(row), colour_of(row.family))

    def draw_spectrogram(self, axes: Axes, band: Band, inches: float) -> None:
        """A pixel shows the strongest of its bins, since their mean would hide a narrow signal."""
        size, rate = self.overview.fft_size, self.tuning.rate
        edges = np.array([self.y(rate * ((each - 0.5) / size - 0.5)) for each in range(size + 1)])
        first, end = max(int(edges.searchsorted(band[0])) - 1, 0), min(int(edges.searchsorted(band[1])), size)
        step = max(round((end - first) / (BINS_PER_INCH * inches)), 1)
        shown = np.maximum.reduceat(self.levels[:, first:end], np.arange(0, end - first, step), axis=1)
        floor, top = np.quantile(shown, [0.25, 0.9995])
        high = edges[first] + shown.shape[1] * step * (edges[1] - edges[0])
        extent = (0, self.x(self.overview.sample_count), edges[first], high)
        scale = {"vmin": floor - 2, "vmax": max(top, floor + 15) + 8}
        axes.imshow(shown.T, "bone", origin="lower", aspect="auto", extent=extent, **scale)
        axes.set(xlim=extent[:2], ylim=band)
        axes.ticklabel_format(useOffset=False)

    def draw_boxes(self, axes: Axes, thinnest: float) -> None:
        corners = []
        for signal in self.signals:
            offset, half = signal.offset_hz or 0, (signal.bandwidth_hz or signal.sample_rate or self.tuning.rate) / 2
            middle = self.y(offset, signal.sample_rate)
            reach = max(self.y(offset + half, signal.sample_rate) - middle, thinnest / 2)
            left, right, low, high = (
                self.x(signal.sample_start),
                self.x(signal.sample_end),
                middle - reach,
                middle + reach,
            )
            corners.append([(left, low), (right, low), (right, high), (left, high)])
        colours = [colour_of(signal.family) for signal in self.signals]
        axes.add_collection(
            PolyCollection(corners, facecolors="none", edgecolors=colours, linewidths=0.8), autolim=False
        )


def draw_boxes(overview: Overview, signals: Sequence[Signal], tuning: Tuning, title: str, path: Path) -> None:
    rate, center = tuning.rate, tuning.on_air(0) or 0
    time_prefix, second = scale_for(min(overview.sample_count / rate, 1)) if tuning.sample_rate else ("", 1)
    prefix, hertz = scale_for(min(abs(center) + rate / 2, 1e6), 0)
    picture = Picture(overview, sorted(signals, key=energy)[-MOST_BOXES:], tuning, second, hertz)
    survey = Survey()
    for signal in signals:
        survey.add(signal)
    captions = [picture.caption(row) for row in sorted(survey.rows(), key=lambda row: -row.airtime_s)]

    whole = picture.y(0 if tuning.is_real else -rate / 2), picture.y(rate / 2)
    panels, pointers = {}, []
    for low, high in crowds_among([each.y for each in captions], whole):
        panels[low, high] = [each for each in captions if low <= each.y <= high]
        captions = [each for each in captions if not low <= each.y <= high]
        text = f"{len(panels[low, high])} emitters, enlarged below"
        pointers.append(Caption(picture.x(overview.sample_count), (low + high) / 2, text, "#e8e8e8"))
    panels = {whole: pointers + captions} | panels

    heights = [max(LINE_INCHES * min(len(each), MOST_CAPTIONS) * 1.08, LEAST_INCHES) for each in panels.values()]
    figure = new_figure(12, sum(heights) + 0.5 * len(panels) + 0.3)
    plots = figure.subplots(len(panels), squeeze=False, height_ratios=heights)[:, 0]
    for axes, inches, (band, own) in zip(plots, heights, panels.items(), strict=True):
        picture.draw_spectrogram(axes, band, inches)
        picture.draw_boxes(axes, THINNEST_INCHES / inches * (band[1] - band[0]))
        write_beside(axes, own[:MOST_CAPTIONS], inches)
        if own[MOST_CAPTIONS:]:
            axes.set_title(f"The busiest {MOST_CAPTIONS} of {len(own)} are named", loc="right", size=8.5)
        axes.set_xlabel(f"Time ({time_prefix}s)" if tuning.sample_rate else "Sample")
        scale = f"{'Frequency' if center else 'Offset'} ({prefix}Hz)"
        axes.set_ylabel(scale if tuning.sample_rate else "Cycles per sample")
    plots[0].set_title(literal(printable(title)))
    save(figure, path)
