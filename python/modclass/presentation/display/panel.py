"""The waterfall above a table of the current signals."""

import html
import time

from PyQt5.QtCore import QSize, Qt, QTimer
from PyQt5.QtGui import QShowEvent
from PyQt5.QtWidgets import QAbstractItemView, QHeaderView, QSplitter, QTableWidget, QTableWidgetItem

from ...signals import Signal
from ..table import WIDTHS, cells, notes_on
from .history import History
from .waterfall import Waterfall

Align = Qt.AlignmentFlag
FRAME_MS = 50
MOST_ROWS = 30


class Panel(QSplitter):
    def __init__(self, history: History) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self.history = history
        self.waterfall = Waterfall()
        self.table = QTableWidget(0, len(WIDTHS))
        self.table.setHorizontalHeaderLabels(list(WIDTHS))
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.Stretch)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 4)
        self.table.setEditTriggers(QAbstractItemView.NoEditTriggers)
        self.addWidget(self.waterfall)
        self.addWidget(self.table)
        self.setStretchFactor(0, 2)
        self.setMinimumSize(1000, 560)
        self.listed: list[Signal] = []
        self.next_listing = 0.0
        self.timer = QTimer(self)
        self.timer.timeout.connect(self.refresh)
        self.timer.start(FRAME_MS)

    def showEvent(self, event: QShowEvent) -> None:
        """Companion puts widgets in a scrolling area, which would open too small to show this one."""
        self.window().resize(self.window().size().expandedTo(self.minimumSize() + QSize(60, 140)))

    def refresh(self) -> None:
        view = self.history.view()
        self.waterfall.show_view(view)
        current = sorted(
            view.signals[-MOST_ROWS:],
            key=lambda signal: (signal.final, signal.final * -signal.sample_end, signal.offset_hz or 0),
        )
        if current == self.listed or time.monotonic() < self.next_listing:
            return
        self.listed, self.next_listing = current, time.monotonic() + 0.25  # Faster, and nobody could read it.
        self.table.setRowCount(len(current))
        for row, signal in enumerate(current):
            notes = "".join(f"<div>{html.escape(line)}</div>" for line in notes_on(signal))
            for column, (text, width) in enumerate(zip(cells(signal), WIDTHS.values(), strict=True)):
                item = QTableWidgetItem(text)
                item.setToolTip(notes)
                item.setTextAlignment(Align.AlignVCenter | (Align.AlignRight if width > 0 else Align.AlignLeft))
                if signal.final:
                    item.setForeground(Qt.GlobalColor.darkGray)
                self.table.setItem(row, column, item)
