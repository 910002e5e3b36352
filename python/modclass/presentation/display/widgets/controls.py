"""The bar of controls over the spectrum, and the keys."""

from collections.abc import Callable
from functools import partial

from PyQt5.QtCore import Qt
from PyQt5.QtGui import QKeySequence
from PyQt5.QtWidgets import QAction, QComboBox, QProgressBar, QSizePolicy, QToolBar, QWidget

from ....common.units import pretty
from .inspector import plain_label
from .navigation import SCROLL_STEP, ZOOM_STEP
from .scope import Scope


def bind(widget: QWidget, keys: str, job: Callable[[], None], text: str = "") -> QAction:
    """The keys work only while the focus is within the widget, since a flowgraph may show several displays."""
    action = QAction(text, widget)
    action.setShortcuts([QKeySequence(key) for key in keys.split()])
    action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    action.setToolTip(f"{text} ({keys})")
    action.triggered.connect(lambda: job())
    widget.addAction(action)
    return action


def bind_navigation(scope: Scope) -> None:
    navigator = scope.navigator
    for move, amounts in (
        (navigator.zoom_frequency, {"+ =": 1 / ZOOM_STEP, "-": ZOOM_STEP}),
        (navigator.zoom_time, {"Ctrl++ Ctrl+=": 1 / ZOOM_STEP, "Ctrl+-": ZOOM_STEP}),
        (navigator.pan, {"Left": -SCROLL_STEP, "Right": SCROLL_STEP}),
        (navigator.scroll_by, {"Down": -SCROLL_STEP, "Up": SCROLL_STEP, "PgDown": -0.9, "PgUp": 0.9}),
    ):
        for keys, amount in amounts.items():
            bind(scope, keys, partial(move, amount))


class Controls(QToolBar):
    def __init__(self, panel: QWidget, scope: Scope, set_paused: Callable[[bool], None]) -> None:
        super().__init__()
        self.scope = scope
        bind_navigation(scope)
        self.pause = bind(panel, "Space", lambda: set_paused(self.pause.isChecked()), "Pause")
        self.pause.setCheckable(True)
        self.boxes = bind(panel, "B", lambda: scope.overlay.setVisible(self.boxes.isChecked()), "Boxes")
        self.boxes.setCheckable(True)
        self.boxes.setChecked(True)
        clear = bind(panel, "P", scope.forget_peaks, "Clear peaks")
        self.addActions([self.pause, bind(panel, "Home", scope.reset, "Whole band"), self.boxes, clear])
        for action in self.pause, clear:
            action.setVisible(scope.feed.is_stream)
        self.passbands = [] if scope.feed.is_stream else sorted(scope.shown.timeline.passbands)
        self.tunings = QComboBox()
        self.tunings.addItems(
            f"{pretty(each.center, 'Hz', 7)} at {pretty(each.rate, 'S/s')}" for each in self.passbands
        )
        self.tunings.activated.connect(lambda index: scope.tune(self.passbands[index]))
        self.addWidget(self.tunings).setVisible(len(self.passbands) > 1)
        self.addSeparator()
        self.readout, self.bar = plain_label(), QProgressBar()
        self.readout.setSizePolicy(QSizePolicy.Expanding, QSizePolicy.Preferred)
        self.addWidget(self.readout)
        self.bar.setFormat("Searching %p%")
        self.bar.setMaximumWidth(220)
        self.progress = self.addWidget(self.bar)
        scope.scene().sigMouseMoved.connect(lambda point: self.readout.setText(scope.describe(point)))

    def refresh(self) -> None:
        feed = self.scope.feed
        self.pause.setChecked(not feed.is_running)
        self.pause.setText("Pause" if feed.is_running else "Paused")
        self.progress.setVisible(feed.progress is not None)
        self.bar.setValue(int(100 * (feed.progress or 0)))
        if self.passbands:
            self.tunings.setCurrentIndex(self.passbands.index(self.scope.passband))
