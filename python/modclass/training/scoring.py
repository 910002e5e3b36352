"""How well a model names labelled frames."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Indices, Reals
from ..errors import ModelError
from ..model import Model
from ..synth.frames import Frames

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

    @property
    def right(self) -> NDArray[np.bool_]:
        return self.probabilities.argmax(1) == self.truth

    def calibration_error(self) -> float:
        """The mean gap between confidence and accuracy, over ten bins of confidence."""
        confidence = self.probabilities.max(1)
        gaps = np.bincount(np.minimum(10 * confidence, 9).astype(int), confidence - self.right)
        return float(np.abs(gaps).sum() / len(confidence))

    def by_snr(self) -> dict[float, float]:
        known = np.isfinite(self.snr)
        levels = self.snr[known]
        if len(np.unique(levels)) > MOST_LEVELS:
            levels = np.round(levels / LEVEL_STEP_DB) * LEVEL_STEP_DB + 0
        return {float(level): float(self.right[known][levels == level].mean()) for level in np.unique(levels)}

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
            "by_snr": self.by_snr(),
            "by_class": self.by_class(),
            "labels": self.labels,
            "confusion": self.confusion().tolist(),
        }


def score(model: Model, frames: Frames) -> Scores:
    known = np.isin(frames.label, model.labels)
    if not known.any():
        raise ModelError(f"the model has none of the frames' labels: {', '.join(np.unique(frames.label)):.200}")
    truth = np.array([model.labels.index(label) for label in frames.label[known]])
    return Scores(model.labels, truth, model.predict(frames.iq[known]), frames.snr[known], int((~known).sum()))
