import torch
from torch import Tensor, nn

PATCH_ROWS = 8
PATCH_BINS = 2
LOUDNESS = 16
"""Rows that are 5 dB quieter, of a range of 80, count for 1/e."""


class Halve(nn.Module):
    """Average pooling by two, several times faster than PyTorch's own."""

    def forward(self, x: Tensor) -> Tensor:
        return (x[..., 0:-1:2] + x[..., 1::2]).mul_(0.5)


class PooledImageCNN(nn.Module):
    """The image chain's network: a CNN over a spectrogram that does not mind where a signal lies.

    The first stage pools over all of time, so a burst may come at any moment; the rest run along frequency.
    The dense layers read each channel's mean and peak, so a signal may lie at any offset.
    """

    def __init__(
        self,
        shape: tuple[int, ...],
        labels: int,
        depth: int = 2,
        textures: int = 12,
        width: int = 48,
        kernel: int = 5,
        hidden: int = 128,
    ) -> None:
        super().__init__()
        colours, _, _ = shape
        # As matrix products: PyTorch's convolutions train several times slower on so few channels.
        self.patches = nn.Linear(PATCH_ROWS * colours, textures, bias=False)
        self.row_levels = nn.Linear(PATCH_ROWS, textures)
        channels = 3 * (textures + PATCH_BINS * colours)
        stages: list[nn.Module] = [nn.BatchNorm1d(channels)]
        for _ in range(depth - 1):
            convolution = nn.Conv1d(channels, width, kernel, padding=kernel // 2, bias=False)
            stages += [convolution, nn.BatchNorm1d(width), nn.ReLU(inplace=True), Halve()]
            channels = width
        self.stages = nn.Sequential(*stages)
        self.dense = nn.Sequential(nn.Linear(2 * width, hidden), nn.ReLU(), nn.Linear(hidden, labels))

    def forward(self, images: Tensor) -> Tensor:
        rows = images.amax((1, 3))
        rows = rows - rows.amax(1, keepdim=True)
        # Near the noise, a spectrum's shape shows only in the mean of the pixels themselves.
        pixels = over_time(images.transpose(1, 2), rows)
        floor = pixels[:, : images.shape[1]].mean((1, 2), keepdim=True)
        pixels = (pixels - floor).unflatten(2, (-1, PATCH_BINS)).transpose(2, 3).flatten(1, 2)

        strips = images.unflatten(2, (-1, PATCH_ROWS)).transpose(1, 2).flatten(2, 3)
        strips = (strips[..., 0::PATCH_BINS] + strips[..., 1::PATCH_BINS]).sub_(PATCH_BINS * floor[..., None])
        rows = rows.unflatten(1, (-1, PATCH_ROWS))
        weights = self.patches.weight.expand(strips.shape[0] * strips.shape[1], -1, -1)
        patches = torch.baddbmm(self.row_levels(rows).flatten(0, 1)[..., None], weights, strips.flatten(0, 1)).relu_()
        spectra = self.stages(torch.cat([over_time(patches.unflatten(0, (len(images), -1)), rows.amax(2)), pixels], 1))
        return self.dense(torch.cat([spectra.mean(2), spectra.amax(2)], 1))


def over_time(maps: Tensor, levels: Tensor) -> Tensor:
    """[n, rows, channels, bins] -> [n, 3 * channels, bins]: the mean, the mean of the loud rows, and the peak."""
    weights = torch.stack([torch.zeros_like(levels), LOUDNESS * levels], 1).softmax(2)
    return torch.cat([(weights @ maps.flatten(2)).view(len(maps), -1, maps.shape[3]), maps.amax(1)], 1)
