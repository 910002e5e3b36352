"""The classical features: cumulants, and statistics of amplitude, phase, frequency and spectrum."""

from typing import Any

import numpy as np
from numpy import fft
from numpy.typing import NDArray

from ...common.arrays import Reals, Samples

Array = NDArray[Any]
TINY = 1e-9
STATISTICS = ("spread", "folded spread", "skew", "kurtosis")
NAMES = (
    *("C20", "C40", "C41", "C42", "C60", "C61", "C62", "C63", "C80", "mean"),
    *(f"{what} {statistic}" for what in ("amplitude", "phase", "frequency") for statistic in STATISTICS),
    *("amplitude line", "frequency line", "carrier line", "square line", "fourth-power line", "eighth-power line"),
    *("flatness", "symmetry", "lag 1", "lag 4"),
)  # fmt: skip


def cumulants(x: Samples) -> list[Array]:
    """Their magnitudes, for frames of unit power and no mean."""
    square, power = x * x, (x * x.conj()).real
    fourth = square * square
    m20, m40, m41, m42 = (each.mean(1) for each in (square, fourth, square * power, power**2))
    m60, m61, m62, m63 = (each.mean(1) for each in (fourth * square, fourth * power, square * power**2, power**3))
    m21, m22, m43 = power.mean(1), m20.conj(), m41.conj()
    values = (
        m20,
        m40 - 3 * m20**2,
        m41 - 3 * m20 * m21,
        m42 - m20 * m22 - 2 * m21**2,
        m60 - 15 * m20 * m40 + 30 * m20**3,
        m61 - 5 * m21 * m40 - 10 * m20 * m41 + 30 * m20**2 * m21,
        m62 - 6 * m20 * m42 - 8 * m21 * m41 - m22 * m40 + 6 * m20**2 * m22 + 24 * m21**2 * m20,
        m63 - 9 * m21 * m42 + 12 * m21**3 - 3 * m20 * m43 - 3 * m22 * m41 + 18 * m20 * m21 * m22,
        (fourth * fourth).mean(1) - 35 * m40**2 - 28 * m60 * m20 + 420 * m40 * m20**2 - 630 * m20**4,
    )
    return [np.abs(value) for value in values]


def statistics(values: Array) -> list[Array]:
    centred = values - values.mean(1, keepdims=True)
    spread, square = centred.std(1) + TINY, centred * centred
    return [
        spread,
        np.abs(centred).std(1),
        (square * centred).mean(1) / spread**3,
        (square * square).mean(1) / spread**4,
    ]


def line(values: Array) -> Array:
    """The logarithm of the strongest bin over the mean."""
    power = np.abs(fft.fft(values)) ** 2
    return np.log1p(power.max(1) / (power.mean(1) + TINY))


def expert_features(frames: Samples) -> Reals:
    """[n, samples] at unit power -> [n, len(NAMES)]. Each frame is first tuned to the middle of its power."""
    turn = np.angle((frames[:, 1:] * frames[:, :-1].conj()).sum(1, keepdims=True))
    angles = turn * np.arange(frames.shape[1], dtype=np.float32)
    x = frames * (np.cos(angles) - 1j * np.sin(angles))
    amplitude, frequency = np.abs(x), np.angle(x[:, 1:] * x[:, :-1].conj())
    phase = np.angle(x * x.mean(1, keepdims=True).conj())
    power = np.abs(fft.fft(x)) ** 2 + TINY
    upper, lower = (half.sum(1) for half in np.array_split(power, 2, 1))
    square = x * x
    fourth = square * square
    columns = [
        *map(np.log1p, cumulants(x)),
        np.abs(x.mean(1)),
        *(each for values in (amplitude, phase, frequency) for each in statistics(values)),
        *(line(values - values.mean(1, keepdims=True)) for values in (amplitude, np.abs(frequency))),
        *map(line, (x, square, fourth, (fourth / (np.abs(fourth) + TINY)) ** 2)),
        np.log(power).mean(1) - np.log(power.mean(1)),
        np.abs(upper - lower) / (upper + lower),
        *(np.abs((x[:, lag:] * x[:, :-lag].conj()).mean(1)) for lag in (1, 4)),
    ]
    return np.nan_to_num(np.stack(columns, 1)).clip(-1e3, 1e3).astype(np.float32)
