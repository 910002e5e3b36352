"""The selected transmission: its measurements, its picture, and buttons to save it."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from PyQt5.QtCore import Qt
from PyQt5.QtGui import QImage, QPixmap
from PyQt5.QtWidgets import QHBoxLayout, QLabel, QPlainTextEdit, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from ....common.units import printable
from ....errors import ModclassError, cause_of
from ....signals import Signal
from ..notes import report_on
from ..selection import FORMATS, Format, Selection
from ..sources import Source
from .saving import ask_path

HELP = """\
Click a box or a row to select a signal, and twice to zoom to it.

Wheel, + and -: zoom in frequency
Ctrl and the same: zoom in time
Drag, arrows: pan
Shift+wheel, PgUp, PgDn: scroll
Right drag: zoom to an area
Wheel or drag on dBFS: levels
Home: the whole band"""
GONE = "Its samples are not held, so it cannot be drawn or saved."
PARTLY_GONE = "Only the last {:.0%} of it is still held."
LEAST_WIDTH = 300


def plain_label() -> QLabel:
    """A long text in it widens nothing."""
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setSizePolicy(QSizePolicy.Ignored, QSizePolicy.Preferred)
    return label


def draw(*arguments: Any) -> Any:
    """matplotlib takes a second to import, so that waits for the first selection, and is done aside."""
    from ..portrait import portrait_of

    return portrait_of(*arguments)


class Inspector(QWidget):
    def __init__(self, prefix: str) -> None:
        super().__init__()
        self.prefix, self.folder = prefix, Path()
        self.selection: Selection | None = None
        self.drawer, self.saver = ThreadPoolExecutor(1, "draw"), ThreadPoolExecutor(1, "save")
        self.drawing: Future[Any] | None = None
        self.savings: dict[Future[None], Path] = {}
        self.text = QPlainTextEdit()
        self.text.setReadOnly(True)
        self.picture, self.message = plain_label(), plain_label()
        self.picture.setSizePolicy(QSizePolicy.Ignored, QSizePolicy.Fixed)
        self.picture.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.message.setWordWrap(True)
        self.buttons = {kind.name: QPushButton(f"Save {kind.name}…") for kind in FORMATS}
        layout, row = QVBoxLayout(self), QHBoxLayout()
        layout.setContentsMargins(0, 0, 0, 0)
        for kind in FORMATS:
            self.buttons[kind.name].clicked.connect(partial(self.save, kind))
            self.buttons[kind.name].setMinimumWidth(1)
            row.addWidget(self.buttons[kind.name])
        layout.addWidget(self.text, 1)
        layout.addWidget(self.picture)
        layout.addLayout(row)
        layout.addWidget(self.message)
        self.setMinimumWidth(LEAST_WIDTH)
        self.inspect(None)

    def inspect(self, signal: Signal | None, source: Source | None = None, around: float = 0) -> None:
        """Its picture is of the part around a sample."""
        if self.drawing:
            self.drawing.cancel()
        selection = Selection(signal, source) if signal and source else None
        self.selection, self.drawing, held = selection, None, selection.held if selection else None
        self.text.setPlainText(report_on(signal) if signal else HELP)
        self.picture.clear()
        self.message.setText(GONE if signal and not held else "")
        for kind in FORMATS:
            self.buttons[kind.name].setVisible(held is not None and kind.suits(held))
        if selection and held:
            if held.sample_start > selection.signal.sample_start:
                self.message.setText(PARTLY_GONE.format(held.sample_count / selection.signal.sample_count))
            width = round(min(self.width(), self.height() // 2) * self.devicePixelRatioF())
            self.drawing = self.drawer.submit(draw, selection, held, around, width)

    def save(self, kind: Format) -> None:
        if not ((selection := self.selection) and (held := selection.held)):
            return
        suggested = self.folder / f"{self.prefix}-{held.id:05}{kind.suffix}"
        try:
            path = ask_path(self, kind, suggested, selection.source.files)
        except (ModclassError, OSError) as error:
            self.say(f"Not saved: {cause_of(error)}")
            return
        if path:
            self.folder = path.parent
            self.say(f"Saving {path.name}…")
            self.savings[self.saver.submit(kind.save, selection, held, path)] = path

    def say(self, text: str) -> None:
        self.message.setText(printable(text))

    def collect(self) -> None:
        """Shows what its threads have finished."""
        for job in [each for each in self.savings if each.done()]:
            path, error = self.savings.pop(job), job.exception()
            self.say(f"Not saved: {cause_of(error)}" if error else f"Saved {path.name}")
        if self.drawing and self.drawing.done():
            drawn, self.drawing = self.drawing, None
            if error := drawn.exception():
                self.say(f"Not drawn: {cause_of(error)}")
                return
            height, width, _ = (pixels := drawn.result()).shape
            pixmap = QPixmap.fromImage(QImage(pixels.data, width, height, QImage.Format_RGBA8888).copy())
            pixmap.setDevicePixelRatio(self.devicePixelRatioF())
            self.picture.setPixmap(pixmap)
