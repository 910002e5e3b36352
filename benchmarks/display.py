"""The display's frames a second with 500 emitters, and what it costs `monitor`.

It opens windows; `xvfb-run` gives it a screen. `python benchmarks/display.py RECORDING` takes that as the busy band.
"""

import os
import sys
import time
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, takewhile
from threading import Thread
from typing import Any

import numpy as np
from busy_band import BURSTS_A_SECOND, busy_band
from gnuradio import blocks, gr, modclass
from gnuradio.modclass.blocks.results import RESULTS, result_pdu
from gnuradio.modclass.labels import FAMILY_OF
from PyQt5.QtCore import QEvent, QMetaObject, QObject, Qt
from PyQt5.QtWidgets import QApplication
from timing import Cost, cost_of, in_turn, looped, row
from wideband import LOOP_SECONDS

EMITTERS, STEADY = 500, 400
INTERIM_RECORDS_A_SECOND = 120
"""As the detector shares them out among the signals that are on."""
LABELS = ["FM", "4FSK", "2FSK", "PI4QPSK", "AM", "16QAM"]


class Frames(QObject):
    """Notes when a widget is painted."""

    def __init__(self) -> None:
        super().__init__()
        self.times: list[float] = []

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Paint:
            self.times.append(time.perf_counter())
        return False

    def rate(self, skipped: float = 0) -> float:
        times = [each for each in self.times if each >= self.times[0] + skipped]
        return (len(times) - 1) / (times[-1] - times[0])


def shown(flowgraph: gr.top_block, display: Any) -> tuple[Cost, Frames]:
    """Runs the flowgraph to its end with the display open."""
    panel, frames = display.qwidget(), Frames()
    panel.show()
    QApplication.processEvents()
    panel.scope.viewport().installEventFilter(frames)

    def run() -> None:
        flowgraph.run()
        QMetaObject.invokeMethod(QApplication.instance(), "quit", Qt.QueuedConnection)

    cost = cost_of(lambda: (Thread(target=run).start(), QApplication.exec()))
    panel.timer.stop()
    panel.close()
    return cost, frames


def records(rate: float) -> Iterator[modclass.Signal]:
    """In the order of their ends: 400 channels that stay on, and 100 that share the bursts."""
    rng = np.random.default_rng(8)
    places = rate * np.linspace(-0.45, 0.45, EMITTERS)[rng.permutation(EMITTERS)]
    usual = {"confidence": 1.0, "bandwidth_hz": 12e3, "snr_db": 20.0, "power_dbfs": -40.0, "sample_rate": rate}
    steady = [
        modclass.Signal(
            label, FAMILY_OF[label], id=n, final=False, sample_start=0, sample_count=0, emitter=n, offset_hz=at, **usual
        )
        for n, (label, at) in enumerate(zip(rng.choice(LABELS, EMITTERS).tolist(), places.tolist(), strict=True))
    ]
    turns = count()
    for number in count(EMITTERS):
        end = int((number - EMITTERS + 1) * rate / BURSTS_A_SECOND)
        burst, length = steady[rng.integers(STEADY, EMITTERS)], int(rate / 1000)
        yield replace(burst, id=number, final=True, sample_start=end - length, sample_count=length)
        if rng.random() < INTERIM_RECORDS_A_SECOND / BURSTS_A_SECOND:
            yield replace(steady[next(turns) % STEADY], sample_count=end)


class Reporter(gr.sync_block):
    """Sends those records when the stream has reached their ends."""

    def __init__(self, rate: float, total: int) -> None:
        super().__init__("reporter", [np.complex64], None)
        self.message_port_register_out(RESULTS)
        self.set_output_multiple(1 << 18)
        due = takewhile(lambda signal: signal.sample_end < total, records(rate))
        self.due = deque((signal.sample_end, result_pdu(signal)) for signal in due)

    def work(self, inputs: list[Any], outputs: list[Any]) -> int:
        while self.due and self.due[0][0] <= self.nitems_read(0):
            self.message_port_pub(RESULTS, self.due.popleft()[1])
        return len(inputs[0])


def frame_rate(zoomed: bool) -> None:
    rate, seconds = 20e6, 15
    total, iq = int(seconds * rate), busy_band(rate, int(LOOP_SECONDS * rate), seed=6).iq
    flowgraph, throttle = gr.top_block(), blocks.throttle(gr.sizeof_gr_complex, rate)
    reporter, sink = Reporter(rate, total), modclass.signal_display(rate)
    flowgraph.connect(*looped(iq, total), throttle, sink)
    flowgraph.connect(throttle, reporter)
    flowgraph.msg_connect(reporter, RESULTS, sink, RESULTS)
    chunks, add_samples = [], sink.history.add_samples
    sink.history.add_samples = lambda samples: (chunks.append(len(samples)), add_samples(samples))
    sink.qwidget()
    if zoomed:
        sink.qwidget().scope.navigator.setXRange(-8e6, -8e6 + 50e3, padding=0)
    work = time.thread_time()
    cost, frames = shown(flowgraph, sink)
    drawing = (time.thread_time() - work) / len(frames.times)
    row(
        f"The display, {len(sink.qwidget().table.rows)} emitters at 20 MS/s, {'50 kHz' if zoomed else 'all'} in view",
        f"{frames.rate(skipped=5):.1f} frames/s, {drawing * 1e3:.0f} ms of CPU each",
        "",
        f"{seconds / cost.wall:.2f} of real time; its buffer at most {max(chunks) / sink.buffer:.0%} full",
    )


def cost_to_monitor(iq: np.ndarray, rate: float) -> None:
    total, model, rates = int(6 * rate), modclass.load_model(), []

    def play(with_display: bool) -> Cost:
        flowgraph, (source, head), monitor = gr.top_block(), looped(iq, total), modclass.monitor(rate, model=model)
        flowgraph.connect(source, head, monitor)
        if not with_display:
            return cost_of(flowgraph.run)
        sink = modclass.signal_display(rate)
        flowgraph.connect(head, sink)
        flowgraph.msg_connect(monitor, RESULTS, sink, RESULTS)
        cost, frames = shown(flowgraph, sink)
        rates.append(frames.rate())
        return cost

    opened, alone = in_turn(lambda: play(True), lambda: play(False))
    row(
        f"`monitor` with the display open, at {np.median(rates):.1f} frames/s",
        f"{total / opened.wall / 1e6:.1f} MS/s",
        f"{total / alone.wall / 1e6:.1f} MS/s",
        f"{alone.wall / opened.wall:.2f}× ({alone.cpu / opened.cpu:.2f}× by CPU time)",
    )


def display(path: str | None = None) -> None:
    has_screen = os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"}
    application = QApplication(["display"] if has_screen else ["display", "-platform", "offscreen"])
    application.setQuitOnLastWindowClosed(False)
    frame_rate(zoomed=False)
    frame_rate(zoomed=True)
    if path:
        recording = modclass.open_recording(path)
        cost_to_monitor(recording.read(), recording.stretches[0].tuning.rate)
    else:
        cost_to_monitor(busy_band(56e6, int(LOOP_SECONDS * 56e6), seed=5).iq, 56e6)


if __name__ == "__main__":
    display(*sys.argv[1:])
