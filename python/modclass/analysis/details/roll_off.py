"""The roll-off of a root-raised-cosine pulse, from the shape of the spectrum."""

import numpy as np

from ...common.arrays import power_of
from ...signals import Details
from ...systems.reception import Reception

ROLL_OFFS = np.arange(5, 101, 5) / 100
BINS = 128
MOST_SAMPLES = 1 << 14
FEWEST_SYMBOLS = 1500
WORST_FIT = 0.1
"""The error that is left, over the height of the spectrum. Beyond it, the pulse has another shape."""


def roll_off_details(reception: Reception, symbol_rate_hz: float) -> Details:
    iq, band, rate = reception.iq[:MOST_SAMPLES], reception.band, symbol_rate_hz / reception.rate
    if len(iq) * rate < FEWEST_SYMBOLS or not 8 / BINS < rate < 0.8:
        return {}
    frames = iq[: len(iq) // BINS * BINS].reshape(-1, BINS) * np.hanning(BINS).astype(np.float32)
    density = power_of(np.fft.fft(frames)).mean(0)
    offsets = np.abs((np.fft.fftfreq(BINS, 1.0) - reception.center + 0.5) % 1 - 0.5)
    is_passed = offsets < max(0.58 * band.width, 0.55 * rate)
    density, offsets = density[is_passed], offsets[is_passed] / rate
    shapes = 0.5 - 0.5 * np.sin(np.pi * ((offsets - 0.5) / ROLL_OFFS[:, None]).clip(-0.5, 0.5))
    noise = 0.9 * rate / band.width / max(band.snr, 1)
    # An estimate of a density errs in proportion to it, which the square root evens out.
    shapes, heights = np.sqrt(shapes + noise), np.sqrt(density)
    fits = np.square(shapes @ heights) / np.square(shapes).sum(1) / (heights @ heights + 1e-30)
    return {"roll_off": float(ROLL_OFFS[fits.argmax()])} if 1 - fits.max() < WORST_FIT**2 else {}
