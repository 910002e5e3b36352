"""lib/dsp for NumPy. Frequencies are in cycles per sample, and ratios are not in decibels."""

from collections.abc import Sequence
from typing import TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from .common.arrays import Reals, Samples

_Rows = TypeVar("_Rows", Reals, Samples)

FEATURE_GROUPS: dict[str, int]
SHORTEST_FRAME: int
LONGEST_FRAME: int
JUDGE_LAYERS: list[int]
WAIT_SECONDS: float

def normalise(rows: _Rows, mode: str = "rms") -> _Rows:
    """Each row by its own level: rms, peak or minmax."""

def spectrogram(iq: Samples, fft_size: int, hop: int) -> Reals:
    """[frames, fft_size] in dB, with DC in the middle."""

def describe(
    frames: Samples, groups: Sequence[str], band: Band | None = None, measure: bool = False
) -> tuple[Reals, list[Parameters]]:
    """[n, samples] -> the features of those groups, [n, values]. The band is measured unless it is given.

    Without `measure`, the parameters hold only the band and what those groups happen to find.
    """

def linear_clock(iq: Samples, band: Band) -> Line:
    """The symbol clock of PAM, PSK or QAM."""

def offset_clock(iq: Samples, band: Band) -> Line:
    """One rail's rate of OQPSK."""

def select_band(
    iq: Samples, center: float, passband: float, stopband: float, least_rate: float
) -> tuple[Samples, float]:
    """See lib/dsp/measure/filters.h, for the next three too."""

@overload
def moving_mean(values: Reals | NDArray[np.bool_], width: float) -> Reals: ...
@overload
def moving_mean(values: Samples, width: float) -> Samples: ...
def interpolate(iq: Samples, places: NDArray[np.float64]) -> Samples: ...
def discriminate(iq: Samples, /) -> Reals: ...
def mix(iq: Samples, frequency: float, phase: float = 0) -> Samples:
    """Times a tone that starts at `phase` cycles."""

def track_line(line: Samples | Reals, frequency: float, reach: float, span: float) -> NDArray[np.float64]:
    """See lib/dsp/measure/tracking.h."""

def fit_eye(values: Reals, present: Reals, levels: int, overlap: float = 0) -> Eye: ...

class Band:
    center: float
    width: float
    snr: float
    def __init__(self, center: float, width: float, snr: float) -> None: ...

class Line:
    frequency: float
    strength: float

class Parameters:
    """See lib/dsp/describe/describe.h."""

    occupied: Band
    symbol_clock: Line
    shift_clock: Line
    offset_clock: Line
    deviation: float
    pulse_width: float
    gap_width: float
    carrier: float
    mean_frequency: float
    middle_tone: float
    squared_carrier: float
    offset_carrier: float
    fourth_carrier: float
    symbols: Samples

class Eye:
    """See lib/dsp/measure/eye.h."""

    opening: float
    transitions: int
    shortest_run: float
    overlap: float
    middle: float
    deviation: float
    isolated: Reals

class KeyedWaveform:
    """See lib/dsp/measure/waveform.h."""

    def __init__(self, iq: Samples, band: Band, envelope: bool = False) -> None: ...
    def clocks_between(self, low: float, high: float, parts: int, order: int) -> list[Line]: ...
    def eye_at(self, rate: float, levels: int, overlap: float = 0) -> Eye: ...

class Detection:
    """See lib/dsp/detect/detection.h."""

    id: int
    final: bool
    backdrop: bool
    score: float
    sample_start: int
    sample_count: int
    occupied: Band
    power: float
    iq: Samples
    iq_start: int
    decimation: int
    shift: float
    iq_band: Band
    def before_decimation(self, factor: int, shift: float, /) -> Detection:
        """The same, in the terms of a stream that was tuned to `shift` and decimated to make the detector's."""

    def carries_on_from(self, earlier: Detection) -> bool: ...
    def after(self, earlier: Detection) -> Detection:
        """With the samples of an earlier one before its own, if they carry on from those."""
    def without_iq(self) -> Detection: ...

class Detector:
    """See lib/dsp/detect/detector.h."""

    position: int
    settled: int
    longest_lag: int
    def __init__(
        self, sample_rate: float, whole: bool = False, wait_seconds: float = ..., judge: Reals | None = None
    ) -> None: ...
    def take_hearings(self) -> tuple[Reals, Reals]:
        """[n, 8]: each box's start, end, low, high, window, density and score; and [n, inputs]: its appearance."""

    def push(self, chunk: Samples, /) -> list[Detection]: ...
    def flush(self) -> list[Detection]: ...
    def restart(self, position: int, sample_rate: float, /) -> None: ...
