from torch import nn

from ..layers import MeanOverTime, convolution, dense


class SmallKernelCNN(nn.Sequential):
    """Stacked convolutions of three taps, two to a stage, in place of a few wide layers."""

    def __init__(self, shape: tuple[int, ...], labels: int, widths: tuple[int, ...] = (32, 48, 64, 96)) -> None:
        super().__init__()
        channels, _ = shape
        for width in widths:
            self.extend([convolution(channels, width), convolution(width, width, stride=2)])
            channels = width
        self.extend([MeanOverTime(), dense(channels, labels)])
