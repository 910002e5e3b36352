"""The spectrum and the waterfall, drawn from a scene."""

import math

import numpy as np
import pyqtgraph as pg
from PyQt5.QtCore import QPointF, QRectF, pyqtSignal

from ....common.arrays import Reals
from ....signals import Signal
from ..boxes import view_of
from ..feeds import Feed
from ..grids import FEWEST_BINS, SIZES, View
from ..levels import Levels, suited
from ..notes import utc_text
from ..spectrogram import Picture, Spectrogram
from ..timeline import Passband
from ..zoom import Zoom
from .axes import RoundAxis, quantity
from .canvas import Canvas
from .navigation import Navigator
from .overlay import Overlay
from .spectrum import Spectrum

BACKGROUND = "#14161c"
AVERAGED_ROWS = 12
LAYOUT_FRAMES = 6
FEWEST_SAMPLES = 256
LEAST_RUNNING_SECONDS = 1


class Scope(pg.GraphicsLayoutWidget):
    """Its axes are in hertz on the air, and in seconds from the scene's origin."""

    picked = pyqtSignal(object, float, bool)
    """The signal that was clicked or None, the sample there, and whether the click was a second one."""

    def __init__(self, feed: Feed) -> None:
        super().__init__()
        self.setBackground(BACKGROUND)
        self.feed, self.zoom = feed, Zoom(feed.fft_size)
        self.navigator = Navigator()
        self.spectrum = Spectrum(self.navigator)
        axes = {side: RoundAxis(side) for side in ("left", "bottom")}
        self.waterfall = pg.PlotItem(viewBox=self.navigator, axisItems=axes, enableMenu=False)
        self.waterfall.hideButtons()
        self.canvas, self.overlay = Canvas(self.navigator), Overlay(self.navigator)
        self.addItem(self.spectrum, 0, 0)
        self.addItem(self.spectrum.scale_bar, 0, 1)
        self.addItem(self.waterfall, 1, 0)
        self.ci.layout.setColumnFixedWidth(1, 12)
        for row, share in enumerate((3, 8)):
            self.ci.layout.setRowStretchFactor(row, share)

        self.shown = feed.scene()
        self.selected: Signal | None = None
        self.drawn: tuple[object, ...] = (None,)
        self.laid_out: tuple[object, ...] = ()
        self.frames = self.adapted = 0
        self.levels: Levels | None = None
        """The last that were chosen automatically."""
        self.levels_are_manual = False
        self.usual_span = feed.usual_span
        self.tune(Passband.of(self.shown.timeline.tuning_at(0)))
        self.navigator.clicked.connect(self.pick)
        self.spectrum.box.adjusted.connect(lambda: setattr(self, "levels_are_manual", True))

    @property
    def view(self) -> View:
        (low, high), (begin, end) = self.navigator.viewRange()
        rate, center, origin = self.passband.rate, self.passband.center, self.shown.origin
        return View((low - center) / rate, (high - center) / rate, origin + begin * rate, origin + end * rate)

    def area_of(self, view: View) -> QRectF:
        rate, center, origin = self.passband.rate, self.passband.center, self.shown.origin
        corners = (view.low, view.begin), (view.high, view.end)
        return QRectF(*(QPointF(center + frequency * rate, (sample - origin) / rate) for frequency, sample in corners))

    def tune(self, passband: Passband) -> None:
        self.passband = passband
        (low, high), has_rate = passband.edges, passband.has_rate
        self.waterfall.getAxis("bottom").set_unit("Hz" if has_rate else "")
        self.waterfall.getAxis("left").set_unit("s" if has_rate else "")
        self.spectrum.set_unit("dBFS/Hz" if has_rate else "dBFS")
        self.navigator.setLimits(xMin=low, xMax=high, minXRange=passband.rate * FEWEST_BINS / 2 / SIZES[1])
        self.reset()

    def reset(self) -> None:
        self.levels, self.levels_are_manual = None, False
        self.navigator.setXRange(*self.passband.edges, padding=0)
        self.show_span(self.feed.usual_span)

    def show_span(self, samples: float) -> None:
        """The newest so many."""
        self.set_limits()
        end = (self.shown.span.stop - self.shown.origin) / self.passband.rate
        self.navigator.setYRange(end - samples / self.passband.rate, end, padding=0)

    def return_to_now(self) -> None:
        """It keeps the span of time, if a running stream can show that."""
        span = self.navigator.viewRect().height()
        is_long = span >= (self.navigator.least_running_span or 0)
        self.show_span(span * self.passband.rate if is_long else self.feed.usual_span)

    def set_limits(self) -> None:
        span, origin, rate = self.shown.span, self.shown.origin, self.passband.rate
        least = min(FEWEST_SAMPLES, len(span)) / rate
        self.navigator.setLimits(yMin=(span.start - origin) / rate, yMax=(span.stop - origin) / rate, minYRange=least)
        running = 0.99 * min(self.feed.usual_span / rate, LEAST_RUNNING_SECONDS if self.passband.has_rate else math.inf)
        self.navigator.least_running_span = running if self.feed.is_running else None

    def reveal(self, signal: Signal, closely: bool) -> None:
        """Moves only as far as it must, unless it is to fill the view."""
        if (passband := Passband.of(self.shown.timeline.tuning_at(signal.sample_end - 1))) != self.passband:
            self.tune(passband)
        box, area = self.area_of(view_of(signal)), self.navigator.viewRect()
        if closely:
            wide, long = box.width(), max(box.height() / 4, 20 / box.width())
            self.navigator.setRange(box.adjusted(-wide, -long, wide, long), padding=0)
        elif not area.intersects(box):
            area.moveCenter(box.center())
            self.navigator.setRange(area, padding=0)

    def forget_peaks(self) -> None:
        for layer in self.zoom.layers(self.shown):
            layer.forget_peak()

    def pick(self, point: QPointF, is_second: bool) -> None:
        number = self.overlay.number_at(point.x(), point.y()) if self.overlay.isVisible() else None
        sample = self.shown.origin + self.navigator.mapToView(point).y() * self.passband.rate
        self.picked.emit(None if number is None else self.shown.boxes.signals.get(number), sample, is_second)

    def describe(self, point: QPointF) -> str:
        """The frequency and the time at a point of the scene."""
        if not self.navigator.sceneBoundingRect().contains(point):
            return ""
        at, area, has_rate = self.navigator.mapSceneToView(point), self.navigator.viewRect(), self.passband.has_rate
        sample = round(self.shown.origin + at.y() * self.passband.rate)
        utc, _ = self.shown.timeline.tuning_at(sample).time_at(sample)
        frequency = quantity(at.x(), area.width() / 1000, abs(at.x()), "Hz" * has_rate)
        seconds = quantity(sample / self.passband.rate, area.height() / 500, 1, "s" * has_rate)
        return f"{frequency}   {seconds}   " + (utc_text(utc) if utc else "")

    def follow(self) -> None:
        """Takes in what is new, without drawing it."""
        self.shown = scene = self.feed.scene()
        if self.feed.is_running and scene.timeline.latest != self.passband:
            self.tune(scene.timeline.latest)
        if self.feed.is_running and self.feed.usual_span != self.usual_span:
            self.usual_span = self.feed.usual_span
            self.show_span(self.usual_span)
        self.set_limits()

    def draw(self) -> None:
        scene, view, is_running = self.shown, self.view, self.feed.is_running
        self.zoom.follow(scene, view, is_running)
        layers = self.zoom.layers(scene)
        setting = self.navigator.viewRect(), self.navigator.size(), self.passband, is_running, self.selected
        state = setting, view, [(each, each.computed) for each in layers], self.spectrum.levels, self.levels
        # Boxes are slow to lay out and their records lag, so most frames of a running stream only slide them along.
        is_due = setting != self.drawn[0] or not is_running or self.frames % LAYOUT_FRAMES == 0
        if state != self.drawn:
            pictures = [layer.picture(view, scene.timeline, self.passband) for layer in layers]
            self.draw_spectrum(layers, pictures, view)
            low, high = (level + self.passband.per_hertz for level in self.spectrum.levels)
            self.canvas.show_pictures(pictures, view, (low, high))
        if is_due and self.laid_out != (layout := (setting, view, scene.boxes, scene.boxes.changes)):
            found = scene.boxes.within(view, scene.timeline, self.passband, scene.span.stop * self.feed.is_stream)
            self.overlay.show_boxes(scene.boxes, found, view, self.selected)
            self.laid_out = layout
        self.overlay.slide(view)
        self.drawn, self.frames = state, self.frames + 1

    def draw_spectrum(self, layers: list[Spectrogram], pictures: list[Picture], view: View) -> None:
        """From the finest picture that has begun: of its newest rows while the stream runs, and else of all."""
        finest = max((index for index, each in enumerate(pictures) if len(each.known)), default=0)
        picture, per_hertz = pictures[finest], np.float32(self.passband.per_hertz)
        if self.feed.is_running:
            mean, peak = picture.mean(AVERAGED_ROWS), layers[finest].peak[picture.columns]
        else:
            mean, peak = picture.mean(), picture.peak()
        is_due = not (self.feed.is_running and self.levels) or self.frames >= self.adapted + LAYOUT_FRAMES
        if is_due and not self.levels_are_manual:
            self.adapted = self.frames
            self.adapt_levels(view, peak - per_hertz)
        self.spectrum.traces.show_traces(picture.view, view, mean - per_hertz, peak - per_hertz)

    def adapt_levels(self, view: View, peak: Reals) -> None:
        """The floor is that of the whole passband, since one signal may fill the view."""
        whole = view._replace(low=0 if self.passband.is_real else -0.5, high=0.5)
        floor = self.shown.overview.picture(whole, self.shown.timeline, self.passband).mean(4 * AVERAGED_ROWS)
        if (levels := suited(self.levels, floor - self.passband.per_hertz, peak)) and levels != self.levels:
            self.levels = levels
            self.spectrum.box.setYRange(*levels, padding=0)
