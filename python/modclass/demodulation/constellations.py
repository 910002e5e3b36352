"""The points of PSK and QAM at unit power, each at the index that its bits spell."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..common.arrays import Indices, Reals, Samples

RADII = np.arange(128) / 50
DECIDED_AT_ONCE = 4096


class Constellation(NamedTuple):
    points: Samples
    symmetry: int
    """How many turns leave it as it was."""
    harmonic: int
    """The multiple of the angle in which the carrier shows best."""

    @property
    def spacing(self) -> float:
        """The distance from the first point to the nearest other."""
        return float(np.abs(self.points[1:] - self.points[0]).min())

    def nearest(self, soft: Samples) -> Indices:
        rails = np.stack([self.points.real, self.points.imag])
        halves = np.square(rails).sum(0) / 2
        pairs = np.ascontiguousarray(soft, np.complex64).view(np.float32).reshape(-1, 2)
        parts = np.split(pairs, range(DECIDED_AT_ONCE, len(pairs), DECIDED_AT_ONCE))
        return np.concatenate([(part @ rails - halves).argmax(1) for part in parts])

    def decided(self, soft: Samples) -> Samples:
        return self.points[self.nearest(soft)]


def gray(index: NDArray[Any]) -> Indices:
    return (index ^ (index >> 1)).astype(np.int64)


def gray_coded(places: NDArray[Any]) -> NDArray[Any]:
    """Ordered so that neighbours' indices differ in one bit."""
    return places[np.argsort(gray(np.arange(len(places))))]


def ring(points: int, radius: float = 1, turn: float = 0.5) -> NDArray[np.complex128]:
    return radius * np.exp(2j * np.pi * (np.arange(points) + turn) / points)


def grid(levels: NDArray[Any]) -> NDArray[np.complex128]:
    return (levels[:, None] + 1j * levels).ravel()


def square(side: int) -> NDArray[np.complex128]:
    return grid(gray_coded(np.arange(1 - side, side, 2)))


def shaped(points: ArrayLike, symmetry: int = 4, harmonic: int | None = None) -> Constellation:
    exact = np.asarray(points)
    return Constellation(
        (exact / np.sqrt(np.mean(np.abs(exact) ** 2))).astype(np.complex64), symmetry, harmonic or symmetry
    )


SIX_BY_SIX = grid(np.arange(-5, 6, 2))
CONSTELLATIONS = {
    "BPSK": shaped([-1, 1], 2),
    "4PAM": shaped(gray_coded(np.arange(-3, 4, 2)), 2),
    **dict.fromkeys(("QPSK", "OQPSK", "PI4QPSK"), shaped(square(2))),
    "8PSK": shaped(gray_coded(ring(8, turn=0)), 8),
    "16QAM": shaped(square(4)),
    "32QAM": shaped(SIX_BY_SIX[np.abs(SIX_BY_SIX) < 7]),
    "64QAM": shaped(square(8)),
    "256QAM": shaped(square(16)),
    # The rings' ratios are from the middle of the range that DVB-S2 uses.
    "16APSK": shaped(np.concatenate([ring(12, 2.75), ring(4)]), harmonic=12),
    "32APSK": shaped(np.concatenate([ring(16, 4.7, 0), ring(12, 2.65), ring(4)]), harmonic=12),
}


@cache
def carrier_weights(modulation: str, snr_db: int) -> Reals:
    """At each of `RADII`, the mean cosine of the harmonic of a noisy symbol's angle.

    Weighted by this, the harmonic gives the clearest line that any function of the radius can, and at phase 0.
    """
    points, _, harmonic = CONSTELLATIONS[modulation]
    noise, radii = 10 ** (-snr_db / 10), np.abs(points)
    distances = np.square(RADII[:, None] - radii) / noise
    chances = np.exp(distances.min(1, keepdims=True) - distances)
    coherence = np.exp(-(harmonic**2) * noise / (4 * RADII[:, None] * radii + 1e-6))
    return ((chances * coherence) @ np.cos(harmonic * np.angle(points)) / chances.sum(1)).astype(np.float32)
