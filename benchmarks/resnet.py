"""The baseline network: O'Shea, Roy and Clancy's six-stack ResNet on raw IQ."""

import numpy as np
import torch
from torch import nn

CHANNELS = 32
FRAME = 1024
BATCH = 64


class Unit(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            nn.Conv1d(CHANNELS, CHANNELS, 3, padding=1), nn.ReLU(), nn.Conv1d(CHANNELS, CHANNELS, 3, padding=1)
        )

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return torch.relu(x + self.body(x))


def resnet(labels: int = 25) -> nn.Module:
    """Its weights are random, which costs the same as trained ones."""
    stacks = [
        nn.Sequential(nn.Conv1d(CHANNELS if stack else 2, CHANNELS, 1), Unit(), Unit(), nn.MaxPool1d(2))
        for stack in range(6)
    ]
    head = [
        nn.Flatten(),
        nn.Linear(CHANNELS * FRAME // 64, 128),
        nn.SELU(),
        nn.Linear(128, 128),
        nn.SELU(),
        nn.Linear(128, labels),
    ]
    return nn.Sequential(*stacks, *head).eval()


def as_batches(iq: np.ndarray) -> tuple[torch.Tensor, ...]:
    frames = torch.view_as_real(torch.from_numpy(iq.reshape(-1, FRAME))).transpose(1, 2).contiguous()
    return frames.split(BATCH)
