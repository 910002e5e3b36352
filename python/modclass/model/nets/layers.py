"""Parts that several networks share. Sequences are [n, channels, steps]."""

import torch
from torch import Tensor, nn
from torch.nn.functional import conv1d


def check_rails(shape: tuple[int, ...]) -> None:
    if len(shape) != 2 or shape[0] != 2:
        raise ValueError("it reads a real and an imaginary rail")


def convolution(inputs: int, outputs: int, kernel: int = 3, stride: int = 1) -> nn.Sequential:
    """With batch norm and ReLU."""
    return nn.Sequential(
        nn.Conv1d(inputs, outputs, kernel, stride, kernel // 2, bias=False), nn.BatchNorm1d(outputs), nn.ReLU()
    )


def dense(inputs: int, labels: int, hidden: int = 128, layers: int = 1, dropout: float = 0) -> nn.Sequential:
    """Hidden layers with batch norm and ReLU, then the logits."""
    stack = nn.Sequential()
    for size in [inputs, *[hidden] * layers][:layers]:
        stack.extend([nn.Linear(size, hidden, bias=False), nn.BatchNorm1d(hidden), nn.ReLU(), nn.Dropout(dropout)])
    return stack.append(nn.Linear(hidden, labels))


class MeanOverTime(nn.Module):
    def forward(self, x: Tensor) -> Tensor:
        return x.mean(2)


class LastState(nn.Module):
    """An LSTM's output at the end of a sequence.

    `is_first` standardises a few raw channels and gives them larger weights. With PyTorch's own, it would learn
    nothing from them for hundreds of steps.
    """

    def __init__(self, channels: int, width: int, layers: int = 1, dropout: float = 0, is_first: bool = True) -> None:
        super().__init__()
        self.standardise = nn.BatchNorm1d(channels, affine=False) if is_first else nn.Identity()
        self.lstm = nn.LSTM(channels, width, layers, dropout=dropout if layers > 1 else 0)
        for layer in range(layers):
            if is_first:
                nn.init.kaiming_normal_(self.lstm.get_parameter(f"weight_ih_l{layer}"))
            nn.init.ones_(self.lstm.get_parameter(f"bias_ih_l{layer}")[width : 2 * width])  # The forget gates.

    def forward(self, x: Tensor) -> Tensor:
        return self.lstm(self.standardise(x).permute(2, 0, 1))[0][-1]


class TemporalStem(nn.Module):
    """Long filters over each rail apart, depthwise mixes of the rails, and average pooling.

    Both are linear, so they run as the one convolution that they multiply out to.
    """

    def __init__(self, rails: int, filters: int, mixes: int, kernel: int, pool: int) -> None:
        super().__init__()
        self.temporal = nn.Parameter(torch.randn(filters, 1, 1, kernel) / kernel**0.5)
        self.depthwise = nn.Parameter(torch.randn(filters, mixes, rails, 1) / rails**0.5)
        self.pool = nn.Sequential(nn.BatchNorm1d(filters * mixes), nn.ReLU(), nn.AvgPool1d(pool, ceil_mode=True))

    def forward(self, x: Tensor) -> Tensor:
        weights = (self.temporal * self.depthwise).flatten(0, 1)
        return self.pool(conv1d(x, weights, padding=weights.shape[2] // 2)[..., : x.shape[2]])
