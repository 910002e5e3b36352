"""The survey as a table that can be sorted and filtered."""

from typing import Any

from PyQt5.QtCore import QAbstractTableModel, QItemSelection, QModelIndex, Qt, pyqtSignal
from PyQt5.QtGui import QColor
from PyQt5.QtWidgets import QAbstractItemView, QTableView

from ....signals import Signal
from ....survey import Row
from ...colours import colour_of
from ...survey_table import HEADINGS, WORDY, cells
from ..listing import listed

Role, Align = Qt.ItemDataRole, Qt.AlignmentFlag
ALIGNMENTS = [int(Align.AlignVCenter | (Align.AlignLeft if name in WORDY else Align.AlignRight)) for name in HEADINGS]
LABEL = HEADINGS.index("Label")
PADDING = 24
"""Room for the margins of a cell, and for the arrow in a heading."""


class EmitterModel(QAbstractTableModel):
    """Only the rows that Qt asks for are put into words."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Row] = []
        self.texts: dict[int, list[str]] = {}
        self.with_date = False

    def set_rows(self, rows: list[Row]) -> None:
        """A reset would lose the place that the table is scrolled to."""
        before, after = len(self.rows), len(rows)
        if after > before:
            self.beginInsertRows(QModelIndex(), before, after - 1)
        elif after < before:
            self.beginRemoveRows(QModelIndex(), after, before - 1)
        self.rows, self.texts = rows, {}
        self.with_date = len({time.date() for row in rows for time in (row.first_heard, row.last_heard) if time}) > 1
        if after != before:
            (self.endInsertRows if after > before else self.endRemoveRows)()
        if rows:
            self.dataChanged.emit(self.index(0, 0), self.index(after - 1, len(HEADINGS) - 1))

    def texts_of(self, place: int) -> list[str]:
        if place not in self.texts:
            self.texts[place] = cells(self.rows[place], self.with_date)
        return self.texts[place]

    def rowCount(self, parent: QModelIndex | None = None) -> int:
        return len(self.rows)

    def columnCount(self, parent: QModelIndex | None = None) -> int:
        return len(HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        return HEADINGS[section] if role == Role.DisplayRole and orientation == Qt.Orientation.Horizontal else None

    def data(self, index: QModelIndex, role: int = Role.DisplayRole) -> Any:
        if role == Role.DisplayRole:
            return self.texts_of(index.row())[index.column()]
        if role == Role.TextAlignmentRole:
            return ALIGNMENTS[index.column()]
        if role == Role.DecorationRole and index.column() == LABEL:
            return QColor(colour_of(self.rows[index.row()].family))
        return None


class EmitterTable(QTableView):
    chosen = pyqtSignal(object, bool)
    """A row that the user selected, and whether with a second click."""

    def __init__(self) -> None:
        super().__init__()
        self.emitters = EmitterModel()
        self.rows: list[Row] = []
        self.wanted = ""
        self.marked: Signal | None = None
        self.is_marking = False
        self.setModel(self.emitters)
        self.setSelectionBehavior(QAbstractItemView.SelectRows)
        self.setSelectionMode(QAbstractItemView.SingleSelection)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 4)
        header = self.horizontalHeader()
        header.setStretchLastSection(True)
        header.setHighlightSections(False)
        header.setSortIndicatorShown(True)
        header.setSortIndicator(HEADINGS.index("Frequency"), Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(self.relist)
        for column, name in enumerate(HEADINGS):
            self.setColumnWidth(column, self.fontMetrics().horizontalAdvance(name) + PADDING)
        self.selectionModel().selectionChanged.connect(self.tell)
        self.doubleClicked.connect(lambda index: self.chosen.emit(self.emitters.rows[index.row()], True))
        self.verticalScrollBar().valueChanged.connect(self.widen)

    def show_rows(self, rows: list[Row]) -> None:
        self.rows = rows
        self.relist()

    def filter(self, wanted: str) -> None:
        self.wanted = wanted
        self.relist()

    def relist(self) -> None:
        header = self.horizontalHeader()
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        self.is_marking = True
        self.emitters.set_rows(listed(self.rows, self.wanted, header.sortIndicatorSection(), descending))
        self.mark(self.marked, scroll=False)
        self.widen()

    def mark(self, signal: Signal | None, scroll: bool = True) -> None:
        """Selects the row that holds a signal, without telling of it."""
        self.marked, self.is_marking = signal, True
        self.setAutoScroll(scroll)
        rows = enumerate(self.emitters.rows)
        places = [place for place, row in rows if signal and (signal.emitter in row.emitters or signal is row.latest)]
        if places:
            self.selectRow(places[0])
        else:
            self.clearSelection()
        self.setAutoScroll(True)
        self.is_marking = False

    def tell(self, selected: QItemSelection) -> None:
        if selected.indexes() and not self.is_marking:
            self.chosen.emit(self.emitters.rows[selected.indexes()[0].row()], False)

    def widen(self) -> None:
        """Columns only grow, so that they stand still."""
        first = max(self.rowAt(0), 0)
        shown = range(
            first, min(first + self.height() // self.verticalHeader().defaultSectionSize(), len(self.emitters.rows))
        )
        for column, texts in enumerate(zip(*map(self.emitters.texts_of, shown), strict=True)):
            width = (
                max(map(self.fontMetrics().horizontalAdvance, set(texts))) + PADDING // 2 + PADDING * (column == LABEL)
            )
            self.setColumnWidth(column, max(self.columnWidth(column), width))
