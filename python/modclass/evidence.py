"""What the looks at one signal have shown, in a form that adds up."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from . import modclass_python as native
from .arrays import Reals
from .labels import CARRIER, NOISE
from .looks import take_looks
from .measurements import Measured
from .model import Model
from .model.model import softmax

MOST_MEASURED = 16
IDLE_WEIGHT = 0.05
"""A look that shows only a carrier or noise has caught a pause, which says little of what the signal is."""


@dataclass(frozen=True)
class Evidence:
    """Logits are averaged and not summed: looks at one signal share its faults, and so their mistakes."""

    weighted_logits: Reals
    weight: float
    measured: tuple[Measured, ...] = ()

    def __add__(self, later: "Evidence") -> "Evidence":
        measured = (*self.measured, *later.measured)[-MOST_MEASURED:]
        return Evidence(self.weighted_logits + later.weighted_logits, self.weight + later.weight, measured)

    @property
    def probabilities(self) -> Reals:
        return softmax(self.weighted_logits / np.float32(self.weight))


def examine(model: Model, sightings: Sequence[native.Sighting]) -> list[Evidence | None]:
    """The evidence in each sighting's samples, if it has any, from one pass of the network."""
    looked = {
        index: (
            looks := take_looks(seen.iq, model.card.input.look_size),
            *model.prepare(looks, seen.iq_band),
        )
        for index, seen in enumerate(sightings)
        if len(seen.iq) >= native.SHORTEST_FRAME
    }
    evidence: list[Evidence | None] = [None] * len(sightings)
    if not looked:
        return evidence
    logits = model.fused(np.concatenate([inputs for _, inputs, _ in looked.values()]))
    idle = softmax(logits)[:, [label in (CARRIER, NOISE) for label in model.labels]].sum(1)
    heed = 1 - (1 - IDLE_WEIGHT) * idle
    first = 0
    for index, (looks, _, parameters) in looked.items():
        seen, rows = sightings[index], slice(first, first + len(looks))
        first = rows.stop
        levels = [math.sqrt(np.vdot(look, look).real) for look in looks]
        levels = [level if 0 < level < math.inf else 1e-20 for level in levels]
        weights = heed[rows] * np.array(levels, np.float32) * np.float32(looks.size / sum(levels))
        measured = tuple(Measured(found, looks.shape[1], seen.decimation, seen.tuning) for found in parameters)
        evidence[index] = Evidence(weights @ logits[rows], float(weights.sum()), measured)
    return evidence
