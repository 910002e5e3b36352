import torch
from torch import Tensor, nn

from .layers import check_rails, convolution, dense


def aligned(x: Tensor) -> Tensor:
    """[n, 2, steps] -> [n, 5, steps]: the rails turned square to the constellation, the envelope and the phase step."""
    z = torch.complex(x[:, 0].float(), x[:, 1].float())
    smooth = z + z.roll(1, 1) + z.roll(-1, 1)
    squared = smooth * smooth
    z = z * torch.exp(-0.25j * (squared * squared).sum(1, keepdim=True).angle())
    step = z * z.roll(2, 1).conj()
    return torch.stack([z.real, z.imag, z.abs(), step.real, step.imag], 1)


class AlignedCNN(nn.Module):
    """Ours, for short frames: it estimates the carrier's phase first, so that a small CNN need not learn every one."""

    def __init__(self, shape: tuple[int, ...], labels: int, width: int = 64) -> None:
        super().__init__()
        check_rails(shape)
        self.local = convolution(5, width, 7, stride=2) + convolution(width, width, 1)
        self.stages = nn.ModuleList(convolution(width, width, 3, stride) for stride in (2, 1, 2, 1))
        # Each stage is told what the one before found in the whole frame, such as its levels and its noise.
        self.context = nn.ModuleList(nn.Linear(2 * width, width) for _ in self.stages)
        self.dense = dense(2 * width, labels)

    def forward(self, x: Tensor) -> Tensor:
        x = self.local(aligned(x))
        for context, stage in zip(self.context, self.stages, strict=True):
            x = stage(x + context(summary(x))[..., None])
        return self.dense(summary(x))


def summary(x: Tensor) -> Tensor:
    return torch.cat([x.mean(2), x.max(2).values], 1)
