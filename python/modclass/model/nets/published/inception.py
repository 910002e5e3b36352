import torch
from torch import Tensor, nn

from ..layers import MeanOverTime, convolution, dense


class Scales(nn.Module):
    """Kernels of several lengths side by side, each behind a bottleneck. It halves the length."""

    def __init__(self, inputs: int, width: int, kernels: tuple[int, ...]) -> None:
        super().__init__()
        self.branches = nn.ModuleList(
            convolution(inputs, width, 1) + convolution(width, width, kernel | 1, stride=2) for kernel in kernels
        )

    def forward(self, x: Tensor) -> Tensor:
        return torch.cat([branch(x) for branch in self.branches], 1)


class Inception(nn.Sequential):
    """Modules that each read several time scales at once."""

    def __init__(
        self,
        shape: tuple[int, ...],
        labels: int,
        widths: tuple[int, ...] = (8, 16, 24, 32),
        kernels: tuple[int, ...] = (1, 3, 9),
    ) -> None:
        rails, _ = shape
        super().__init__(convolution(rails, 24, 9, stride=2))
        channels = 24
        for width in widths:
            self.append(Scales(channels, width, kernels))
            channels = width * len(kernels)
        self.extend([MeanOverTime(), dense(channels, labels)])
