from typing import Any

import pmt

from .. import blocks_python as runtime
from .base import Block

PDUS = pmt.intern("pdus")


class signal_detector(runtime.signal_detector):
    """Sends each signal in a complex stream as an IQ PDU."""

    # All of its work is in C++. This half lets a classifier_sink wait for what it sends as it stops.

    @property
    def gateway(self) -> Any:
        return self

    def to_basic_block(self) -> Any:
        Block.connected.add(self)
        return super().to_basic_block()

    def may_send_to(self, block: Block) -> bool:
        return self.is_running() and block.listens_to(self, PDUS)
