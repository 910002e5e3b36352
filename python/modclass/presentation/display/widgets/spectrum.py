"""The spectrum over the waterfall, whose axis of level is also the scale of the colours."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PyQt5.QtCore import pyqtSignal
from PyQt5.QtGui import QColor, QPainter, QPolygonF

from ....common.arrays import Reals
from ..grids import View
from ..levels import Levels
from .axes import INK, RoundAxis
from .canvas import COLOURS
from .navigation import Navigator
from .sheet import Sheet

MEAN, PEAK = "#9fd8ff", "#c4743f"


class Traces(Sheet):
    def __init__(self, parent: pg.ViewBox) -> None:
        super().__init__(parent)
        self.lines: list[tuple[QColor, QPolygonF]] = []

    def show_traces(self, covered: View, view: View, mean: Reals, peak: Reals) -> None:
        area, (low, high) = self.area_of(covered, view), self.parentItem().viewRange()[1]
        middles = area.left() + (np.arange(len(mean)) + 0.5) * area.width() / max(len(mean), 1)
        self.lines = []
        for colour, levels in (PEAK, peak), (MEAN, mean):
            line = pg.functions.create_qpolygonf(len(levels) if np.isfinite(levels).all() else 0)
            if len(line):
                heights = (high - levels) * (self.size().height() / (high - low))
                pg.functions.ndarray_from_qpolygonf(line).T[:] = middles, heights
            self.lines.append((QColor(colour), line))
        self.update()

    def paint(self, painter: QPainter, *_: object) -> None:
        for colour, line in self.lines:
            painter.setPen(colour)
            painter.drawPolyline(line)


class LevelBox(pg.ViewBox):
    """Its axis sets the levels. Elsewhere the mouse moves the waterfall in frequency."""

    adjusted = pyqtSignal()

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(enableMenu=False)
        self.navigator = navigator
        self.disableAutoRange()
        self.setLimits(yMin=-400, yMax=300, minYRange=5)

    def wheelEvent(self, event: Any, axis: int | None = None) -> None:
        if axis is None:
            self.navigator.wheelEvent(event, 0)
        else:
            super().wheelEvent(event, axis)
            self.adjusted.emit()

    def mouseDragEvent(self, event: Any, axis: int | None = None) -> None:
        if axis is None:
            self.navigator.mouseDragEvent(event, 0)
        else:
            super().mouseDragEvent(event, axis)
            self.adjusted.emit()


class Spectrum(pg.PlotItem):
    def __init__(self, navigator: Navigator) -> None:
        self.box = LevelBox(navigator)
        super().__init__(viewBox=self.box, axisItems={"left": RoundAxis("left")}, enableMenu=False)
        self.hideAxis("bottom")
        self.hideButtons()
        self.traces = Traces(self.box)
        self.scale_bar = pg.ViewBox(enableMouse=False, enableMenu=False, defaultPadding=0)
        self.scale_bar.addItem(pg.ImageItem(COLOURS.getLookupTable(alpha=False)[None], axisOrder="col-major"))

    @property
    def levels(self) -> Levels:
        low, high = self.box.viewRange()[1]
        return low, high

    def set_unit(self, unit: str) -> None:
        self.setLabel("left", unit, color=INK)
