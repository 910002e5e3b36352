import torch
from torch import Tensor, nn

from ..layers import LastState, convolution, dense
from .stem import CHANNELS, stem


class CLDNN(nn.Module):
    """The challenge's CLDNN: a temporal stem, two convolutions joined to their input, an LSTM and two dense layers."""

    def __init__(
        self,
        shape: tuple[int, ...],
        labels: int,
        width: int = 128,
        memory: int = 48,
        kernel: int = 128,
        pool: int = 8,
        dropout: float = 0.1,
    ) -> None:
        super().__init__()
        rails, _ = shape
        self.stem = stem(rails, kernel, pool)
        self.blocks = convolution(CHANNELS, width, 3) + convolution(width, width, 5)
        self.head = nn.Sequential(
            LastState(CHANNELS + width, memory, is_first=False), dense(memory, labels, layers=2, dropout=dropout)
        )

    def forward(self, x: Tensor) -> Tensor:
        x = self.stem(x)
        return self.head(torch.cat([x, self.blocks(x)], 1))
