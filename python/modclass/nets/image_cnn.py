import torch
from torch import Tensor, nn


class ImageCNN(nn.Module):
    """Stages of convolution, ReLU and pooling over a spectrogram, then dense layers.

    The dense layers read each channel's mean and peak over the image, so a signal may lie anywhere in it.
    """

    def __init__(self, shape: tuple[int, ...], labels: int, depth: int = 2, width: int = 16, kernel: tuple[int, int] = (3, 7), hidden: int = 128) -> None:
        super().__init__()
        channels, _, _ = shape
        stages: list[nn.Module] = []
        for stage in range(depth):
            stride = (4, 2) if stage == 0 else (1, 1)
            size = (kernel[0] + stride[0] - 1, kernel[1])
            convolution = nn.Conv2d(channels, width << stage, size, stride, (kernel[0] // 2, kernel[1] // 2), bias=False)
            stages += [convolution, nn.BatchNorm2d(width << stage), nn.ReLU(inplace=True), nn.AvgPool2d(2)]
            channels = width << stage
        self.stages = nn.Sequential(*stages)
        self.dense = nn.Sequential(nn.Linear(3 * channels, hidden), nn.ReLU(), nn.Linear(hidden, labels))

    def forward(self, images: Tensor) -> Tensor:
        maps = self.stages((images - images.mean((2, 3), keepdim=True)).contiguous(memory_format=torch.channels_last))
        by_frequency = maps.mean(2)
        return self.dense(torch.cat([by_frequency.mean(2), by_frequency.amax(2), maps.amax((2, 3))], 1))
