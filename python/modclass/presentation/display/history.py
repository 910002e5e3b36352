"""The recent past of a stream, written by the flowgraph and read by the screen."""

from dataclasses import dataclass
from threading import Lock

import numpy as np

from ... import modclass_python as native
from ...common.arrays import Reals, Samples
from ...labels import NOISE
from ...signals import Signal, Tuning

ROWS = 400
FRAMES_IN_A_ROW = 8
MOST_SIGNALS = 500
UNKNOWN_RATE = 1e6
"""Sets the speed of the waterfall where the rate is not known."""


@dataclass(frozen=True)
class View:
    decibels: Reals
    """[ROWS, bins], the newest first. Rows that are yet to be filled are NaN."""
    end: int
    """The sample at the top edge."""
    span: int
    tuning: Tuning
    signals: list[Signal]


class History:
    def __init__(self, seconds: float, fft_size: int) -> None:
        if not 16 <= fft_size <= 16384 or fft_size % 2:
            raise ValueError(f"fft_size must be even and from 16 to 16384, not {fft_size}")
        self.set_seconds(seconds)
        self.fft_size = fft_size
        self.lock = Lock()
        self.tuning = Tuning()
        self.rows = np.full((ROWS, fft_size), np.nan, np.float32)
        self.stride = self.newest = 0
        self.signals: dict[int, Signal] = {}

    def set_seconds(self, seconds: float) -> None:
        if not 0 < seconds <= 3600:
            raise ValueError(f"seconds must be from 0 to 3600, not {seconds}")
        self.seconds = seconds

    def add_samples(self, samples: Samples, first: int, tuning: Tuning) -> None:
        """Row n is a few spectra from about the sample n * stride. An unthrottled source cannot outrun this."""
        if len(samples) < self.fft_size:
            return
        stride = max(round((tuning.sample_rate or UNKNOWN_RATE) * self.seconds / ROWS), 1)
        newest = (first + len(samples) - 1) // stride
        length = min(max(stride, self.fft_size), len(samples))
        rows = {}
        for number in range(max(-(-first // stride), newest - ROWS + 1), newest + 1):
            begin = min(number * stride - first, len(samples) - length)
            spectra = native.spectrogram(
                samples[begin : begin + length], self.fft_size, max(length // FRAMES_IN_A_ROW, self.fft_size // 2)
            )
            rows[number % ROWS] = 10 * np.log10(np.exp(spectra * np.float32(np.log(10) / 10)).mean(0))
        with self.lock:
            if (stride, tuning.sample_rate, tuning.center_hz) != (
                self.stride,
                self.tuning.sample_rate,
                self.tuning.center_hz,
            ):
                self.rows[:] = np.nan
                self.signals.clear()
            self.stride, self.newest, self.tuning = stride, newest, tuning
            for index, row in rows.items():
                self.rows[index] = row

    def add_signal(self, signal: Signal) -> None:
        with self.lock:
            self.signals.pop(signal.id, None)
            is_here = (
                signal.center_hz is None
                or abs(signal.center_hz - (self.tuning.on_air(signal.offset_hz or 0) or signal.center_hz)) < 1
            )
            if signal.label != NOISE and is_here:
                self.signals[signal.id] = signal
            if len(self.signals) > MOST_SIGNALS:
                del self.signals[next(iter(self.signals))]

    def view(self) -> View:
        with self.lock:
            end, span = (self.newest + 1) * self.stride, max(ROWS * self.stride, 1)
            signals = [signal for signal in self.signals.values() if signal.sample_end > end - span]
            return View(self.rows[(self.newest - np.arange(ROWS)) % ROWS], end, span, self.tuning, signals)
