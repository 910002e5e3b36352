"""Where the suppressed carrier of an SSB voice lies, and so which sideband it is. Frequencies are in hertz."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .. import modclass_python as native
from ..common.arrays import Samples

FRAME_SECONDS = 0.04
PITCHES = (70, 400)
LOWEST_TONE = 250
"""Of a voice, after a transmitter's filter."""
DISTANCES = np.arange(-100, 700, 2)
"""From an edge of the band, outwards, to where the carrier may lie."""
USUAL_SPREAD = 300
VOICED = 0.3
"""The least correlation of a frame with itself one pitch period later."""


class CarrierSearch:
    """The harmonics of a voice lie at multiples of its pitch from the carrier. As the pitch changes, only the true
    carrier goes on fitting them. A voice also has most of its power near the carrier."""

    def __init__(self) -> None:
        self.periods = np.zeros(0)
        self.correlations = np.zeros(0, np.complex128)
        self.moments = np.zeros(2)

    def listen(self, iq: Samples, rate: float, center: float, width: float) -> None:
        """The samples are tuned to `center`."""
        iq, ratio = native.select_band(iq, 0, 0.5 * width / rate, 0.6 * width / rate, 4 * width / rate)
        rate, size = rate * ratio, round(FRAME_SECONDS * rate * ratio)
        if len(iq) < size or size < 16:
            return
        spectra = np.abs(np.fft.fft(sliding_window_view(iq, size)[:: size // 2] * np.hanning(size), 2 * size))
        density = np.square(spectra).sum(0)
        self.moments += density.sum(), density @ (center + np.fft.fftfreq(2 * size, 1 / rate))
        # Magnitudes in place of powers keep one formant from hiding the other harmonics.
        lags = np.fft.ifft(spectra)
        shortest, longest = int(rate / PITCHES[1]) + 1, int(rate / PITCHES[0])
        frames, lag = np.arange(len(lags)), shortest + np.abs(lags[:, shortest:longest]).argmax(1)
        before, peak, after = (lags[frames, lag + step] for step in (-1, 0, 1))
        bend = 2 * np.abs(peak) - np.abs(before) - np.abs(after)
        is_voiced = (np.abs(peak) > np.maximum(np.abs(before), np.abs(after))) & (
            np.abs(peak) > VOICED * lags[:, 0].real / 2
        )
        between = (np.abs(after) - np.abs(before)) / (2 * bend + 1e-30) * is_voiced
        periods = (lag + between) / rate
        phases = np.angle(peak) + between * np.angle(after * before.conj()) / 2 + 2 * np.pi * center * periods
        weights = np.square(np.abs(peak) / (lags[:, 0].real + 1e-30))
        self.periods = np.append(self.periods, periods[is_voiced])
        self.correlations = np.append(self.correlations, (weights * np.exp(1j * phases))[is_voiced])

    def carrier(self, low: float, high: float) -> tuple[float, bool]:
        """The carrier of a band, and whether that is its upper sideband."""
        candidates = np.array([low - DISTANCES, high + DISTANCES])
        fits = (np.exp(-2j * np.pi * candidates[..., None] * self.periods) @ self.correlations).real
        evidence = fits / (np.abs(self.correlations).mean() if len(self.periods) else 1) / 2
        evidence -= np.square((DISTANCES - LOWEST_TONE) / USUAL_SPREAD) / 2
        tilt = (self.moments[1] / (self.moments[0] + 1e-30) - (low + high) / 2) / (high - low)
        evidence += np.array([[-1], [1]]) * tilt * 20
        side, place = np.unravel_index(evidence.argmax(), evidence.shape)
        return float(candidates[side, place]), bool(side == 0)
