import time
from typing import Any

import numpy as np
import pmt

from ..analysis.link_score import LinkScore
from .base import Block
from .results import RESULTS, read_result
from .signal_source import LABEL


class accuracy_sink(Block):
    """Scores the results on its port `results` against the labels that signal_source tags its input with.

    The two ends of a radio link do not start together, so it allows for a delay of up to `longest_delay` samples
    either way. It prints the accuracy every `report_seconds` (0 for never) and when the flowgraph stops.
    """

    def __init__(self, longest_delay: int = 1 << 20, report_seconds: float = 5.0) -> None:
        if longest_delay < 0 or report_seconds < 0:
            raise ValueError(
                f"longest_delay and report_seconds must not be negative, not {longest_delay} and {report_seconds}"
            )
        super().__init__([np.complex64])
        self.score, self.report_seconds = LinkScore(int(longest_delay)), report_seconds
        self.last_report = time.monotonic()
        self.message_port_register_in(RESULTS)
        self.set_msg_handler(RESULTS, self.handle_result)

    def accuracy(self) -> float | None:
        right, scored = self.score.tally()
        return right / scored if scored else None

    def general_work(self, inputs: list[Any], outputs: list[Any]) -> int:
        tags = self.get_tags_in_window(0, 0, len(inputs[0]), LABEL)
        self.score.sent.extend((tag.offset, pmt.symbol_to_string(tag.value)) for tag in tags)
        self.consume_each(len(inputs[0]))
        return 0

    def handle_result(self, pdu: Any) -> None:
        with self.surviving("scoring"):
            self.score.hear(read_result(pdu))
            if time.monotonic() > self.last_report + self.report_seconds:
                self.report()

    def stop(self) -> bool:
        self.report()
        return True

    def report(self) -> None:
        self.last_report = time.monotonic()
        if self.report_seconds:
            right, scored = self.score.tally()
            print(
                f"Accuracy received: {right / scored:.1%} of {scored}" if scored else "Nothing to score yet", flush=True
            )
