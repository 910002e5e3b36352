"""The waterfall's pictures, each over the coarser ones."""

from functools import lru_cache

import pyqtgraph as pg
from PyQt5.QtCore import QRectF
from PyQt5.QtGui import QImage, QPainter, qRgb

from ..grids import View
from ..levels import Levels
from ..spectrogram import LEVELS, Picture
from .sheet import Sheet

COLOURS = pg.ColorMap([0, 0.25, 0.6, 1], ["#05060c", "#1c2440", "#6486a4", "#ffffff"])
"""Pale, so that the families' colours stand out on it."""
LONGEST_LAG = 0.25
"""Of the view. Above a fine picture that lags by less, the coarse one would be a smear, and is left out."""


@lru_cache(4)
def palette_for(levels: Levels) -> list[int]:
    """The first, for what is not known, is clear."""
    colours = COLOURS.map((LEVELS[1:] - levels[0]) / (levels[1] - levels[0]))
    return [0, *(qRgb(*colour) for colour in colours[:, :3].tolist())]


def image_of(picture: Picture, levels: Levels) -> QImage:
    """In the format that Qt scales fastest."""
    (rows, columns), newest_first = picture.codes.shape, picture.codes[::-1].copy().tobytes()
    image = QImage(newest_first, columns, rows, columns, QImage.Format_Indexed8)
    image.setColorTable(palette_for(levels))
    return image.convertToFormat(QImage.Format_ARGB32_Premultiplied)


class Canvas(Sheet):
    def __init__(self, parent: pg.ViewBox) -> None:
        super().__init__(parent)
        self.images: list[tuple[QRectF, QImage]] = []

    def show_pictures(self, pictures: list[Picture], view: View, levels: Levels) -> None:
        self.images = []
        for picture in reversed(pictures):
            if len(known := picture.known):
                self.images.insert(0, (self.area_of(picture.view, view), image_of(picture, levels)))
                if known[-1] + 1 == len(known) >= (1 - LONGEST_LAG) * len(picture.codes) and covers(picture.view, view):
                    break
        self.update()

    def paint(self, painter: QPainter, *_: object) -> None:
        for area, image in self.images:
            painter.drawImage(area, image)


def covers(part: View, view: View) -> bool:
    slack = (view.high - view.low) / 100
    return part.low <= view.low + slack and view.high - slack <= part.high
