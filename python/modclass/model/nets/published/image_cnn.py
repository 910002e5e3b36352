from torch import nn


class ImageCNN(nn.Sequential):
    """Stages of convolution, ReLU and pooling over a time-frequency image, then dense layers."""

    def __init__(
        self, shape: tuple[int, ...], labels: int, depth: int = 2, width: int = 8, kernel: int = 5, hidden: int = 64
    ) -> None:
        super().__init__()
        channels, rows, bins = shape
        self.append(nn.BatchNorm2d(channels))
        for stage in range(depth):
            outputs = width << min(stage, 2)
            self.extend([nn.Conv2d(channels, outputs, kernel, padding="same"), nn.ReLU(), nn.MaxPool2d(2)])
            channels, rows, bins = outputs, rows // 2, bins // 2
        if not rows * bins:
            raise ValueError(f"the image is too small to be halved {depth} times")
        self.extend([nn.Flatten(), nn.Linear(channels * rows * bins, hidden), nn.ReLU(), nn.Linear(hidden, labels)])
