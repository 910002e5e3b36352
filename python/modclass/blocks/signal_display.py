from typing import TYPE_CHECKING, Any

import numpy as np

from .. import blocks_python as runtime
from ..presentation.display.history import History
from ..signals import Tuning
from .base import Block
from .results import RESULTS, as_tuning, read_result

if TYPE_CHECKING:
    from PyQt5.QtWidgets import QWidget

BUFFER_SECONDS, BUFFERS = 0.5, (1 << 20, 1 << 24)
"""The radio goes on writing while the screen has Python's lock, or the garbage collector, which may keep it 0.2 s."""
CALLS_A_SECOND = 50


class signal_display(Block):
    """A Qt spectrum and waterfall of its input, a box for each result on the port `results`, and a table of emitters.

    Give it the same stream as the block that makes the results, and put `qwidget()` in a layout. `seconds` is the
    time that the waterfall spans at first, and `fft_size` its bins. It keeps the last `memory_mb` megabytes of
    samples, from which it zooms in and saves.
    """

    def __init__(
        self,
        sample_rate: float,
        center_freq: float | None = None,
        seconds: float = 5.0,
        fft_size: int = 1024,
        memory_mb: float = 512,
    ) -> None:
        tracker = runtime.TuningTracker(sample_rate, center_freq, 0)
        history = History(Tuning(None if sample_rate == 1 else sample_rate, center_freq), seconds, fft_size, memory_mb)
        super().__init__([np.complex64])
        self.tracker, self.history = tracker, history
        self.set_sample_rate, self.set_center_freq = tracker.set_sample_rate, tracker.set_center_freq
        self.set_seconds = history.set_seconds
        self.widget: QWidget | None = None
        self.message_port_register_in(RESULTS)
        self.set_msg_handler(RESULTS, self.handle_result)
        self.buffer = int(np.clip(BUFFER_SECONDS * sample_rate, *BUFFERS))
        self.set_output_multiple(int(np.clip(sample_rate / CALLS_A_SECOND, 64, self.buffer // 16)))
        runtime.reserve_input(self.gateway, self.buffer)

    def qwidget(self) -> "QWidget":
        """Call it on the thread of the QApplication."""
        from ..presentation.display.widgets.panel import Panel

        self.widget = self.widget or Panel(self.history)
        return self.widget

    def start(self) -> bool:
        runtime.start_reading(self.gateway)
        return True

    def stop(self) -> bool:
        self.drain(self.handle_result)  # The last results come after the last samples.
        runtime.reserve_input(self.gateway, self.buffer)
        return True

    def handle_result(self, *pdus: Any) -> None:
        for each in (*pdus, *runtime.take_messages(self.gateway, RESULTS)):
            with self.surviving("showing a result"):
                self.history.add_signal(read_result(each))

    def general_work(self, inputs: list[Any], outputs: list[Any]) -> int:
        samples = inputs[0]
        tags = self.get_tags_in_window(0, 0, len(samples))
        for segment in self.tracker.advance(len(samples), tags, self.nitems_read(0)):
            if segment.follows_break or segment.first == 0:
                self.history.retune(segment.first, as_tuning(segment.tuned))
        self.history.add_samples(samples)
        self.consume_each(len(samples))
        return 0
