"""The arithmetic that training runs in."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor, nn
from torch.overrides import TorchFunctionMode


def has_bfloat16(device: torch.device) -> bool:
    """It is twice as fast where the hardware has it, and far slower where it has not."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return hasattr(torch.cpu, "get_capabilities") and torch.cpu.get_capabilities().get("avx512_bf16", False)


class StrideWatch(TorchFunctionMode):
    """Notes any convolution whose input is shorter than its stride. In bfloat16, oneDNN leaves part of the gradient
    of its weights unwritten, and whatever lay in that memory is then learned."""

    overstepped = False

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if func in (torch.conv1d, torch.conv2d, torch.conv3d):
            given = dict(zip(("input", "weight", "bias", "stride"), args, strict=False)) | (kwargs or {})
            sizes = given["input"].shape[2 - given["weight"].ndim :]
            self.overstepped |= bool((torch.tensor(sizes) < torch.tensor(given.get("stride", 1))).any())
        return func(*args, **kwargs or {})


def suits_bfloat16(network: nn.Module, inputs: Tensor) -> bool:
    if not has_bfloat16(inputs.device):
        return False
    # Under autocast, cuDNN runs an LSTM in float16 instead, in which its fading gradients round to zero.
    if inputs.is_cuda and any(isinstance(layer, nn.RNNBase) for layer in network.modules()):
        return False
    with torch.no_grad(), StrideWatch() as watch:
        network.eval()(inputs)
    return not watch.overstepped


@contextmanager
def without_denormals() -> Iterator[None]:
    """Gradients that fade through an LSTM would otherwise take the processor's slow path."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)
