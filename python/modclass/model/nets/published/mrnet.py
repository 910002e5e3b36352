import torch
from torch import Tensor, nn

from ..layers import MeanOverTime, check_rails, convolution, dense


class ComplexConvolution(nn.Module):
    """A real and an imaginary branch, fused as (a + jb)(x + jy). The first half of the channels is real."""

    def __init__(self, inputs: int, outputs: int, kernel: int, stride: int) -> None:
        super().__init__()
        self.real = nn.Conv1d(inputs, outputs, kernel, stride, kernel // 2, bias=False)
        self.imaginary = nn.Conv1d(inputs, outputs, kernel, stride, kernel // 2, bias=False)

    def forward(self, z: Tensor) -> Tensor:
        x, y = z.chunk(2, 1)
        return torch.cat([self.real(x) - self.imaginary(y), self.real(y) + self.imaginary(x)], 1)


class MRNet(nn.Sequential):
    """Complex convolutions in parallel real and imaginary branches, in series with an ordinary CNN."""

    def __init__(self, shape: tuple[int, ...], labels: int, width: int = 16, depth: int = 3) -> None:
        super().__init__()
        check_rails(shape)
        for inputs, stride in (1, 2), (width, 2):
            self.extend([ComplexConvolution(inputs, width, 7, stride), nn.BatchNorm1d(2 * width), nn.ReLU()])
        self.extend(convolution(4 * width if stage else 2 * width, 4 * width, 5, stride=2) for stage in range(depth))
        self.extend([MeanOverTime(), dense(4 * width, labels)])
