"""The constellation, eye, pulses or sound of a selected transmission, as an image."""

from typing import cast

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from ... import modclass_python as native
from ...signals import Signal
from ..plots.demodulated import draw_demodulated
from .selection import Selection

INCHES = (4, 3.4)


def portrait_of(selection: Selection, signal: Signal, around: float, width: int) -> np.typing.NDArray[np.uint8]:
    """[height, width, 4] in RGBA, of the part that lies around a sample."""
    figure = Figure(INCHES, dpi=width / INCHES[0], layout="constrained")
    canvas = FigureCanvasAgg(figure)
    draw_demodulated(figure.add_subplot(), signal, cast(native.Detection, selection.excerpt(signal, around)))
    canvas.draw()
    return np.array(canvas.buffer_rgba())
