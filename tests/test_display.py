from dataclasses import replace

import numpy as np
import pytest
from gnuradio import gr, modclass
from gnuradio.modclass.presentation.table import cells
from harness import run, source
from PyQt5.QtGui import QImage
from PyQt5.QtWidgets import QApplication
from reference import RATE, SCENE, scene


def test_the_display_shows_each_signal_where_it_is():
    application = QApplication.instance() or QApplication([])
    flowgraph, samples = gr.top_block(), source(scene())
    monitor, display = modclass.monitor(RATE), modclass.signal_display(RATE, seconds=0.7)
    flowgraph.connect(samples, monitor)
    flowgraph.connect(samples, display)
    run(flowgraph)
    for signal in modclass.classify(scene(), RATE):
        display.history.add_signal(signal)
    panel = display.qwidget()
    panel.show()
    panel.refresh()
    application.processEvents()

    assert {panel.table.item(row, 0).text() for row in range(panel.table.rowCount())} == {label for label, *_ in SCENE}
    image = panel.waterfall.grab().toImage().convertToFormat(QImage.Format_RGB32)
    pixels = (
        np.frombuffer(image.bits().asstring(image.byteCount()), np.uint32).reshape(image.height(), -1)[:-20] & 0xFFFFFF
    )
    rows, columns = np.nonzero(pixels == 0x5EFF9C)
    assert (rows.min() / len(pixels), columns.min() / image.width()) == pytest.approx(
        (1 - 140 / 700, 0.6 - 0.04), abs=0.03
    )
    green = pixels[len(pixels) // 2] >> 8 & 0xFF
    assert green[int(0.2 * image.width())] > np.median(green) + 80, "the QPSK signal is not bright"


def test_a_label_stays_text_in_qt_and_the_terminal():
    application, label = QApplication.instance() or QApplication([]), "<b>A\x1b[2J"
    signal = replace(modclass.classify(scene(), RATE)[0], label=label)
    display = modclass.signal_display(RATE)
    display.history.add_signal(signal)
    panel = display.qwidget()
    panel.show()
    panel.refresh()
    application.processEvents()
    assert panel.table.item(0, 0).text() == cells(signal)[0] == r"<b>A\x1b[2J"
