"""How well a model names labelled frames."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..common.arrays import Indices, Reals
from ..common.progress import Report
from ..errors import ModelError
from ..labels import LABELS, OUR_NAMES
from ..model import Card, Model
from ..synth import Conditions
from ..synth.frames import Frames, synthesise
from ..synth.presets import PRESETS
from .feeds import batches

FRAMES_FOR_EACH_LABEL = 100
MOST_LEVELS = 30
LEVEL_STEP_DB = 4


@dataclass(frozen=True)
class Scores:
    labels: tuple[str, ...]
    truth: Indices
    probabilities: Reals
    snr: Reals
    skipped: int
    """Frames whose label the model does not have."""

    @cached_property
    def right(self) -> NDArray[np.bool_]:
        return self.probabilities.argmax(1) == self.truth

    def calibration_error(self) -> float:
        """The mean gap between confidence and accuracy, over ten bins of confidence."""
        confidence = self.probabilities.max(1)
        gaps = np.bincount(np.minimum(10 * confidence, 9).astype(int), confidence - self.right)
        return float(np.abs(gaps).sum() / len(confidence))

    def log_loss(self) -> float:
        return float(-np.log(self.probabilities[np.arange(len(self.truth)), self.truth].clip(1e-15)).mean(dtype=float))

    def challenge_score(self) -> float:
        """As in the Army's challenge of 2018. It compares only on the same data."""
        return 100 / (1 + self.log_loss())

    def by_snr(self, label: str | None = None) -> dict[float, float]:
        levels = self.snr
        if len(np.unique(levels[np.isfinite(levels)])) > MOST_LEVELS:
            levels = np.round(levels / LEVEL_STEP_DB) * LEVEL_STEP_DB + 0
        rows = np.isfinite(levels) & (label is None or self.truth == self.labels.index(label))
        right, levels = self.right[rows], levels[rows]
        return {float(level): float(right[levels == level].mean()) for level in np.unique(levels)}

    def by_class(self) -> dict[str, float]:
        return {self.labels[index]: float(self.right[self.truth == index].mean()) for index in np.unique(self.truth)}

    def confusion(self) -> Indices:
        """Counts, with a row for each true label and a column for each answer."""
        size = len(self.labels)
        return np.bincount(self.truth * size + self.probabilities.argmax(1), minlength=size * size).reshape(size, size)

    def figures(self) -> dict[str, Any]:
        return {
            "frames": len(self.truth),
            "skipped": self.skipped,
            "accuracy": float(self.right.mean()),
            "calibration_error": self.calibration_error(),
            "log_loss": self.log_loss(),
            "challenge_score": self.challenge_score(),
            "by_snr": self.by_snr(),
            "by_class": self.by_class(),
            "by_class_and_snr": {label: self.by_snr(label) for label in self.by_class()},
            "labels": self.labels,
            "confusion": self.confusion().tolist(),
        }


def fresh_frames(card: Card, seed: int) -> Frames:
    """From the preset that a model was trained on, or else from the whole generator. No shard has their seed."""
    rng, count = np.random.default_rng([seed, 0, 0, 1]), FRAMES_FOR_EACH_LABEL * len(card.labels)
    for name, preset in PRESETS.items():
        if isinstance(data := card.recipe.get("data"), dict) and data.get("preset") == name:
            return preset.make(rng, count)
    if not (labels := [label for label in card.labels if label in LABELS]):
        raise ModelError("the generator makes none of the model's labels; give frames to score it on")
    return synthesise(rng, labels, count, max(card.input.frame_size, 256), Conditions())


def score(model: Model, frames: Frames, report: Report = lambda *_: None) -> Scores:
    """RadioML's names stand for ours, where the model has only ours."""
    names, indices = np.unique(frames.label, return_inverse=True)
    index_of = {label: index for index, label in enumerate(model.labels)}
    truth = np.array([index_of.get(name, index_of.get(OUR_NAMES.get(name, name), -1)) for name in names])[indices]
    known = np.flatnonzero(truth >= 0)
    if not len(known):
        raise ModelError(f"the model has none of the frames' labels: {', '.join(names):.200}")
    probabilities = np.empty((len(known), len(model.labels)), np.float32)
    for rows in batches(len(known)):
        probabilities[rows] = model.predict(frames.iq[known[rows]])
        report("scoring", int(rows[-1]) + 1, len(known))
    return Scores(model.labels, truth[known], probabilities, frames.snr[known], len(frames) - len(known))
