import torch
from torch import Tensor, nn


class Standardise(nn.Module):
    """Brings each input to zero mean and unit spread. Training calls `fit` once, before its first step."""

    mean: Tensor
    spread: Tensor

    def __init__(self, *shape: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(shape))
        self.register_buffer("spread", torch.ones(shape))

    def fit(self, inputs: Tensor) -> None:
        self.mean.copy_(inputs.mean(0))
        self.spread.copy_(inputs.std(0) + 0.01)

    def forward(self, x: Tensor) -> Tensor:
        return ((x - self.mean) / self.spread).clamp(-6, 6)
