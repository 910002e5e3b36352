"""A radio and a monitor in one flowgraph."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from threading import Event, Thread

from gnuradio import blocks, gr

from ..blocks.monitor import monitor
from ..model import Model
from ..signals import Signal
from .radios import Radio

USABLE_BAND = 0.8
TICK_SECONDS = 0.25


@dataclass(frozen=True)
class Sweep:
    """The frequencies to tune to in turn. A signal is reported from the one that it is nearest to."""

    centres: tuple[float, ...] = ()
    reach: float = math.inf
    dwell: float = math.inf

    @classmethod
    def over(cls, low: float, high: float, sample_rate: float, dwell: float) -> "Sweep":
        count = max(math.ceil((high - low) / (USABLE_BAND * sample_rate)), 1)
        step = (high - low) / count or USABLE_BAND * sample_rate
        centres = tuple((low + high) / 2 + (index - (count - 1) / 2) * step for index in range(count))
        return cls(centres, step / 2, dwell if count > 1 else math.inf)


@dataclass(frozen=True)
class Status:
    rate: float
    """Samples a second, by the wall clock."""
    gaps: int
    shed_samples: int
    shed_signals: int


class Station:
    def __init__(
        self,
        radio: Radio,
        model: Model,
        sweep: Sweep,
        report: Callable[[Signal], None],
        settling: float,
        ppm: float,
        extract: Path | None,
    ) -> None:
        self.radio, self.sweep, self.report, self.ppm = radio, sweep, report, ppm
        self.monitor = monitor(
            radio.sample_rate, model=model, live=True, callback=self.hear, settling=settling, extract=extract
        )
        self.monitor.set_ppm(ppm)
        self.flowgraph = gr.top_block("modclass monitor")
        self.flowgraph.connect((radio.source, radio.port), self.monitor)
        for port in radio.spare_ports:
            self.flowgraph.connect((radio.source, port), blocks.null_sink(gr.sizeof_gr_complex))
        self.ending = Event()
        self.failure: OSError | None = None
        self.heard: set[int] = set()

    def hear(self, signal: Signal) -> None:
        if signal.id not in self.heard and abs(signal.offset_hz or 0) > self.sweep.reach:
            return
        (self.heard.discard if signal.final else self.heard.add)(signal.id)
        try:
            self.report(signal)
        except OSError as error:
            self.failure = error
            self.ending.set()

    def tune(self, hertz: float) -> None:
        self.monitor.suspend()
        self.monitor.set_center_freq(self.radio.tune(hertz / (1 + self.ppm * 1e-6)))

    def status(self, seconds: float) -> Status:
        detector = self.monitor.detector
        return Status(
            detector.samples() / seconds, detector.gaps(), detector.shed_samples(), self.monitor.classifier.shed()
        )

    def run(self, duration: float, show: Callable[[Status], None]) -> Status:
        """Until `ending` is set, the source ends or the time is up. What is still on then gets its final record."""
        centres = cycle(self.sweep.centres)
        if self.sweep.centres:
            self.tune(next(centres))
        self.flowgraph.start()
        waiter = Thread(target=self.flowgraph.wait, daemon=True)
        waiter.start()
        began = tuned = time.monotonic()
        try:
            while waiter.is_alive() and (now := time.monotonic()) < began + duration:
                if self.ending.wait(min(TICK_SECONDS, began + duration - now, max(tuned + self.sweep.dwell - now, 0))):
                    break
                if time.monotonic() >= tuned + self.sweep.dwell:
                    self.tune(next(centres))
                    tuned = time.monotonic()
                show(self.status(time.monotonic() - began))
            seconds = time.monotonic() - began
        finally:
            self.flowgraph.stop()
            waiter.join()
            self.monitor.flush()
        if self.failure:
            raise self.failure
        return self.status(seconds)
