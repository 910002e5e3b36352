"""A layer over a plot that draws in pixels, which is several times faster than pyqtgraph's general items."""

import pyqtgraph as pg
from PyQt5.QtCore import QPointF, QRectF

from ..grids import View


class Sheet(pg.GraphicsWidget):
    def __init__(self, parent: pg.ViewBox) -> None:
        super().__init__(parent)
        parent.sigResized.connect(lambda: self.setGeometry(parent.rect()))

    @property
    def pixel_ratio(self) -> float:
        return self.getViewWidget().devicePixelRatioF()

    def area_of(self, part: View, view: View) -> QRectF:
        """Where a part lies when the sheet shows that view."""
        across, up = self.size().width() / (view.high - view.low), self.size().height() / (view.end - view.begin)
        corners = (part.low, part.end), (part.high, part.begin)
        return QRectF(*(QPointF((at - view.low) * across, (view.end - sample) * up) for at, sample in corners))
