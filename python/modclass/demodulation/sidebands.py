"""Where the suppressed carrier of an SSB voice lies, and so which sideband it is. Frequencies are in hertz."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from .. import modclass_python as native
from ..common.arrays import Samples, peak_offset

FRAME_SECONDS = 0.04
LOWEST_PITCH, HIGHEST_PITCH = 70, 400
VOICED = 0.15
"""The least correlation of a frame with itself one pitch period later."""
ENOUGH_FRAMES = 500
DISTANCES = np.arange(-100, 700, 2)
"""From an edge of the band, outwards, to where the carrier may lie."""
PRIOR = -np.square((DISTANCES - 250) / 300) / 2
"""The logarithm of how likely each is: a transmitter's filter begins at about 250 Hz."""
TILT_WEIGHT = 20

Values = NDArray[np.float64]


def pitches_of(spectra: Values, rate: float) -> tuple[Values, NDArray[np.complex128]]:
    """Of each voiced frame: its period in seconds, and its correlation with itself that much later, squared in size."""
    lags = np.fft.ifft(spectra)  # Magnitudes in place of powers keep one formant from hiding the other harmonics.
    lags /= lags[:, :1].real + 1e-30
    shortest, longest = int(rate / HIGHEST_PITCH) + 1, int(rate / LOWEST_PITCH)
    lag = shortest + np.abs(lags[:, shortest:longest]).argmax(1)
    before, peak, after = (lags[np.arange(len(lags)), lag + step] for step in (-1, 0, 1))
    is_voiced = np.abs(peak) > np.maximum(np.maximum(np.abs(before), np.abs(after)), VOICED)
    lag, before, peak, after = (each[is_voiced] for each in (lag, before, peak, after))
    between = peak_offset(np.abs(before), np.abs(peak), np.abs(after))
    return (lag + between) / rate, peak * np.abs(peak) * np.exp(0.5j * between * np.angle(after * before.conj()))


class CarrierSearch:
    """The harmonics of a voice lie at multiples of its pitch from the carrier. As the pitch changes, only the true
    carrier goes on fitting them. A voice also has most of its power near the carrier."""

    def __init__(self) -> None:
        self.periods, self.correlations = np.zeros(0), np.zeros(0, np.complex128)
        self.power = self.moment = self.carrier = 0.0
        self.sideband = "USB"

    def listen(self, iq: Samples, rate: float, center: float, width: float) -> None:
        """More of the voice, tuned to the centre of its band."""
        if len(self.periods) >= ENOUGH_FRAMES:
            return
        iq, ratio = native.select_band(iq, 0, 0.5 * width / rate, 0.6 * width / rate, 4 * width / rate)
        rate, size = rate * ratio, round(FRAME_SECONDS * rate * ratio)
        if 16 <= size <= len(iq):
            spectra = np.abs(np.fft.fft(sliding_window_view(iq, size)[:: size // 2] * np.hanning(size), 2 * size))
            density = np.square(spectra).sum(0)
            self.power += density.sum()
            self.moment += density @ (center + np.fft.fftfreq(2 * size, 1 / rate))
            periods, correlations = pitches_of(spectra, rate)
            self.periods = np.append(self.periods, periods)
            self.correlations = np.append(self.correlations, correlations * np.exp(2j * np.pi * center * periods))
        self.decide(center, width)

    def decide(self, center: float, width: float) -> None:
        sides = np.array([[-1], [1]])
        candidates = center + sides * (width / 2 + DISTANCES)
        evidence = PRIOR + sides * TILT_WEIGHT * ((self.moment / self.power - center) / width if self.power else 0)
        if len(self.periods):
            fits = np.exp(-2j * np.pi * candidates[..., None] * self.periods) @ self.correlations
            evidence += fits.real / np.abs(self.correlations).mean() / 2
        side, place = np.unravel_index(evidence.argmax(), evidence.shape)
        self.carrier, self.sideband = float(candidates[side, place]), ("USB", "LSB")[side]
