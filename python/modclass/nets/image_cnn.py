from torch import Tensor, nn


class ImageCNN(nn.Module):
    """Stages of convolution, ReLU and pooling over a spectrogram, then dense layers."""

    def __init__(self, shape: tuple[int, ...], labels: int) -> None:
        super().__init__()
