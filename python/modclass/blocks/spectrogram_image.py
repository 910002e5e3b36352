import math
from dataclasses import replace
from typing import Any

import numpy as np
import pmt
from gnuradio import gr

from .. import blocks_python as runtime
from ..common.arrays import Reals
from ..model.inputs.images import LARGEST_IMAGE, ImageStyle
from .base import WORK_DONE, Block

BATCH_VALUES = 1 << 19
FILLED = pmt.intern("filled")
LEAST_FILLED = 1 / 16
"""Of an image. A shorter rest, after whole images, shows too little to be worth one."""


class spectrogram_image(Block):
    """Each `rows` vectors from `stft` become one image: float32 [channels, height, width] from 0 to 1, flattened.

    `style` takes the fields of `ImageStyle`: height, width, dynamic_range_db, top_db, colour_map, grey, binary.
    A tag goes to the image that holds its row. The rows that are left when the input ends are repeated to fill a last
    image, whose tag `filled` gives the share of it that they cover.
    """

    def __init__(self, fft_size: int, rows: int, **style: Any) -> None:
        if min(fft_size, rows) < 1 or fft_size * rows > LARGEST_IMAGE:
            raise ValueError(
                f"fft_size and rows must be positive and give at most {LARGEST_IMAGE} values, not {fft_size} and {rows}"
            )
        picture = ImageStyle(**style)
        shape = picture.shape(rows, fft_size)
        super().__init__([(np.float32, (fft_size,))], [(np.float32, (math.prod(shape),))])
        self.style, self.shape, self.rows, self.fft_size = picture, shape, rows, fft_size
        self.set_relative_rate(1, rows)
        self.set_tag_propagation_policy(gr.TPP_DONT)
        self.set_min_output_buffer(0, max(BATCH_VALUES // math.prod(shape), 2))

    def set_style(self, **changes: Any) -> None:
        """Anything but the image's shape may change while running."""
        style = replace(self.style, **changes)
        if (shape := style.shape(self.rows, self.fft_size)) != self.shape:
            raise ValueError(f"the image's shape is fixed at {self.shape}, and this would make it {shape}")
        self.style = style

    def draw(self, decibels: Reals, images: Reals) -> None:
        """Fills [n, channels, height, width] from [n, rows, fft_size]. A subclass may replace it."""
        self.style.draw(decibels, images)

    def forecast(self, noutput_items: int, ninputs: int) -> list[int]:
        return [1 if runtime.input_has_ended(self.gateway) else self.rows]

    def general_work(self, inputs: list[Any], outputs: list[Any]) -> int:
        spectra, images = inputs[0], outputs[0]
        if count := min(len(spectra) // self.rows, len(images)):
            return self.send(spectra[: count * self.rows], images[:count])
        if not runtime.is_rest_of_input(self.gateway, len(spectra)):
            return 0
        filled = len(spectra) / self.rows
        if filled < LEAST_FILLED and self.nitems_written(0):
            return WORK_DONE
        self.add_item_tag(0, self.nitems_written(0), FILLED, pmt.from_double(filled))
        return self.send(spectra, images[:1])

    def send(self, spectra: Reals, images: Reals) -> int:
        count = len(images)
        shape = count, self.rows, self.fft_size
        self.draw(
            spectra.reshape(shape) if len(spectra) >= self.rows else np.resize(spectra, shape),
            images.reshape(count, *self.shape),
        )
        for tag in self.get_tags_in_window(0, 0, len(spectra)):
            self.add_item_tag(0, tag.offset // self.rows, tag.key, tag.value, tag.srcid)
        self.consume_each(len(spectra))
        return count
