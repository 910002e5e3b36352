"""A recording's spectrogram, with a labelled box around each signal."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.patches import Rectangle

from ...common.units import pretty, printable, scale_for
from ...signals import Signal, Tuning, energy
from ..colours import colour_of
from ..overview import Overview
from ..table import name_of
from .figures import literal, new_figure, save

MOST_BOXES = 2000
MOST_CAPTIONS = 60
THINNEST = 0.008


def caption(signal: Signal) -> str:
    rate = f"  {pretty(signal.symbol_rate_hz, 'Bd', 3)}" if signal.symbol_rate_hz and signal.sample_rate else ""
    return literal(f"{name_of(signal)} {signal.confidence:.0%}{rate}")


def draw_boxes(overview: Overview, signals: Sequence[Signal], tuning: Tuning, title: str, path: Path) -> None:
    figure = new_figure(11, 6)
    axes = figure.add_subplot()
    rate, center = tuning.rate, tuning.on_air(0) or 0
    time_prefix, second = scale_for(overview.sample_count / rate) if tuning.sample_rate else ("", 1)
    prefix, hertz = scale_for(min(abs(center) + rate / 2, 1e6), 0)
    second = min(second, 1)
    duration = overview.sample_count / rate / second
    low, high = (center - rate / 2) / hertz, (center + rate / 2) / hertz
    shift = (high - low) / overview.fft_size / 2  # The middle bin is centred on the tuned frequency.

    levels = overview.decibels
    floor, top = np.quantile(levels, [0.25, 0.9995])
    extent = (0, duration, low - shift, high - shift)
    axes.imshow(
        levels.T, "bone", origin="lower", aspect="auto", extent=extent, vmin=floor - 2, vmax=max(top, floor + 15) + 8
    )
    by_energy = sorted(signals, key=energy, reverse=True)
    for rank, signal in enumerate(by_energy[:MOST_BOXES]):
        to_axes = rate / (signal.sample_rate or rate)  # Where the rate changes, the axes are in samples.
        height = max(to_axes * (signal.bandwidth_hz or 0) or rate, THINNEST * rate) / hertz
        middle = (center + to_axes * (signal.offset_hz or 0)) / hertz
        left, bottom = signal.sample_start / rate / second, middle - height / 2
        colour = colour_of(signal.family)
        axes.add_patch(
            Rectangle(
                (left, bottom), signal.sample_count / rate / second, height, fill=False, color=colour, linewidth=1.2
            )
        )
        if rank < MOST_CAPTIONS:
            corner = (
                min(left + 0.003 * duration, 0.85 * duration),
                min(bottom + height + 2 * THINNEST * (high - low) / 4, high - 0.035 * (high - low)),
            )
            axes.text(*corner, caption(signal), size=8.5, va="bottom", bbox={"color": colour, "pad": 1.0})

    axes.ticklabel_format(useOffset=False)
    axes.set(xlim=extent[:2], ylim=(center / hertz if tuning.is_real else low, high), title=literal(printable(title)))
    axes.set_xlabel(f"Time ({time_prefix if second < 1 else ''}s)" if tuning.sample_rate else "Sample")
    axes.set_ylabel(
        f"{'Frequency' if center else 'Offset'} ({prefix}Hz)" if tuning.sample_rate else "Cycles per sample"
    )
    save(figure, path)
