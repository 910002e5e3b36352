"""Following the carrier of PSK or QAM from one piece to the next, so that the matched filter stays on it."""

import numpy as np
from numpy.polynomial import Polynomial

from .. import modclass_python as native
from ..common.arrays import Samples, power_of
from .constellations import CONSTELLATIONS
from .linear import eighths, locked, timed, turned
from .tuner import Baseband

STRIDE = 128
"""The frequency is measured over this many symbols."""
STEADY = 0.004
"""Of the symbol rate. Where the measurements scatter further about their line, the carrier was not found."""
DISPLACED = 0.12
FEWEST_STRIDES = 32
"""In fewer, neither a drift nor the middle of the spectrum can be told from chance."""


def middle_of(iq: Samples, width: float) -> float:
    """Of the hump of the spectrum that lies nearest to 0, by mean shift. Its top is cut off, since echoes tilt it."""
    frequencies, middle = np.fft.fftshift(np.fft.fftfreq(len(iq), 1.0)), 0.0
    density = native.moving_mean(power_of(np.fft.fftshift(np.fft.fft(iq))), len(iq) * width / 16)
    density = np.minimum(density, density[np.abs(frequencies) < width / 2].mean() / 3)
    for _ in range(16):
        weights = density * (np.abs(frequencies - middle) < width / 2)
        middle = float(weights @ frequencies / (weights.sum() + 1e-30))
    return middle


class Doppler:
    """The frequency as a straight line, in cycles per sample of the input."""

    def __init__(self, modulation: str, carrier: float) -> None:
        self.modulation, self.frequency = modulation, Polynomial([carrier])
        self.is_locked = False

    def removed_from(self, window: Baseband) -> Samples:
        own = (self.frequency(Polynomial([window.start, window.decimation])) - window.center) * window.decimation
        return turned(window.iq, -own.integ()(np.arange(len(window.iq))))

    def follow(self, window: Baseband, rate: float, roll_off: float, snr: float) -> None:
        """The symbol rate is in cycles per sample of the window."""
        modulation, step = self.modulation, window.decimation
        is_long = len(window.iq) * rate >= FEWEST_STRIDES * STRIDE
        if is_long and not self.is_locked:  # The carrier was measured at another time.
            middle = middle_of(self.removed_from(window), (1 + roll_off) * rate)
            self.frequency += middle / step * (abs(middle) > DISPLACED * rate)
        if modulation == "OQPSK":  # Its timing takes the carrier out.
            return
        signal = timed(self.removed_from(window), modulation, rate, 0, roll_off)
        symbols, phase = locked(signal, signal.soft, modulation, snr, 0.45 / CONSTELLATIONS[modulation].harmonic)
        stride = max(min(STRIDE, len(phase) // 4), 1)
        places = window.start + step * symbols.instants[::stride]
        frequencies = np.diff((phase - eighths(len(phase), modulation))[::stride]) / np.diff(places)
        is_heard = symbols.present[::stride][1:] & symbols.present[::stride][:-1]
        if is_heard.sum() < 2:
            return
        places, frequencies = (places[1:] + places[:-1])[is_heard] / 2, frequencies[is_heard]
        line = Polynomial.fit(places, frequencies, 1).convert() if is_long else Polynomial([np.median(frequencies)])
        self.is_locked = bool(np.median(np.abs(frequencies - line(places))) * step < STEADY * rate)
        if self.is_locked:
            self.frequency += line
