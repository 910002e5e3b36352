from typing import TYPE_CHECKING, Any

import numpy as np

from .. import blocks_python as runtime
from ..presentation.display.history import History
from .base import Block
from .results import RESULTS, as_tuning, read_result

if TYPE_CHECKING:
    from PyQt5.QtWidgets import QWidget

BUFFER = 1 << 20
CALLS_A_SECOND = 100


class signal_display(Block):
    """A Qt waterfall of its input with a labelled box for each result on the port `results`, and a table of them.

    Give it the same stream as the block that makes the results. Its work grows with `seconds` shown and not
    with the sample rate. Put `qwidget()` in a layout.
    """

    def __init__(
        self, sample_rate: float, center_freq: float | None = None, seconds: float = 5.0, fft_size: int = 1024
    ) -> None:
        tracker, history = runtime.TuningTracker(sample_rate, center_freq, 0), History(seconds, fft_size)
        super().__init__([np.complex64])
        self.tracker, self.history = tracker, history
        self.set_sample_rate, self.set_center_freq = tracker.set_sample_rate, tracker.set_center_freq
        self.set_seconds = history.set_seconds
        self.position = 0
        self.widget: QWidget | None = None
        self.message_port_register_in(RESULTS)
        self.set_msg_handler(RESULTS, self.handle_result)
        self.set_output_multiple(int(np.clip(sample_rate / CALLS_A_SECOND, fft_size, max(BUFFER // 8, fft_size))))
        runtime.reserve_input(self.gateway, BUFFER)

    def qwidget(self) -> "QWidget":
        """Call it on the thread of the QApplication."""
        from ..presentation.display.panel import Panel

        self.widget = self.widget or Panel(self.history)
        return self.widget

    def start(self) -> bool:
        runtime.start_reading(self.gateway)
        return True

    def stop(self) -> bool:
        runtime.reserve_input(self.gateway, BUFFER)
        return True

    def handle_result(self, pdu: Any) -> None:
        with self.surviving("showing a result"):
            self.history.add_signal(read_result(pdu))

    def general_work(self, inputs: list[Any], outputs: list[Any]) -> int:
        samples = inputs[0]
        for segment in self.tracker.advance(
            len(samples), self.get_tags_in_window(0, 0, len(samples)), self.nitems_read(0)
        ):
            self.history.add_samples(
                samples[segment.first - self.position : segment.end - self.position],
                segment.first,
                as_tuning(segment.tuned),
            )
        self.position += len(samples)
        self.consume_each(len(samples))
        return 0
