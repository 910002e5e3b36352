"""A box around each transmission, and captions for as many as have room."""

import numpy as np
import pyqtgraph as pg
from PyQt5.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PyQt5.QtGui import QColor, QPainter, QPixmap

from ....signals import Signal
from ...captions import Rect
from .. import boxes
from ..boxes import Boxes, Found, view_of
from ..grids import View
from .captioning import Captions, Pixels, captions_for
from .sheet import Sheet

MOST_DRAWN = 4000
CROWDED = 0.1
"""Where narrow boxes are so long that one side of each would cover this share of the view, they become marks."""
NARROW, MARK = 6, 7
REACH = 4
"""Pixels by which a click may miss."""


def rectangles(pixels: Pixels) -> list[QRect]:
    return list(map(QRect, *np.vstack([pixels[:2], pixels[2:] - pixels[:2]]).astype(int).tolist()))


class Overlay(Sheet):
    """What reaches the top of the view stays there, and the rest slides down as the stream runs."""

    def __init__(self, parent: pg.ViewBox) -> None:
        super().__init__(parent)
        self.found: Found = np.zeros((len(boxes.FIELDS), 0))
        self.pixels: Pixels = np.zeros((4, 0))
        self.captions: Captions = {}
        self.pinned: set[int] = set()
        """The numbers of the captions that stay."""
        self.staying, self.sliding = QPixmap(), QPixmap()
        self.view = View(0, 1, 0, 1)
        self.shift = 0

    def pixels_of(self, edges: Found) -> Pixels:
        """Just outside each signal, so that the outline hides none of it."""
        view, width, height = self.view, self.size().width(), self.size().height()
        left, right = ((edges[:2] - view.low) * (width / (view.high - view.low))).clip(-9, width + 9)
        bottom, top = ((view.end - edges[2:4]) * (height / (view.end - view.begin))).clip(-9, height + 9)
        return np.floor([left - 1, top - 1, right + 1, bottom + 1])

    def show_boxes(self, store: Boxes, found: Found, view: View, selected: Signal | None) -> None:
        self.view, self.shift = view, 0
        pixels = self.pixels_of(found)
        areas = (pixels[2] - pixels[0]) * (pixels[3] - pixels[1])
        order = np.argsort(-areas, kind="stable")[:MOST_DRAWN]
        self.found, self.pixels = found[:, order], pixels[:, order]
        stays = (self.pixels[1] <= 0) & (self.found[boxes.IS_ON] > 0)
        self.captions = captions_for(store, self.found, self.pixels, self.captions, self.size(), self.pixel_ratio)
        self.pinned = set(self.found[boxes.NUMBER, stays].astype(int).tolist())
        self.staying, self.sliding = self.drawing_of(stays, selected), self.drawing_of(~stays, None)
        self.update()

    def slide(self, view: View) -> None:
        shift = round((view.end - self.view.end) * self.size().height() / (view.end - view.begin))
        if shift != self.shift:
            self.shift = shift
            self.update()

    def drawing_of(self, wanted: np.typing.NDArray[np.bool_], selected: Signal | None) -> QPixmap:
        pixmap = QPixmap((self.size() * self.pixel_ratio).toSize().expandedTo(QSize(1, 1)))
        pixmap.setDevicePixelRatio(self.pixel_ratio)
        pixmap.fill(Qt.GlobalColor.transparent)
        drawn, colours = self.thinned()[:, wanted], self.found[boxes.COLOUR, wanted]
        with QPainter(pixmap) as painter:
            for colour in np.unique(colours):
                painter.setPen(QColor(int(colour)))
                painter.drawRects(rectangles(drawn[:, colours == colour]))
            if selected:
                left, top, right, bottom = self.pixels_of(np.array(view_of(selected))[:, None])[:, 0]
                painter.setPen(pg.mkPen("w", width=2))
                painter.drawRect(QRectF(QPointF(left - 2, top - 2), QPointF(right + 3, bottom + 3)))
        return pixmap

    def thinned(self) -> Pixels:
        left, top, right, bottom = self.pixels
        narrow = right - left < NARROW
        if (bottom - top)[narrow].sum() < CROWDED * self.size().width() * self.size().height():
            return self.pixels
        return np.array([left, top, right, np.where(narrow, np.minimum(bottom, top.clip(0) + MARK), bottom)])

    def spots(self) -> dict[int, Rect]:
        """Where each caption is now. One that slides is hidden while it passes one that stays."""
        staying = {number: spot for number, (spot, _) in self.captions.items() if number in self.pinned}
        in_the_way = [spot for spot in staying.values() if spot.bottom > 0]
        sliding = {
            number: Rect(left, upper + self.shift, right, lower + self.shift)
            for number, ((left, upper, right, lower), _) in self.captions.items()
            if number not in staying
        }
        return staying | {number: spot for number, spot in sliding.items() if not any(map(spot.overlaps, in_the_way))}

    def number_at(self, x: float, y: float) -> int | None:
        """That of the caption there, or else of the nearest box, or of the smallest where several lie there."""
        for number, spot in self.spots().items():
            if spot.overlaps(Rect(x, y, x, y)):
                return number
        left, top, right, bottom = self.pixels
        top = top + self.shift * (1 - self.found[boxes.IS_ON])
        misses = np.max([left - x, x - right, top - y, y - bottom - self.shift], 0, initial=0)[::-1]
        return int(self.found[boxes.NUMBER, ::-1][misses.argmin()]) if (misses <= REACH).any() else None

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.drawPixmap(0, self.shift, self.sliding)
        painter.drawPixmap(0, 0, self.staying)
        for number, spot in self.spots().items():
            painter.drawPixmap(round(spot.left), round(spot.bottom), self.captions[number][1])
