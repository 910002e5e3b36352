"""Spectrograms as pictures for a network."""

from dataclasses import dataclass
from functools import cache
from typing import Literal, get_args

import numpy as np

from ...common.arrays import Reals
from ...common.schema import Count

Grey = Literal["average", "maximum", "red", "green", "blue", "colour"]
SHADES = 256
LARGEST_IMAGE = 1 << 24


@cache
def palette(colour_map: str, grey: Grey) -> Reals:
    """[channels, SHADES]: the value of each level, after the colour map and the way to grey."""
    from matplotlib import colormaps

    if colour_map not in colormaps:
        raise ValueError(f"colour_map must be 'none' or one of matplotlib's, not {colour_map!r}")
    red, green, blue = colours = colormaps[colour_map](np.linspace(0, 1, SHADES))[:, :3].T.astype(np.float32)
    choices = {"average": colours.mean(0), "maximum": colours.max(0), "red": red, "green": green, "blue": blue}
    return np.atleast_2d(choices.get(grey, colours))


@dataclass(frozen=True)
class ImageStyle:
    """Levels from `top_db` down through `dynamic_range_db` become 1 down to 0. A normalised tone is at 0 dB."""

    height: Count = 0
    """Rows are averaged down to this many; 0 keeps them all."""
    width: Count = 0
    dynamic_range_db: float = 80.0
    top_db: float = 0.0
    colour_map: str = "none"
    grey: Grey = "average"
    """How the map's colours become one channel; `colour` keeps all three."""
    binary: bool = False
    """Whether pixels become 0 or 1, about the middle between an image's mean and its brightest."""

    def __post_init__(self) -> None:
        if not self.dynamic_range_db > 0:
            raise ValueError(f"dynamic_range_db must be positive, not {self.dynamic_range_db}")
        if self.grey not in get_args(Grey):
            raise ValueError(f"grey must be one of {', '.join(get_args(Grey))}, not {self.grey!r}")

    def shape(self, rows: int, bins: int) -> tuple[int, int, int]:
        """Channels, height and width."""
        height, width = self.height or rows, self.width or bins
        if min(height, width) < 1 or rows % height or bins % width:
            raise ValueError(f"an image of {height}x{width} must evenly divide {rows} rows of {bins} bins")
        return (1 if self.colour_map == "none" else len(palette(self.colour_map, self.grey)), height, width)

    def draw(self, decibels: Reals, images: Reals) -> None:
        """Fills [n, channels, height, width] with values from 0 to 1, from [n, rows, bins] in dB."""
        (count, rows, bins), (_, _, height, width) = decibels.shape, images.shape
        if (height, width) != (rows, bins):
            decibels = decibels.reshape(count, height, rows // height, width, bins // width).mean((2, 4))
        levels = np.multiply(decibels, 1 / self.dynamic_range_db, out=images[:, 0])
        levels += 1 - self.top_db / self.dynamic_range_db
        levels.clip(0, 1, out=levels)
        if self.colour_map != "none":
            shades = (levels * (SHADES - 1) + 0.5).astype(np.uint8)
            images[:] = palette(self.colour_map, self.grey)[:, shades].swapaxes(0, 1)
        if self.binary:
            middle = (images.mean((2, 3), keepdims=True) + images.max((2, 3), keepdims=True)) / 2
            images[:] = images > middle
