"""The smoothed pseudo Wigner-Ville distribution."""

import numpy as np
from numpy import fft
from numpy.lib.stride_tricks import sliding_window_view

from ...common.arrays import Reals, Samples

FLOOR = 1e-12


def wigner_ville(iq: Samples, size: int, hop: int) -> Reals:
    """[rows, size] in dB, on the grid and the scale of `stft(size, hop)`.

    Lags span `size` samples, and time is smoothed over a quarter of that, each by a Hann window.
    """
    from scipy.signal import resample

    lags, span = size // 2, max(size // 4, 1) | 1
    doubled = np.pad(resample(iq, 2 * len(iq)).astype(np.complex64), size)  # An odd lag needs half samples.
    around = sliding_window_view(doubled, 2 * lags + 1)[size - lags :: 2][: len(iq)]
    products = around[:, lags:] * around[:, lags::-1].conj()
    smoothing = np.hanning(span + 2)[1:-1].astype(np.float32)
    rows = sliding_window_view(products, span, 0)[lags - span // 2 :: hop][: (len(iq) - size) // hop + 1]
    taper = np.hanning(2 * lags + 1)
    correlation = (rows * smoothing).sum(2) * (taper[lags:] / taper.sum() / smoothing.sum())
    return (10 * np.log10(np.abs(fft.fftshift(fft.hfft(correlation, size), 1)) + FLOOR)).astype(np.float32)
