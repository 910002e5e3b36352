"""From class probabilities to a name."""

from typing import NamedTuple

from ..common.arrays import Reals
from ..labels import UNKNOWN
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
    card: Card

    @property
    def is_sure(self) -> bool:
        return self.confidence >= SURE

    @property
    def modulation(self) -> str | None:
        """What it is measured and demodulated as."""
        return self.card.modulation_of(self.likeliest) if self.family else None

    def share_of(self, family: str) -> float:
        """The probability that it is in that family."""
        return float(self.probabilities[[self.card.family_of(label) == family for label in self.card.labels]].sum())


def decide(probabilities: Reals, card: Card) -> Verdict:
    best = int(probabilities.argmax())
    likeliest, confidence = card.labels[best], float(probabilities[best])
    verdict = Verdict(likeliest, card.family_of(likeliest), confidence, likeliest, probabilities, card)
    if confidence >= card.calibration.unknown_below:
        return verdict
    is_sure = verdict.family is not None and verdict.share_of(verdict.family) >= SURE_FAMILY
    return verdict._replace(label=UNKNOWN, family=verdict.family if is_sure else None)


def given(verdict: Verdict, modulations: frozenset[str]) -> Verdict:
    """The verdict once it is known to be one of these."""
    card = verdict.card
    shares = verdict.probabilities * [card.modulation_of(label) in modulations for label in card.labels]
    return decide((shares / shares.sum()).astype(verdict.probabilities.dtype), card) if shares.any() else verdict


def vetted(verdict: Verdict, symbol_rate_hz: float | None, bandwidth_hz: float | None) -> Verdict:
    """A network sees no scale. So a taught class that a signal's measurements do not fit yields to its modulation."""
    card, probabilities = verdict.card, verdict.probabilities.copy()
    for label, taught in card.taught.items():
        if not taught.fits(symbol_rate_hz, bandwidth_hz):
            index = card.labels.index(label)
            probabilities[card.labels.index(taught.modulation)] += probabilities[index]
            probabilities[index] = 0
    return decide(probabilities, card)
