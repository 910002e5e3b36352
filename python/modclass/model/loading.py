"""From a name to a model. No code runs but ours, unless the caller names the file or the class that holds it."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from ..common.choices import Augmentation
from ..errors import ModelError, one_line
from .card import CARD_FILE, OWN, WEIGHTS_FILE, Card, ModelName, find_model, is_export, read_card, shipped_models
from .inputs.augmentation import check_augmentation
from .model import Model, on_threads
from .storage import check_size, is_finite, read_weights

if TYPE_CHECKING:
    from torch import nn

Network = Callable[..., "nn.Module"]


def check_device(device: str) -> None:
    if device == "cpu":
        return
    import torch

    numbered = [f"cuda:{index}" for index in range(torch.cuda.device_count())]
    if device not in ["cuda"] * torch.cuda.is_available() + numbered:
        raise ModelError(f"the device '{device}' is not available to this PyTorch; use 'cpu'")


def find_export(name: ModelName, card: Card) -> Path | None:
    """The file that holds a whole network, if the model is one of those. ONNX is only data, and need not be named."""
    path = Path(name).expanduser()
    if not is_export(path):
        if card.architecture not in ("exported", OWN):
            return None
        files = sorted(filter(is_export, find_model(name).iterdir()), key=lambda file: file.suffix.lower() != ".onnx")
        if not files:
            raise ModelError(f"{name}: it holds no .onnx, .pt2 or .pt file; in Python, pass its class as `network`")
        path = files[0]
        if path.suffix.lower() != ".onnx" or any(other.suffix.lower() == ".onnx" for other in files[1:]):
            raise ModelError(f"{name}: a PyTorch file may run code, so name the file that you trust, such as {path}")
    check_size(path)
    return path


def check_model(name: Model | ModelName, device: str, augment: Augmentation = "none") -> Card:
    """The card of a model whose weights are all there. On the CPU this is quick, and does not import torch."""
    card = name.card if isinstance(name, Model) else read_card(name)
    check_augmentation(augment, card.labels)
    if not isinstance(name, Model):
        if not find_export(name, card):
            read_weights(find_model(name) / WEIGHTS_FILE, card)
        check_device(device)
    return card


def restore_network(path: Path, card: Card, own: Network | None) -> "nn.Module":
    weights = read_weights(path, card)

    import torch
    from safetensors import SafetensorError
    from safetensors.torch import load

    from .building import build_network

    # Ours take no memory while they are built, and leave the host program's random numbers alone.
    with torch.device("cpu" if own else "meta"):
        network = build_network(card, own)
    try:
        with on_threads(1):
            state = {name: each.float() if each.dtype == torch.half else each for name, each in load(weights).items()}
            network.load_state_dict(state, assign=True)
    except (SafetensorError, RuntimeError) as error:
        raise ModelError(f"{path}: does not fit {CARD_FILE}: {one_line(error)}") from error
    if not is_finite(state):
        raise ModelError(f"{path}: damaged: it holds values that are not finite")
    return network


def load_model(
    name: ModelName = "default", device: str = "cpu", threads: int = 1, network: Network | None = None
) -> Model:
    """A shipped model by name, a model's folder, or an exported file with a card beside it.

    `network` is your own class, for a folder that was trained with it.
    """
    card = read_card(name)
    check_device(device)
    if not network and (path := find_export(name, card)):
        from .exported import Exported

        return Model(card, Exported(path, card, device, threads), device, threads)
    return Model(card, restore_network(find_model(name) / WEIGHTS_FILE, card, network), device, threads)


@cache
def shipped_model(name: str, device: str) -> Model:
    return load_model(name, device)


def as_model(model: Model | ModelName, device: str = "cpu", augment: Augmentation = "none") -> Model:
    """Shipped models are loaded once. A user's folder may change between calls, so it is read each time."""
    if not isinstance(model, Model):
        is_shipped = isinstance(model, str) and model in shipped_models()
        model = shipped_model(str(model), device) if is_shipped else load_model(model, device)
    return model if augment == "none" else model.augmented(augment)
