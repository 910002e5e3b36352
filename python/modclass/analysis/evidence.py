"""What the snapshots of one signal have shown, in a form that adds up."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .. import modclass_python as native
from ..common.arrays import Reals, Samples
from ..labels import CARRIER, NOISE
from ..model import Model
from ..model.model import softmax
from .measurements import Measured
from .snapshots import take_snapshots

MOST_MEASURED = 16
IDLE_WEIGHT = 0.05
"""A snapshot that shows only a carrier or noise has caught a pause, which says little of what the signal is."""


@dataclass(frozen=True)
class Evidence:
    """Logits are averaged and not summed: snapshots of one signal share its faults, and so their mistakes."""

    weighted_logits: Reals
    weight: float
    measured: tuple[Measured, ...] = ()

    def __add__(self, later: "Evidence") -> "Evidence":
        measured = (*self.measured, *later.measured)[-MOST_MEASURED:]
        return Evidence(self.weighted_logits + later.weighted_logits, self.weight + later.weight, measured)

    @property
    def probabilities(self) -> Reals:
        return softmax(self.weighted_logits / np.float32(self.weight))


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


def weights_of(snapshots: Samples, idle: Reals) -> Reals:
    """Each counts by its amplitude and its samples. `idle` is the probability that it shows a pause."""
    levels = [math.sqrt(np.vdot(snapshot, snapshot).real) for snapshot in snapshots]
    levels = [level if 0 < level < math.inf else 1e-20 for level in levels]
    return (1 - (1 - IDLE_WEIGHT) * idle) * np.array(levels, np.float32) * np.float32(snapshots.size / sum(levels))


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
    idle = softmax(logits)[:, [label in (CARRIER, NOISE) for label in model.labels]].sum(1)
    first = 0
    for index, (snapshots, _, parameters) in prepared.items():
        excerpt, rows = excerpts[index], slice(first, first + len(snapshots))
        first = rows.stop
        weights = weights_of(snapshots, idle[rows] * excerpt.may_pause)
        measured = tuple(Measured(found, snapshots.shape[1], excerpt.decimation, excerpt.shift) for found in parameters)
        evidence[index] = Evidence(weights @ logits[rows], float(weights.sum()), measured)
    return evidence
