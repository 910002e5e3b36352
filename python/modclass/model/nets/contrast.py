from torch import Tensor, nn


class Contrast(nn.Module):
    """A network's calibrated logits less their mean, which says nothing of any label."""

    def __init__(self, network: nn.Module, temperature: float) -> None:
        super().__init__()
        self.network, self.temperature = network, temperature

    def forward(self, x: Tensor) -> Tensor:
        logits = self.network(x)
        return (logits - logits.mean(1, keepdim=True)) / self.temperature
