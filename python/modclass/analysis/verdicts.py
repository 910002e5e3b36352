"""From class probabilities to a name."""

from typing import NamedTuple

from ..common.arrays import Reals
from ..labels import FAMILY_OF, UNKNOWN
from ..model import Card

SURE = 0.9
SURE_FAMILY = 0.8


class Verdict(NamedTuple):
    label: str
    family: str | None
    confidence: float
    """Of the likeliest label, also where the verdict is `UNKNOWN`."""
    likeliest: str
    probabilities: Reals
    labels: tuple[str, ...]

    @property
    def is_sure(self) -> bool:
        return self.confidence >= SURE

    def share_of(self, *families: str) -> float:
        """The probability that it is in one of these."""
        return float(self.probabilities[[FAMILY_OF.get(label) in families for label in self.labels]].sum())


def decide(probabilities: Reals, card: Card) -> Verdict:
    best = int(probabilities.argmax())
    likeliest, confidence = card.labels[best], float(probabilities[best])
    verdict = Verdict(likeliest, FAMILY_OF.get(likeliest), confidence, likeliest, probabilities, card.labels)
    if confidence >= card.calibration.unknown_below:
        return verdict
    is_sure = verdict.family is not None and verdict.share_of(verdict.family) >= SURE_FAMILY
    return verdict._replace(label=UNKNOWN, family=verdict.family if is_sure else None)
