"""The whole display: its parts, their layout, and what selecting and pausing do to them all."""

import time
from dataclasses import replace

from PyQt5.QtCore import QSize, Qt, QThread, QTimer
from PyQt5.QtGui import QShowEvent
from PyQt5.QtWidgets import QHBoxLayout, QLineEdit, QSplitter, QVBoxLayout, QWidget

from ....common.units import printable
from ....errors import cause_of
from ....signals import Signal
from ....survey import Row
from ..feeds import Feed
from ..pace import SHORTEST, Clocks, Pace
from .controls import Controls, bind
from .emitter_table import EmitterTable
from .inspector import Inspector, plain_label
from .scope import Scope

LISTING_SECONDS = 1
LISTING_REST = 50
"""A long table is renewed less often: it rests so many times as long as that took."""
LEAST_SIZE = QSize(900, 560)
USUAL_SIZE = QSize(1400, 860)


class Panel(QWidget):
    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self.feed = feed
        self.scope, self.table, self.inspector = Scope(feed), EmitterTable(), Inspector(feed.name)
        self.controls = Controls(self, self.scope, self.set_paused)
        self.filter, self.status = QLineEdit(), plain_label()
        self.filter.setPlaceholderText("Filter, as in: dmr 460M:461M")
        self.filter.setClearButtonEnabled(True)
        self.lay_out()
        self.next_listing = 0.0
        self.listed: tuple[object, ...] = ()
        self.has_been_shown = self.is_paused_to_select = False

        self.filter.textChanged.connect(self.table.filter)
        self.filter.textChanged.connect(self.show_status)
        self.table.chosen.connect(self.select_emitter)
        self.scope.picked.connect(self.select)
        self.scope.navigator.leaving_now.connect(self.pause)
        bind(self, "Ctrl+F", self.filter.setFocus)
        bind(self, "Esc", lambda: self.select(None))
        self.setFocusProxy(self.scope)
        self.pace, self.timer = Pace(QThread.idealThreadCount()), QTimer(self)
        self.timer.setTimerType(Qt.TimerType.PreciseTimer)
        self.timer.timeout.connect(self.refresh)
        self.timer.start()

    def lay_out(self) -> None:
        listing, bar = QWidget(), QHBoxLayout()
        bar.addWidget(self.filter, 1)
        bar.addWidget(self.status, 3)
        lower = QVBoxLayout(listing)
        lower.addLayout(bar)
        lower.addWidget(self.table)
        beside, over = QSplitter(), QSplitter(Qt.Orientation.Vertical)
        for splitter, parts in (over, (self.scope, listing)), (beside, (over, self.inspector)):
            for part in parts:
                splitter.addWidget(part)
            splitter.setStretchFactor(0, 1)
        beside.setSizes([1050, 340])
        over.setSizes([600, 230])
        whole = QVBoxLayout(self)
        whole.addWidget(self.controls)
        whole.addWidget(beside)
        lower.setContentsMargins(0, 0, 0, 0)
        whole.setContentsMargins(4, 0, 4, 4)
        self.setMinimumSize(LEAST_SIZE)

    def showEvent(self, event: QShowEvent | None) -> None:
        """Companion puts widgets in a scrolling area, which would open too small to show this one."""
        if not self.has_been_shown:
            self.has_been_shown, window = True, self.window()
            window.resize(window.size().expandedTo(USUAL_SIZE.boundedTo(self.screen().availableSize())))
            self.setFocus()

    def refresh(self) -> None:
        interval = self.pace.interval(Clocks.now())
        self.timer.setInterval(round(1000 * (interval if self.feed.is_running else SHORTEST)))
        self.scope.follow()
        self.inspector.collect()
        if self.isVisible() and not self.window().isMinimized():
            self.scope.draw()
            self.controls.refresh()
            if time.monotonic() >= self.next_listing:
                self.list_emitters()

    def list_emitters(self) -> None:
        began, work = time.monotonic(), time.thread_time()
        state = self.feed.boxes, self.feed.boxes.changes, self.feed.progress
        if self.feed.is_stream or state != self.listed:
            self.table.show_rows(self.feed.survey.rows())
        self.listed = state
        self.show_status()
        self.next_listing = began + max(LISTING_SECONDS, LISTING_REST * (time.thread_time() - work))

    def show_status(self) -> None:
        shown, total, failure = self.table.emitters.rowCount(), len(self.table.rows), self.scope.zoom.failure
        count = f"{shown} of " * (shown < total) + f"{total} emitter" + "s" * (total != 1)
        self.status.setText(printable("; ".join([count, *([cause_of(failure)] if failure else self.feed.remarks)])))

    def pause(self) -> None:
        if self.feed.is_running:
            self.set_paused(True)

    def set_paused(self, paused: bool) -> None:
        self.feed.set_paused(paused)
        self.is_paused_to_select = False
        self.scope.follow()
        if not paused:
            self.select(None)
            self.scope.return_to_now()

    def select_emitter(self, row: Row, closely: bool) -> None:
        """Its last transmission on the waterfall, or else the record that the table has kept."""
        signal = self.scope.shown.boxes.latest_of(row.emitters) or row.latest
        self.select(signal, signal.sample_end, closely)

    def select(self, signal: Signal | None, around: float = 0, closely: bool = False) -> None:
        """A stream is paused for it, or its samples would be gone before they could be saved."""
        self.scope.selected = None
        self.table.mark(signal)
        if signal is None:
            self.inspector.inspect(None)
            if self.is_paused_to_select:
                self.set_paused(False)
            return
        span = self.scope.shown.span
        if self.feed.is_stream and not signal.final and signal.sample_start < span.stop:
            signal = replace(signal, sample_count=max(signal.sample_count, span.stop - signal.sample_start))
        if not (signal.sample_start < span.stop and span.start < signal.sample_end):
            self.inspector.inspect(signal)
            return
        if self.feed.is_running:
            self.set_paused(True)
            self.is_paused_to_select = True
        self.scope.selected = signal
        self.scope.reveal(signal, closely)
        self.inspector.inspect(signal, self.scope.shown.source, around)
