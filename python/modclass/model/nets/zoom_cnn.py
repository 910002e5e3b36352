import torch
from torch import Tensor, nn

from .image_statistics import BY_BIN, BY_ROW, CELLS, Statistics, image_statistics


class Vary(nn.Module):
    """In training, each image is mirrored, reversed and rolled in time at random, and passes an uneven filter."""

    def forward(self, images: Tensor) -> Tensor:
        if not self.training:
            return images
        (count, rows, bins), device = images.shape, images.device
        mirror, reverse, roll, depth, cycles, phase = torch.rand(6, count, 1, 1, device=device)
        images = torch.where(mirror < 0.5, images.flip(2).roll(1, 2), images)  # DC stays where it is.
        order = torch.arange(rows, device=device)[:, None] * torch.where(reverse < 0.5, -1, 1) + (roll * rows).long()
        gains = 0.02 * depth * torch.sin(2 * torch.pi * (3 * cycles * torch.arange(bins, device=device) / bins + phase))
        return torch.where(images > 0, images + gains, 0).gather(1, (order % rows).expand(-1, -1, bins)).clamp(0, 1)


class Along(nn.Module):
    """A CNN along one axis, each stage of which halves it. It gives the mean and the peak of its last two stages."""

    def __init__(self, channels: int, widths: list[int]) -> None:
        super().__init__()
        self.scale = nn.BatchNorm1d(channels)
        self.stages = nn.ModuleList(
            nn.Sequential(nn.Conv1d(before, after, 4, 2, 1, bias=False), nn.BatchNorm1d(after), nn.ReLU())
            for before, after in zip([channels, *widths], widths, strict=False)
        )
        self.outputs = 2 * sum(widths[-2:])

    def forward(self, x: Tensor) -> Tensor:
        maps = [self.scale(x)]
        for stage in self.stages:
            maps.append(stage(maps[-1]))
        return torch.cat([pooled for each in maps[-2:] for pooled in (each.mean(2), each.amax(2))], 1)


def dense(before: int, after: int, dropout: float) -> nn.Module:
    return nn.Sequential(nn.Dropout(dropout), nn.Linear(before, after, bias=False), nn.BatchNorm1d(after), nn.ReLU())


class ZoomCNN(nn.Module):
    """The image chain's network. It zooms in on the strongest signal, measures it, and reads the measurements.

    One CNN runs along frequency and one along time, so a signal may lie anywhere, and be of any width and length.
    `dynamic_range_db` is that of the images, which have no colour map.
    """

    def __init__(
        self,
        shape: tuple[int, ...],
        labels: int,
        width: int = 32,
        hidden: int = 192,
        dropout: float = 0.1,
        dynamic_range_db: float = 80,
        vary: bool = False,
    ) -> None:
        super().__init__()
        colours, rows, bins = shape
        if colours != 1 or min(rows, bins) < CELLS or bins % 2:
            raise ValueError(f"it reads grey images of at least {CELLS} rows, and an even number of as many bins")
        self.dynamic_range_db = dynamic_range_db
        self.vary = Vary() if vary else nn.Identity()
        self.frequency = Along(BY_BIN, [width, width, 3 * width // 2, 2 * width, 2 * width])
        self.time = Along(BY_ROW, [3 * width // 2, 3 * width // 2, 2 * width, 2 * width])
        cells = BY_BIN * CELLS + 2
        self.shape = nn.Sequential(nn.BatchNorm1d(cells), dense(cells, hidden // 2, dropout))
        self.dense = nn.Sequential(
            dense(self.frequency.outputs + self.time.outputs + hidden // 2, hidden, dropout),
            dense(hidden, hidden, 0),
            nn.Linear(hidden, labels),
        )

    def read(self, seen: Statistics) -> Tensor:
        return self.dense(torch.cat([self.frequency(seen.by_bin), self.time(seen.by_row), self.shape(seen.by_cell)], 1))

    def forward(self, images: Tensor) -> Tensor:
        # PSK and QAM differ by a few per cent of a row's power.
        with torch.autocast(images.device.type, enabled=False):
            seen = image_statistics(self.vary(images[:, 0].float()), self.dynamic_range_db)
        return self.read(seen)
