from collections.abc import Sequence

import torch
from torch import Tensor, nn

from ..common.arrays import as_samples
from .card import Card
from .inputs.pieces import BATCH, pieces_of

LEAST_LOG_PROBABILITY = -12


class Ensemble(nn.Module):
    """Reads IQ, gives each member the input that it reads, and combines their opinions."""

    def __init__(self, cards: Sequence[Card], networks: Sequence[nn.Module], combiner: nn.Module) -> None:
        super().__init__()
        self.cards = cards
        self.members = nn.ModuleList(networks)
        self.combiner = combiner

    def opinions(self, rails: Tensor) -> Tensor:
        """[n, members, labels], as log probabilities."""
        frames, logits = as_samples(rails.cpu().numpy()), []
        for card, network in zip(self.cards, self.members, strict=True):
            inputs = torch.from_numpy(pieces_of(card.input, frames)[0]).to(rails.device)
            each = torch.cat([network(batch) for batch in inputs.flatten(0, 1).split(BATCH)])
            logits.append(each.unflatten(0, inputs.shape[:2]).mean(1) / card.calibration.temperature)
        return torch.stack(logits, 1).log_softmax(2).clamp(min=LEAST_LOG_PROBABILITY)

    def forward(self, rails: Tensor) -> Tensor:
        return self.combiner(self.opinions(rails))
