"""From soft symbols to bits, and what a blind receiver cannot know about them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..common.arrays import Indices, power_of
from ..labels import TONES
from .constellations import CONSTELLATIONS, gray

LEVELS = TONES | {"OOK": 2, "4PAM": 4}
UNMAPPED = ("32QAM", "16APSK", "32APSK")
"""These have no Gray mapping."""


def decide(soft: NDArray[Any], modulation: str) -> tuple[Indices, NDArray[Any]]:
    """The number that each symbol spells, and where it would lie without noise."""
    if modulation in LEVELS:
        top = LEVELS[modulation] - 1
        level = np.rint((soft + top) / 2).clip(0, top).astype(np.int64)
        return gray(level), 2 * level - top
    numbers = CONSTELLATIONS[modulation].nearest(soft)
    return numbers, CONSTELLATIONS[modulation].points[numbers]


def error_ratio(soft: NDArray[Any], modulation: str) -> float:
    """The power of the errors over that of the decisions."""
    _, ideal = decide(soft, modulation)
    return float((power_of(soft - ideal).sum() + 1e-9) / (power_of(ideal).sum() + 1e-9))


def bits_of(numbers: Indices, modulation: str) -> NDArray[np.uint8]:
    """[symbols, bits], the most significant first."""
    size = LEVELS.get(modulation) or len(CONSTELLATIONS[modulation].points)
    return (numbers[:, None] >> np.arange(size.bit_length() - 1)[::-1] & 1).astype(np.uint8)


def phase_steps(ideal: NDArray[Any]) -> Indices:
    """π/4-DQPSK as TETRA maps it: 00, 01, 11 and 10 are steps of 1, 3, -3 and -1 eighths of a turn."""
    steps = np.append(1j, ideal[1:] * ideal[:-1].conj() * 1j**0.5)
    return gray(np.rint(np.angle(steps) / (np.pi / 2) - 1).astype(np.int64) % 4)


def ambiguities_of(modulation: str) -> tuple[str, ...]:
    if modulation == "OOK":
        return ("polarity",)
    if modulation in LEVELS:
        return ("polarity",) + ("mapping: taken as Gray",) * (LEVELS[modulation] > 2)
    if modulation == "PI4QPSK":
        return ("spectral sense", "mapping: taken as differential and Gray")
    phase = f"phase: any multiple of {360 // CONSTELLATIONS[modulation].symmetry} degrees"
    if modulation == "BPSK":
        return (phase,)
    mapping = "mapping: the points are only numbered" if modulation in UNMAPPED else "mapping: taken as Gray"
    return (phase, "spectral sense", mapping) + ("which rail leads",) * (modulation == "OQPSK")
