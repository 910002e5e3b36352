"""What people read: numbers, and captions that do not pile up."""

from itertools import combinations

import numpy as np
import pytest
from gnuradio.modclass import Tuning
from gnuradio.modclass.common.units import pretty
from gnuradio.modclass.presentation.overview import Overview
from gnuradio.modclass.presentation.plots import boxes
from logged import RATE, TUNED, burst, run_of
from matplotlib.backends.backend_agg import FigureCanvasAgg
from reference import noise


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        ((999_700, "Bd", 3), "1.00 MBd"),
        ((9600, "Bd"), "9.600 kBd"),
        ((-0.99996, "s", 3), "-1.00 s"),
        ((4321, "s", 3), "4320 s"),
        ((0.00001234, "", 3), "0.0000123"),
        ((0, "Hz"), "0.000 Hz"),
    ],
)
def test_a_quantity_has_no_exponent(arguments, text):
    assert pretty(*arguments) == text


@pytest.mark.parametrize(
    ("offsets", "panels", "named"),
    [
        ([], 1, 0),
        (np.linspace(-490e3, 490e3, 40), 1, 40),
        ([*np.linspace(-400e3, -370e3, 30), 0, 200e3], 2, 32),
        (np.linspace(-450e3, 450e3, 200), 1, boxes.MOST_CAPTIONS),
    ],
)
def test_each_emitter_has_one_caption_and_none_covers_another(monkeypatch, offsets, panels, named):
    figures, overview = [], Overview(200_000)
    monkeypatch.setattr(boxes, "save", lambda figure, path: figures.append(figure))
    overview.add(noise(200_000))
    signals = run_of(burst(start, 0.03, at, bandwidth_hz=500.0) for at in offsets for start in (0, 0.1))
    boxes.draw_boxes(overview, signals, Tuning(RATE, TUNED), "band", None)
    (figure,) = figures
    FigureCanvasAgg(figure).draw()
    captions = [text for axes in figure.axes for text in axes.texts]
    assert (len(figure.axes), sum(each.get_text().endswith("4.80 kBd  ×2") for each in captions)) == (panels, named)
    extents = [each.get_bbox_patch().get_window_extent() for each in captions]
    assert not any(one.overlaps(other) for one, other in combinations(extents, 2))
    assert all(figure.bbox.contains(*each.p0) and figure.bbox.contains(*each.p1) for each in extents)
