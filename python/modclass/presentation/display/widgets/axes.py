"""Axes whose ticks are round numbers, with their unit."""

import math
from collections.abc import Sequence

import pyqtgraph as pg

from ....common.units import scale_for

INK = "#c8ccd4"
SIDE_WIDTH = 76


def round_step(least: float) -> float:
    """The next of 1, 2, 5, 10 and so on."""
    decade = 10.0 ** math.floor(math.log10(least))
    return next(step * decade for step in (1, 2, 5, 10) if step * decade >= least)


def quantity(value: float, step: float, reach: float, unit: str) -> str:
    """With the digits that tell values a step apart, and the prefix that suits values up to `reach`."""
    prefix, worth = scale_for(min(reach, 1 if unit == "s" else 1e6), -9 if unit == "s" else 0) if unit else ("", 1)
    decimals = max(math.ceil(-math.log10(step / worth) - 1e-6), 0)
    return f"{value / worth:z.{decimals}f} {prefix}{unit}".rstrip()


class RoundAxis(pg.AxisItem):
    def __init__(self, side: str) -> None:
        self.unit = ""
        super().__init__(side, pen=INK, textPen=INK, maxTickLength=5)
        self.setStyle(maxTextLevel=0, tickAlpha=255)
        self.enableAutoSIPrefix(False)
        self.setCacheMode(self.CacheMode.DeviceCoordinateCache)  # Its ticks touch the plot, which changes every frame.
        if side == "left":
            self.setWidth(SIDE_WIDTH)

    def set_unit(self, unit: str) -> None:
        self.unit, self.picture = unit, None
        self.update()

    def tickSpacing(self, low: float, high: float, pixels: float) -> list[tuple[float, float]]:
        if high <= low or pixels <= 0:
            return []
        metrics = pg.QtGui.QFontMetrics(self.font())
        room = min(max(pixels / 10, 1.3 * metrics.height()), 3 * metrics.height())
        if self.orientation == "bottom":
            room = 2 * metrics.height() + metrics.horizontalAdvance(self.tickStrings([high], 1, (high - low) / 10)[0])
        step = round_step((high - low) * room / pixels)
        return [(step, 0), (round_step(step / 5.5), 0)]

    def tickStrings(self, values: Sequence[float], scale: float, step: float) -> list[str]:
        return [quantity(value, step, max(map(abs, self.range)), self.unit) for value in values]
