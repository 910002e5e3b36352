import torch
from torch import Tensor, nn

from ..layers import LastState, MeanOverTime, convolution, dense


class CLP(nn.Module):
    """A CNN and an LSTM in parallel, with their features fused."""

    def __init__(self, shape: tuple[int, ...], labels: int, width: int = 64, memory: int = 64) -> None:
        super().__init__()
        channels, _ = shape
        self.spatial = nn.Sequential(
            convolution(channels, width // 2, 7),
            convolution(width // 2, width, 5, stride=2),
            convolution(width, width, 5, stride=2),
            MeanOverTime(),
        )
        self.temporal = LastState(channels, memory)
        self.dense = dense(width + memory, labels)

    def forward(self, x: Tensor) -> Tensor:
        return self.dense(torch.cat([self.spatial(x), self.temporal(x)], 1))
