"""Which boxes of the waterfall get a caption, and where."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PyQt5.QtCore import QRectF, QSizeF, Qt
from PyQt5.QtGui import QColor, QFont, QFontMetrics, QPainter, QPixmap

from ...captions import Rect, place
from ...colours import colour_of
from ...table import name_of
from ..boxes import EMITTER, NUMBER, Boxes, Found

MOST_CAPTIONS = 48
LONGEST_CAPTION = 32
SHORT = 30
CELL = (48, 64)
"""Among too many boxes, only one in each such cell competes for a caption, which spreads them out."""
LANES = 3
"""A caption that finds no room at the top of its box tries so many places along it."""

Pixels = NDArray[np.float64]
"""[4, boxes]: left, top, right and bottom, counted downwards."""
Captions = dict[int, tuple[Rect, QPixmap]]
"""By the number of their box. Counted downwards, a `Rect` has its upper edge as `bottom`."""


@lru_cache(512)
def caption_of(text: str, colour: str, ratio: float) -> QPixmap:
    font = QFont()
    font.setPointSizeF(0.85 * font.pointSizeF())
    size = QFontMetrics(font).size(Qt.TextFlag.TextSingleLine, text)
    pixmap = QPixmap(round(ratio * (size.width() + 6)), round(ratio * size.height()))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(QColor(colour))
    with QPainter(pixmap) as painter:
        painter.setFont(font)
        painter.setPen(Qt.GlobalColor.black)
        painter.drawRect(0, 0, size.width() + 5, size.height() - 1)  # Or it would melt into boxes of its colour.
        painter.drawText(QRectF(0, 0, size.width() + 6, size.height()), Qt.AlignmentFlag.AlignCenter, text)
    return pixmap


def spots_for(pixels: Pixels, sizes: list[tuple[float, float]], area: QSizeF) -> list[Rect | None]:
    """Each begins at the left edge of its box, or nobody could tell which of several narrow ones it names."""
    floor = area.height()  # place() counts upwards.
    anchors = [
        Rect(left, floor - bottom, left + width, floor - top)
        for (left, top, _, bottom), (width, _) in zip(np.maximum(pixels, 0).T.tolist(), sizes, strict=True)
    ]
    for _ in range(LANES):
        spots = place(anchors, sizes, Rect(0, 0, area.width(), floor))
        lowered = [
            box if spot or box.top - box.bottom < 3 * height else box._replace(top=box.top - 2.5 * height)
            for box, spot, (_, height) in zip(anchors, spots, sizes, strict=True)
        ]
        if lowered == anchors:
            break
        anchors = lowered
    return [spot and Rect(spot.left, floor - spot.top, spot.right, floor - spot.bottom) for spot in spots]


def first_of_each(keys: NDArray[np.float64], order: NDArray[np.intp]) -> NDArray[np.intp]:
    return order[np.sort(np.unique(keys[order], return_index=True)[1])]


def captions_for(
    store: Boxes, found: Found, pixels: Pixels, before: Iterable[int], area: QSizeF, ratio: float
) -> Captions:
    """An emitter's short bursts share one. Boxes that had one before choose first, so that captions do not flicker."""
    numbers = found[NUMBER].astype(int)
    owners = np.where(pixels[3] - pixels[1] < SHORT, found[EMITTER], -1 - numbers)
    order = first_of_each(owners, np.argsort(~np.isin(numbers, list(before)), kind="stable"))
    if len(order) > MOST_CAPTIONS:
        cells = pixels[0] // CELL[0] * 1000 + pixels[1].clip(0) // CELL[1]
        order = first_of_each(cells, order)[:MOST_CAPTIONS]
    signals = [store.signals[number] for number in numbers[order].tolist()]
    pixmaps = [caption_of(name_of(each)[:LONGEST_CAPTION], colour_of(each.family), ratio) for each in signals]
    spots = spots_for(
        pixels[:, order], [(each.width() / ratio + 1, each.height() / ratio + 1) for each in pixmaps], area
    )
    placed = zip(numbers[order].tolist(), spots, pixmaps, strict=True)
    return {number: (spot, pixmap) for number, spot, pixmap in placed if spot}
