"""A radio and a monitor in one flowgraph."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from pathlib import Path
from threading import Event

from gnuradio import blocks, gr

from ..blocks.monitor import monitor
from ..errors import ModclassError, RadioError
from ..model import Model
from ..signals import Signal
from .dwells import Dwells
from .radios import Radio, driver_errors
from .relay import Relay
from .sweep import Sweep
from .watchdog import TICK_SECONDS, RadioLost, Watchdog

CATCHING_UP_SECONDS = 10
POLL_SECONDS = 0.02
UNKNOWN_RATE = "the sample rate is unknown and taken as 1, so frequencies are in cycles per sample; pass --rate"


@dataclass(frozen=True)
class Status:
    rate: float
    """Samples a second, by the wall clock."""
    gaps: int
    shed_samples: int
    shed_signals: int
    listened: float
    """Seconds of samples; in a scan, at the step that has had the fewest."""


def catch_up(is_done: Callable[[], bool]) -> None:
    """It asks twice, since a block looks idle between taking its work and counting it."""
    deadline, in_a_row = time.monotonic() + CATCHING_UP_SECONDS, 0
    while in_a_row < 2 and time.monotonic() < deadline:
        time.sleep(POLL_SECONDS)
        in_a_row = in_a_row + 1 if is_done() else 0


class Station:
    """Each of `outputs` is given every record, and `notify` a line for each thing that is amiss but not fatal."""

    def __init__(
        self,
        radio: Radio,
        model: Model,
        sweep: Sweep,
        outputs: Sequence[Callable[[Signal], None]],
        notify: Callable[[str], None],
        settling: float,
        ppm: float = 0,
        extract: Path | None = None,
    ) -> None:
        self.radio, self.sweep, self.outputs, self.notify = radio, sweep, outputs, notify
        self.settling, self.ppm = settling, ppm
        self.aside_hz = radio.tuner.aside_hz if radio.tuner else 0
        if radio.tuner:
            with driver_errors(radio.name):
                for centre in sweep.centres:
                    radio.tuner.frequencies.checked(self.dial(centre))
        self.monitor = monitor(
            radio.sample_rate, model=model, live=True, callback=self.hear, settling=settling, extract=extract
        )
        self.monitor.set_ppm(ppm)
        self.flowgraph = gr.top_block("modclass monitor")
        self.flowgraph.connect((radio.source, radio.port), self.monitor)
        for port in radio.spare_ports:
            self.flowgraph.connect((radio.source, port), blocks.null_sink(gr.sizeof_gr_complex))
        self.watchdog = Watchdog(radio, notify, self.monitor.detector.end_signals)
        self.ending = Event()
        self.failure: Exception | None = None
        self.heard: set[int] = set()
        self.dwells = Dwells(len(sweep.centres), radio.sample_rate or 1) if sweep.is_scan else None
        self.has_checked_rate = False

    def hear(self, signal: Signal) -> None:
        if signal.id not in self.heard and abs((signal.offset_hz or 0) + self.aside_hz) > self.sweep.reach:
            return
        (self.heard.discard if signal.final else self.heard.add)(signal.id)
        if self.dwells:
            signal = replace(signal, scanned_s=self.dwells.before(signal.sample_start, signal.sample_end))
        for write in self.outputs:
            try:
                write(signal)
            except (OSError, ModclassError) as error:
                self.fail(error)

    def fail(self, error: Exception) -> None:
        self.failure = self.failure or error
        self.ending.set()

    def dial(self, hertz: float) -> float:
        """What to ask of the tuner, for it to hear that frequency on the air."""
        return (hertz + self.aside_hz) / (1 + self.ppm * 1e-6)

    def tune(self, hertz: float) -> None:
        if self.radio.tuner:
            self.monitor.suspend()
            with driver_errors(f"{self.radio.name}: tuning to {hertz:.10g} Hz"):
                hertz = self.radio.tuner.tune(self.dial(hertz))
        self.monitor.set_center_freq(hertz)

    def step(self, hertz: float) -> None:
        left = self.received()
        self.tune(hertz)
        if self.dwells:
            self.dwells.step(left, self.received() + round(self.settling * self.dwells.rate))

    def received(self) -> int:
        return int(self.radio.source.nitems_written(self.radio.port))

    def status(self, seconds: float) -> Status:
        detector = self.monitor.detector
        listened = self.dwells.least if self.dwells else detector.samples() / detector.sample_rate()
        shed = detector.shed_samples(), self.monitor.classifier.shed()
        return Status(detector.samples() / seconds, detector.gaps(), *shed, listened)

    def run(self, duration: float, show: Callable[[Status], None]) -> Status:
        """Until `ending` is set, the time is up or something fails. What is still on then gets its final record."""
        centres = cycle(self.sweep.centres)
        if self.sweep.centres:
            self.tune(next(centres))
        with Relay(self.notify, self.fail).installed():
            self.watchdog.call(self.flowgraph.start, "start", self.ending.is_set)
            began = time.monotonic()
            try:
                self.listen(centres, began + duration, lambda: show(self.status(time.monotonic() - began)))
                self.search_backlog()
                self.check_rate()
                seconds = time.monotonic() - began
                self.watchdog.call(self.stop, "stop")
                self.watchdog.read_log()
            except RadioError as error:
                self.salvage()
                raise RadioLost(error) from error
            self.monitor.flush()
        self.watchdog.pass_on_warnings()
        if self.failure:
            raise self.failure
        return self.status(seconds)

    def listen(self, centres: Iterator[float], until: float, on_tick: Callable[[], None]) -> None:
        leave = time.monotonic() + self.sweep.dwell
        while (now := time.monotonic()) < until:
            if now >= leave:
                self.step(next(centres))
                leave = time.monotonic() + self.settling + self.sweep.dwell
            if self.ending.wait(min(TICK_SECONDS, min(until, leave) - time.monotonic())):
                return
            self.watchdog.check(self.received())
            self.check_rate()
            try:
                on_tick()
            except OSError as error:
                self.fail(error)

    def check_rate(self) -> None:
        """A sender's tags come with its samples; but they may hold no rate, or have gone before we connected."""
        detector = self.monitor.detector
        if not self.has_checked_rate and (detector.samples() or not self.radio.may_tag_rate):
            self.has_checked_rate = True
            if detector.sample_rate() == 1:
                self.notify(UNKNOWN_RATE)

    def search_backlog(self) -> None:
        received = self.received()
        catch_up(lambda: self.monitor.detector.samples() + 1 >= received)  # It holds one back until its input ends.

    def stop(self) -> None:
        self.flowgraph.stop()
        self.flowgraph.wait()

    def salvage(self) -> None:
        """Writes all that was heard, and then no more, without touching the source."""
        sink = self.monitor.classifier
        self.search_backlog()
        self.monitor.suspend()
        self.monitor.detector.end_signals()
        catch_up(lambda: sink.offered() == sink.classified() + sink.shed())
        self.monitor.flush()
        self.outputs = ()
