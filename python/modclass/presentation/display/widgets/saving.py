"""Asking where to save, and whether to replace what is there."""

from pathlib import Path

from PyQt5.QtCore import Qt
from PyQt5.QtWidgets import QFileDialog, QMessageBox, QWidget

from ....common.units import printable
from ....errors import ModclassError
from ..selection import Format


def ask_path(parent: QWidget, kind: Format, suggested: Path, protected: tuple[Path, ...]) -> Path | None:
    """None if the user thinks better of it."""
    # The dialogue's own question would miss a suffix that is added, and the second file of a pair.
    name, _ = QFileDialog.getSaveFileName(
        parent, f"Save {kind.name}", str(suggested), f"*{kind.suffix}", options=QFileDialog.DontConfirmOverwrite
    )
    if not name:
        return None
    paths = kind.paths_for(Path(name))
    existing = [path for path in paths if path.exists()]
    for path in existing:
        if any(each.exists() and path.samefile(each) for each in protected):
            raise ModclassError(f"{path} is the recording itself; choose another name")
    if existing:
        text = f"Replace {' and '.join(printable(path.name) for path in existing)}?"
        question = QMessageBox(QMessageBox.Warning, "The file exists", text, QMessageBox.Yes | QMessageBox.No, parent)
        question.setTextFormat(Qt.TextFormat.PlainText)
        question.setDefaultButton(QMessageBox.No)
        if question.exec() != QMessageBox.Yes:
            return None
    return paths[0]
