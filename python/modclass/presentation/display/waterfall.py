"""The waterfall, with a box around each signal."""

import numpy as np
from PyQt5.QtCore import QPointF, QRectF
from PyQt5.QtGui import QColor, QImage, QPainter, QPaintEvent, qRgb
from PyQt5.QtWidgets import QWidget

from ...common.units import pretty
from ...model.inputs.images import palette
from ...signals import Signal
from ..colours import colour_of
from ..table import name_of
from .history import View

AXIS_HEIGHT = 20
TICKS = (0.1, 0.3, 0.5, 0.7, 0.9)
MOST_CAPTIONS = 40


def shades(view: View) -> np.typing.NDArray[np.uint8]:
    """The scale runs from just under the floor to the strongest signal."""
    sample = view.decibels[::4, ::4]
    sample = sample[np.isfinite(sample)]
    floor, top = np.quantile(sample, [0.2, 0.999]) if sample.size else (0, 0)
    return np.fmin(
        np.fmax((view.decibels - np.float32(floor - 3)) * np.float32(215 / max(top - floor, 20)), 0), 255
    ).astype(np.uint8)


class Waterfall(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.view: View | None = None
        self.colours = [qRgb(*colour) for colour in (255 * palette("bone", "colour").T).astype(int).tolist()]
        self.setMinimumSize(640, 300)

    def show_view(self, view: View) -> None:
        self.view = view
        self.update()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        if not (view := self.view):
            return
        painter = QPainter(self)
        area = QRectF(0, 0, self.width(), self.height() - AXIS_HEIGHT)
        pixels, (rows, bins) = shades(view).tobytes(), view.decibels.shape
        image = QImage(pixels, bins, rows, bins, QImage.Format_Indexed8)
        image.setColorTable(self.colours)
        painter.setRenderHint(QPainter.SmoothPixmapTransform)
        painter.drawImage(area, image)
        for share in TICKS:
            offset, unit = (share - 0.5) * view.tuning.rate, "Hz" if view.tuning.sample_rate else ""
            on_air = view.tuning.on_air(offset)
            text = pretty(offset, unit) if on_air is None else pretty(on_air, unit, 7)
            x = share * area.width()
            painter.drawLine(QPointF(x, area.bottom()), QPointF(x, area.bottom() + 4))
            painter.drawText(QPointF(x - painter.fontMetrics().horizontalAdvance(text) / 2, self.height() - 3), text)
        painter.setClipRect(area)
        for index, signal in enumerate(view.signals):
            draw_box(painter, area, view, signal, captioned=index >= len(view.signals) - MOST_CAPTIONS)


def draw_box(painter: QPainter, area: QRectF, view: View, signal: Signal, captioned: bool) -> None:
    width = max((signal.bandwidth_hz or view.tuning.rate) / view.tuning.rate * area.width(), 4)
    left = (0.5 + (signal.offset_hz or 0) / view.tuning.rate) * area.width() - width / 2
    top = (view.end - signal.sample_end) / view.span * area.height()
    box = QRectF(left, top, width, min(signal.sample_count / view.span, 2) * area.height())
    colour = QColor(colour_of(signal.family))
    painter.setPen(colour)
    painter.drawRect(box)
    if captioned:
        text, metrics = name_of(signal), painter.fontMetrics()
        caption = QRectF(left, max(top, 0), metrics.horizontalAdvance(text) + 6, metrics.height())
        painter.fillRect(caption, colour)
        painter.setPen(QColor("black"))
        painter.drawText(QPointF(caption.left() + 3, caption.top() + metrics.ascent()), text)
