import os
import signal
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..common.units import printable
from ..errors import ModclassError, cause_of
from . import options
from .console import complain

if TYPE_CHECKING:
    from PyQt5.QtWidgets import QApplication

    from ..recordings import Overrides


@click.command()
@click.argument("file")
@options.model_option
@options.systems_option
@options.recording_options
def view(file: str, model: str, systems: Path | None, overrides: "Overrides") -> None:
    """Show a recording and its signals on the display."""
    from ..batch.viewing import searching
    from ..model import check_model
    from ..recordings import open_recording
    from ..systems.loading import load_catalogue

    recording = open_recording(file, overrides)
    if recording.sample_count is None:
        raise ModclassError(f"{file}: the display reads a recording in any order, so it needs a file and not a pipe")
    check_model(model, "cpu", "none")
    load_catalogue(systems)
    application = start_qt()
    from PyQt5.QtCore import QTimer

    from ..presentation.display.widgets.controls import bind
    from ..presentation.display.widgets.panel import Panel

    with searching(recording, model, systems) as playback:
        panel = Panel(playback)
        panel.setWindowTitle(f"{printable(Path(file).name)} - modclass")
        bind(panel, "Ctrl+W Ctrl+Q", application.quit)
        signal.signal(signal.SIGINT, lambda *_: QTimer.singleShot(0, application.quit))  # Qt may not be running yet.
        panel.show()
        application.exec()
    for note in recording.notes:
        complain(f"{file}: {note}")
    if playback.failure:
        raise ModclassError(f"{file}: {cause_of(playback.failure)}")


def start_qt() -> "QApplication":
    """Where it finds no screen, Qt would print a page and abort."""
    from PyQt5.QtCore import QtMsgType, qInstallMessageHandler
    from PyQt5.QtWidgets import QApplication

    said: list[str] = []

    def hear(kind: QtMsgType, context: object, text: str | None) -> None:
        said.append(" ".join((text or "").split()))
        if kind == QtMsgType.QtFatalMsg:
            complain(f"cannot open a window: {said[0]}; `modclass classify --plot` needs none")
            os._exit(1)

    qInstallMessageHandler(hear)
    application = QApplication(["modclass"])
    qInstallMessageHandler(None)
    return application
