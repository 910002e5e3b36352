"""Zooming and panning the waterfall with the mouse."""

from typing import Any

import pyqtgraph as pg
from PyQt5.QtCore import QPointF, QRectF, Qt, pyqtSignal

ZOOM_STEP = 1.5
SCROLL_STEP = 0.2
"""Of the view."""
NOTCH = 120
DEAD_ZONE = 24
"""Pixels that a drag may stray before it moves in time, which would pause a stream."""


class Navigator(pg.ViewBox):
    """The wheel zooms in frequency, and with Ctrl in time."""

    leaving_now = pyqtSignal()
    """The view is about to move in time."""
    clicked = pyqtSignal(QPointF, bool)
    """A point in pixels, and whether the click was a second one."""

    def __init__(self) -> None:
        super().__init__(enableMenu=False)
        self.disableAutoRange()
        self.least_running_span: float | None = None
        """While a stream runs, the span of time can change down to this without a pause."""

    def zoom_frequency(self, factor: float, around: QPointF | None = None) -> None:
        self.scaleBy(x=factor, y=1, center=around)

    def zoom_time(self, factor: float, around: QPointF | None = None) -> None:
        span = factor * self.viewRect().height()
        if self.least_running_span and span >= self.least_running_span:
            self.setYRange(-span, 0, padding=0)
        else:
            self.leaving_now.emit()
            self.scaleBy(x=1, y=factor, center=around)

    def pan(self, share: float) -> None:
        self.translateBy(x=share * self.viewRect().width())

    def scroll_by(self, share: float) -> None:
        if share < 0:
            self.leaving_now.emit()
        self.translateBy(y=share * self.viewRect().height())

    def show_area(self, area: QRectF) -> None:
        self.leaving_now.emit()
        self.setRange(area, padding=0)

    def wheelEvent(self, event: Any, axis: int | None = None) -> None:
        event.accept()
        notches, around = event.delta() / NOTCH, self.mapSceneToView(event.scenePos())
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.scroll_by(notches * SCROLL_STEP)
        elif axis == 1 or event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_time(ZOOM_STEP**-notches, around)
        else:
            self.zoom_frequency(ZOOM_STEP**-notches, around)

    def mouseDragEvent(self, event: Any, axis: int | None = None) -> None:
        event.accept()
        began, now = event.buttonDownScenePos(), event.scenePos()
        if event.button() == Qt.MouseButton.RightButton:
            if event.isStart():
                self.leaving_now.emit()
            self.updateScaleBox(self.mapFromScene(began), self.mapFromScene(now))
            if event.isFinish():
                self.rbScaleBox.hide()
                self.show_area(QRectF(self.mapSceneToView(began), self.mapSceneToView(now)).normalized())
            return
        strays = not self.least_running_span or began.y() - now.y() > DEAD_ZONE
        if moves_time := axis != 0 and strays:
            self.leaving_now.emit()
        move = self.mapSceneToView(event.lastScenePos()) - self.mapSceneToView(now)
        self.translateBy(x=move.x() * (axis != 1), y=move.y() * moves_time)

    def mouseClickEvent(self, event: Any) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            event.accept()
            self.clicked.emit(self.mapFromScene(event.scenePos()), event.double())
