import numpy as np
import torch

from ..layers import TemporalStem

FILTERS, MIXES = 8, 2
CHANNELS = FILTERS * MIXES
CUTOFFS = np.geomspace(0.06, 0.4, FILTERS)
NORM = 4
"""Batch norm undoes it. Taps this large are not scrambled by the optimiser's first steps."""


def stem(rails: int, kernel: int, pool: int) -> TemporalStem:
    """The challenge's first layers. Their filters begin as low-pass ones, since random taps would smear each symbol
    over its neighbours, and leave nothing of a constellation to learn from."""
    layers = TemporalStem(rails, FILTERS, MIXES, kernel, pool)
    turns = 2 * CUTOFFS[:, None] * (np.arange(kernel) - kernel // 2)
    taps = np.sinc(turns) * np.exp(-0.5 * (turns / 2) ** 2)
    taps *= NORM / np.linalg.norm(taps, axis=1, keepdims=True)
    with torch.no_grad():
        layers.temporal.copy_(torch.from_numpy(taps)[:, None, None])
    return layers
