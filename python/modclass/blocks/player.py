"""What the sources share."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..common.arrays import Samples
from .base import WORK_DONE, Block

Piece = tuple[Samples, list[tuple[int, Any, Any]]]
"""Samples, and their tags: each an index into them, a key and a value."""


class Player(Block):
    """A source of the pieces that `pieces()` yields."""

    def __init__(self) -> None:
        super().__init__(None, [np.complex64])
        self.playing: Iterator[Piece] | None = None
        self.rest = np.zeros(0, np.complex64)
        self.set_min_output_buffer(0, 1 << 16)

    def pieces(self) -> Iterator[Piece]:
        raise NotImplementedError

    def general_work(self, inputs: list[Any], outputs: list[Any]) -> int:
        self.playing = self.playing or self.pieces()
        if not len(self.rest):
            piece = None
            with self.surviving("reading"):
                piece = next(self.playing, None)
            if piece is None:
                return WORK_DONE
            self.rest, tags = piece
            for index, key, value in tags:
                self.add_item_tag(0, self.nitems_written(0) + index, key, value)
        count = min(len(self.rest), len(outputs[0]))
        outputs[0][:count], self.rest = self.rest[:count], self.rest[count:]
        return count
