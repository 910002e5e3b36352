"""What the Python blocks need in order to be safe in a flowgraph."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

import pmt
from gnuradio import gr
from numpy.typing import NDArray

from .. import blocks_python as runtime

log = logging.getLogger("modclass")
WORK_DONE = -1
DRAIN_SECONDS = 0.005


class Block(gr.basic_block):
    """A flowgraph refers only to the C++ half of a Python block, and crashes if the other half is collected.
    So a block is kept from when it is connected until no flowgraph has it."""

    connected: ClassVar[set[Any]] = set()

    def __init__(self, in_sig: list[Any] | None = None, out_sig: list[Any] | None = None) -> None:
        super().__init__(type(self).__name__, in_sig, out_sig)
        Block.connected -= {block for block in list(Block.connected) if not runtime.is_in_a_flowgraph(block.gateway)}

    def to_basic_block(self) -> Any:
        Block.connected.add(self)
        return super().to_basic_block()

    def may_send_to(self, block: "Block") -> bool:
        """Whether `block` must wait for more of its messages."""
        return False

    def listens_to(self, sender: Any, port: Any) -> bool:
        return pmt.list_has(sender.message_subscribers(port), pmt.cons(self.alias_pmt(), port))

    def drain(self, handle_waiting: Callable[[], None]) -> None:
        """For stop(): goes on handling messages until their senders have stopped too.

        The scheduler stops blocks in no order, and stops one that has several senders when the first of them ends.
        """
        while any(sender.may_send_to(self) for sender in list(Block.connected)):
            handle_waiting()
            time.sleep(DRAIN_SECONDS)
        handle_waiting()

    @contextmanager
    def surviving(self, what: str) -> Iterator[None]:
        """An exception that left start() or a message handler would hang the flowgraph."""
        try:
            yield
        except Exception:
            log.exception("%s: %s failed", self.alias(), what)


class Reader(Block):
    """A block with one input, which gets each item once and is told when that input ends.

    The last item that it has seen stays in the buffer, or the scheduler would end the block without a last call.
    """

    held = 0
    held_at = 0

    def wanted(self) -> int:
        """How many new items are worth a call."""
        return 1

    def forecast(self, noutput_items: int, ninputs: int) -> list[int]:
        if self.held_at != self.nitems_read(0):  # The flowgraph was started again, with new buffers.
            self.held = self.held_at = 0
        return [1 if runtime.input_has_ended(self.gateway) else self.held + self.wanted()]

    def take(self, items: NDArray[Any], most: int) -> tuple[NDArray[Any], list[gr.tag_t], int, bool]:
        """New items, their tags, the tags' index of the first, and whether they are the last. Call release() after."""
        end = min(len(items), self.held + most)
        is_last = runtime.is_rest_of_input(self.gateway, end)
        return (
            items[self.held : end],
            self.get_tags_in_window(0, self.held, end),
            self.nitems_read(0) + self.held,
            is_last,
        )

    def release(self, taken: int, is_last: bool) -> None:
        seen = self.held + taken
        self.held = 0 if is_last else min(seen, 1)
        self.consume_each(seen - self.held)
        self.held_at = self.nitems_read(0)
