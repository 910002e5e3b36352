from torch import nn


class Mine(nn.Sequential):
    def __init__(self, shape, labels, width):
        super().__init__(
            nn.Conv1d(shape[0], width, 8), nn.ReLU(), nn.AdaptiveAvgPool1d(1), nn.Flatten(), nn.Linear(width, labels)
        )
