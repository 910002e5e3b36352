from torch import nn

from ..layers import LastState


class LSTM(nn.Sequential):
    """Two LSTM layers, as published for amplitude and phase: 128 wide, or 64 for half-length frames."""

    def __init__(self, shape: tuple[int, ...], labels: int, width: int = 128, dropout: float = 0.5) -> None:
        channels, _ = shape
        super().__init__(LastState(channels, width, 2, dropout), nn.Dropout(dropout), nn.Linear(width, labels))
