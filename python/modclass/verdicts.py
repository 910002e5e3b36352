"""From class probabilities to a name."""

from collections import defaultdict
from dataclasses import dataclass

from .arrays import Reals
from .labels import FAMILY_OF, UNKNOWN
from .model import Card

SURE = 0.9
SURE_FAMILY = 0.8


@dataclass(frozen=True)
class Verdict:
    label: str
    family: str | None
    confidence: float
    """Of the likeliest label, also where the verdict is `UNKNOWN`."""
    likeliest: str
    probabilities: Reals

    @property
    def is_sure(self) -> bool:
        return self.confidence >= SURE


def decide(probabilities: Reals, card: Card) -> Verdict:
    best = int(probabilities.argmax())
    likeliest, confidence = card.labels[best], float(probabilities[best])
    if confidence >= card.calibration.unknown_below:
        return Verdict(likeliest, FAMILY_OF.get(likeliest), confidence, likeliest, probabilities)
    by_family: dict[str | None, float] = defaultdict(float)
    for label, probability in zip(card.labels, probabilities.tolist(), strict=True):
        by_family[FAMILY_OF.get(label)] += probability
    family = max(by_family, key=by_family.__getitem__)
    return Verdict(UNKNOWN, family if by_family[family] >= SURE_FAMILY else None, confidence, likeliest, probabilities)
