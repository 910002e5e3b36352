"""Somebody at the display, who sees its pixels and has a mouse and keys."""

import subprocess
import time

import numpy as np
from gnuradio.modclass.presentation.display.widgets.scope import LAYOUT_FRAMES
from gnuradio.modclass.presentation.survey_table import HEADINGS
from harness import TIMEOUT
from PyQt5.QtCore import QPoint, QPointF, QTimer
from PyQt5.QtGui import QImage
from PyQt5.QtWidgets import QApplication, QFileDialog, QMessageBox

LEFT, RIGHT, WHEEL_UP, WHEEL_DOWN = 1, 3, 4, 5


class User:
    def __init__(self, screen, panel):
        self.screen, self.panel, self.scope = screen, panel, panel.scope
        panel.move(0, 0)
        panel.show()
        self.wait_for(lambda: panel.windowHandle().isExposed())
        self.return_to_panel()

    def return_to_panel(self):
        """There is no window manager to pass the focus on."""
        self.panel.activateWindow()
        self.wait_for(self.panel.isActiveWindow)

    def wait_for(self, condition):
        deadline = time.monotonic() + TIMEOUT
        while QApplication.processEvents() or not condition():
            assert time.monotonic() < deadline, "waited in vain"
            time.sleep(0.002)

    def do(self, *arguments):
        """Returns when Qt has handled the events."""
        hand = subprocess.Popen(self.screen.command(*arguments))
        self.wait_for(lambda: hand.poll() is not None)
        assert hand.returncode == 0
        QApplication.sync()

    def settle(self):
        """Until the picture is whole."""

        def is_idle():
            self.panel.next_listing = 0
            for _ in range(LAYOUT_FRAMES):
                self.panel.refresh()
            resting = time.monotonic() < self.scope.zoom.rests_until
            return not (resting or self.scope.zoom.job or self.panel.inspector.drawing or self.panel.inspector.savings)

        self.wait_for(lambda: is_idle() and is_idle())
        QApplication.sync()

    def point_at(self, hertz, seconds):
        scene = self.scope.navigator.mapViewToScene(QPointF(hertz, seconds))
        return self.scope.viewport().mapToGlobal(self.scope.mapFromScene(scene))

    def middle_of(self, widget):
        return widget.mapToGlobal(widget.rect().center())

    def cell(self, row, heading):
        table = self.panel.table
        place = table.visualRect(table.model().index(row, HEADINGS.index(heading))).center()
        return table.viewport().mapToGlobal(place)

    def heading(self, name):
        return QPoint(self.cell(0, name).x(), self.middle_of(self.panel.table.horizontalHeader()).y())

    def click(self, point, button=LEFT, times=1, holding=None):
        clicks = ("click", "--repeat", times, "--delay", 20, button)
        held = ("keydown", holding, *clicks, "keyup", holding) if holding else clicks
        self.do("mousemove", point.x(), point.y(), *held)
        self.settle()

    def drag(self, start, end, button=LEFT):
        self.do("mousemove", start.x(), start.y(), "mousedown", button)
        for share in 0.3, 0.6, 1:
            point = start + (end - start) * share
            self.do("sleep", 0.02, "mousemove", point.x(), point.y())  # pyqtgraph drops moves that come faster.
        self.do("mouseup", button)
        self.settle()

    def press(self, *keys):
        self.do("key", *keys)
        self.settle()

    def type(self, text):
        self.do("type", text)
        self.settle()

    def save(self, kind, path, answer="Return"):
        """Types the path into the dialogue, and gives the questions that followed, each answered with a key."""
        dialogues = []

        def reply():
            dialogue = QApplication.activeModalWidget()
            if not dialogue or dialogue in (each for each, _ in dialogues):
                return
            if not dialogue.isActiveWindow():
                dialogue.activateWindow()
            elif isinstance(dialogue, QFileDialog):
                dialogues.append((dialogue, None))
                self.screen.xdotool("key", "ctrl+a", "type", "--delay", 0, path)
                self.screen.xdotool("key", "Return")
            elif isinstance(dialogue, QMessageBox):
                dialogues.append((dialogue, dialogue.text()))
                self.screen.xdotool("key", answer)

        timer, patience = QTimer(timeout=reply), QTimer(timeout=lambda: QApplication.activeModalWidget().reject())
        timer.start(20)
        patience.start(1000 * TIMEOUT)
        self.click(self.middle_of(self.panel.inspector.buttons[kind]))
        timer.stop()
        patience.stop()
        assert dialogues
        self.return_to_panel()
        return [question for _, question in dialogues if question]

    def column(self, heading):
        model = self.panel.table.model()
        return [model.index(row, HEADINGS.index(heading)).data() for row in range(model.rowCount())]

    def pixels(self):
        """[y, x, 3] of the whole screen, as the X server has it."""
        QApplication.sync()
        image = QApplication.primaryScreen().grabWindow(0).toImage().convertToFormat(QImage.Format_RGBX8888)
        data = np.frombuffer(image.bits().asstring(image.byteCount()), np.uint8)
        return data.reshape(image.height(), -1, 4)[..., :3]

    def brightness(self, *places):
        """Around each frequency and time on the waterfall."""
        pixels, points = self.pixels(), [self.point_at(*place) for place in places]
        return [pixels[at.y() - 8 : at.y() + 8, at.x() - 1 : at.x() + 2].mean() for at in points]

    @property
    def ranges(self):
        return self.scope.navigator.viewRange()
