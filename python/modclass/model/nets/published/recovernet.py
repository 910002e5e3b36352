import torch
from torch import Tensor, nn

from ..layers import MeanOverTime, check_rails, convolution, dense
from .mrnet import MRNet

STRIDE = 4


class Restorer(nn.Module):
    """A convolutional autoencoder from received rails to transmitted ones. Training fits it first, then holds it."""

    def __init__(self, shape: tuple[int, ...], width: int) -> None:
        super().__init__()
        check_rails(shape)
        if shape[1] % STRIDE:
            raise ValueError(f"it reads two rails, of a length that {STRIDE} divides")
        self.encoder = nn.Sequential(
            nn.Conv1d(2, width, 33, STRIDE, 16),
            nn.LeakyReLU(0.2),
            nn.Conv1d(width, width, 5, padding=2),
            nn.LeakyReLU(0.2),
        )
        # Which filters to heed depends on the whole frame's spectrum and noise.
        self.gate = nn.Sequential(nn.Linear(width, width), nn.ReLU(), nn.Linear(width, width), nn.Sigmoid())
        self.decoder = nn.Sequential(
            nn.Conv1d(width, width, 5, padding=2),
            nn.LeakyReLU(0.2),
            nn.ConvTranspose1d(width, 2, 4 * STRIDE, STRIDE, 3 * STRIDE // 2),
        )

    def forward(self, x: Tensor) -> Tensor:
        code = self.encoder(x)
        return self.decoder(code * self.gate(torch.log(code.square().mean(2) + 1e-3))[..., None])


class RecoverNet(nn.Module):
    """An autoencoder that undoes noise and echoes. Alone, it names the modulation from its own code."""

    def __init__(self, shape: tuple[int, ...], labels: int, width: int = 32) -> None:
        super().__init__()
        self.restorer = Restorer(shape, width)
        self.head = nn.Sequential(convolution(width, 2 * width, 5, stride=2), MeanOverTime(), dense(2 * width, labels))

    def forward(self, x: Tensor) -> Tensor:
        return self.head(self.restorer.encoder(x))


class RecoveredMRNet(nn.Module):
    """`mrnet` on what `recovernet` restores."""

    def __init__(
        self, shape: tuple[int, ...], labels: int, width: int = 16, depth: int = 3, restorer_width: int = 32
    ) -> None:
        super().__init__()
        self.restorer = Restorer(shape, restorer_width)
        self.classifier = MRNet(shape, labels, width, depth)

    def forward(self, x: Tensor) -> Tensor:
        return self.classifier(self.restorer(x))
