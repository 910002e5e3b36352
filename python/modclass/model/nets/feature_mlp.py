from torch import Tensor, nn

from .standardise import Standardise


class FeatureMLP(nn.Module):
    """The default network: a residual perceptron over measured features."""

    def __init__(
        self, shape: tuple[int, ...], labels: int, width: int = 512, depth: int = 3, dropout: float = 0.1
    ) -> None:
        super().__init__()
        (features,) = shape
        self.stem = nn.Sequential(Standardise(features), nn.Dropout(dropout), nn.Linear(features, width), nn.GELU())
        self.blocks = nn.ModuleList(
            nn.Sequential(nn.LayerNorm(width), nn.Linear(width, width), nn.GELU()) for _ in range(depth - 1)
        )
        self.head = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, labels))

    def forward(self, x: Tensor) -> Tensor:
        x = self.stem(x)
        for block in self.blocks:
            x = x + block(x)
        logits: Tensor = self.head(x)
        return logits
