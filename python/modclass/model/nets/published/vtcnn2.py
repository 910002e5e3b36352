from torch import Tensor, nn


class VTCNN2(nn.Module):
    """O'Shea, Corgan and Clancy's CNN of 2016: a 1×3 and a 2×3 convolution, then a dense layer."""

    def __init__(
        self,
        shape: tuple[int, ...],
        labels: int,
        filters: tuple[int, int] = (256, 80),
        hidden: int = 256,
        dropout: float = 0.5,
    ) -> None:
        super().__init__()
        (rails, steps), (first, second) = shape, filters
        self.each_rail = nn.Sequential(nn.Conv1d(1, first, 3, padding=2), nn.ReLU(), nn.Dropout(dropout))
        self.all_rails = nn.Sequential(nn.Conv1d(rails * first, second, 3, padding=2), nn.ReLU(), nn.Dropout(dropout))
        self.dense = nn.Sequential(
            nn.Linear(second * (steps + 4), hidden), nn.ReLU(), nn.Dropout(dropout), nn.Linear(hidden, labels)
        )

    def forward(self, x: Tensor) -> Tensor:
        maps = self.each_rail(x.flatten(0, 1)[:, None])
        return self.dense(self.all_rails(maps.view(len(x), -1, maps.shape[2])).flatten(1))
