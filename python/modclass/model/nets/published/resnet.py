from torch import Tensor, nn

from ..layers import MeanOverTime, convolution, dense
from .stem import CHANNELS, stem


class ResidualUnit(nn.Module):
    def __init__(self, inputs: int, outputs: int, stride: int = 1) -> None:
        super().__init__()
        self.body = convolution(inputs, outputs, stride=stride) + convolution(outputs, outputs)[:-1]
        self.shortcut = (
            nn.Identity() if (inputs, stride) == (outputs, 1) else convolution(inputs, outputs, 1, stride)[:-1]
        )
        self.activation = nn.ReLU()

    def forward(self, x: Tensor) -> Tensor:
        return self.activation(self.body(x) + self.shortcut(x))


class ResNet(nn.Sequential):
    """The challenge's ResNet: a temporal stem, four residual blocks, global pooling and two dense layers."""

    def __init__(
        self,
        shape: tuple[int, ...],
        labels: int,
        widths: tuple[int, ...] = (32, 40, 64, 112),
        kernel: int = 128,
        pool: int = 4,
    ) -> None:
        rails, _ = shape
        super().__init__(stem(rails, kernel, pool))
        channels = CHANNELS
        for width in widths:
            self.extend([ResidualUnit(channels, width, stride=2), ResidualUnit(width, width)])
            channels = width
        self.extend([MeanOverTime(), dense(channels, labels, layers=2)])
