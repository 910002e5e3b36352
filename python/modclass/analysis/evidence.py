"""What the snapshots of one signal have shown, in a form that adds up."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .. import modclass_python as native
from ..common.arrays import Reals, Samples
from ..labels import CARRIER, NOISE
from ..model import Model
from ..model.model import softmax
from .measurements import Measured, Specimen
from .snapshots import take_snapshots

MOST_SPECIMENS = 16
IDLE = (CARRIER, NOISE)
IDLE_WEIGHT = 0.05
"""A snapshot that shows only a carrier or noise has caught a pause, which says little of what the signal is."""


class Evidence(NamedTuple):
    """Logits are averaged and not summed: snapshots of one signal share its faults, and so their mistakes."""

    logits: Reals
    probabilities: Reals
    weight: float
    """In samples."""
    specimens: tuple[Specimen, ...] = ()

    @classmethod
    def none(cls, labels: int) -> "Evidence":
        return cls(np.zeros(labels, np.float32), np.full(labels, 1 / labels, np.float32), 0)

    def joined(self, later: "Evidence") -> "Evidence":
        specimens = (*self.specimens, *later.specimens)[-MOST_SPECIMENS:]
        if not self.weight:
            return Evidence(later.logits, later.probabilities, later.weight, specimens)
        weight = self.weight + later.weight
        logits = self.logits + (later.logits - self.logits) * (later.weight / weight)
        return Evidence(logits, softmax(logits), weight, specimens)

    @property
    def measured(self) -> Sequence[Measured]:
        """The snapshots of the latest excerpt."""
        return self.specimens[-1].snapshots


class Excerpt(NamedTuple):
    """Samples of one signal, and how they were taken from the input."""

    iq: Samples
    band: native.Band | None = None
    """Where the signal lies in them. It is measured unless it is given."""
    decimation: float = 1
    shift: float = 0.0
    may_pause: bool = True
    """A backdrop that is mostly noise is noise, whatever bursts come and go on it."""

    @classmethod
    def of(cls, seen: native.Detection) -> "Excerpt":
        return cls(seen.iq, seen.iq_band, seen.decimation, seen.shift, not seen.backdrop)


def averaged(snapshots: Samples, logits: Reals, shares: Reals) -> tuple[Reals, float]:
    """Their logits and their weight. Each counts by its amplitude, its samples and its share."""
    levels = [math.sqrt(np.vdot(snapshot, snapshot).real) for snapshot in snapshots]
    levels = [level if 0 < level < math.inf else 1e-20 for level in levels]
    weights = shares * np.array(levels, np.float32) * np.float32(snapshots.size / sum(levels))
    return weights @ logits / weights.sum(), float(weights.sum())


def examine(model: Model, excerpts: Sequence[Excerpt]) -> list[Evidence | None]:
    """The evidence in each excerpt that is long enough to hold any, from one pass of the network."""
    prepared = {
        index: (snapshots := take_snapshots(iq, model.card.input.snapshot_size), *model.prepare(snapshots, band))
        for index, (iq, band, *_) in enumerate(excerpts)
        if len(iq) >= native.SHORTEST_FRAME
    }
    evidence: list[Evidence | None] = [None] * len(excerpts)
    if not prepared:
        return evidence
    logits = model.fused(np.concatenate([inputs for _, inputs, _ in prepared.values()]))
    probabilities = softmax(logits)
    shares = probabilities @ np.array([IDLE_WEIGHT if label in IDLE else 1 for label in model.labels], np.float32)
    first = 0
    for index, (snapshots, _, parameters) in prepared.items():
        (iq, _, decimation, shift, may_pause), rows = excerpts[index], slice(first, first + len(snapshots))
        specimen = Specimen([Measured(found, snapshots.shape[1], decimation, shift, iq) for found in parameters])
        if not may_pause:
            shares[rows] = 1
        if len(snapshots) == 1:
            evidence[index] = Evidence(logits[first], probabilities[first], float(shares[first]) * len(iq), (specimen,))
        else:
            mean, weight = averaged(snapshots, logits[rows], shares[rows])
            evidence[index] = Evidence(mean, softmax(mean), weight, (specimen,))
        first = rows.stop
    return evidence
