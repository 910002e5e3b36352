"""Architectures, one to a file. Each takes the shape of one input and the number of labels, and gives logits."""

from collections.abc import Callable

from torch import nn

from ..errors import ModelError
from ..model import Card
from .feature_mlp import FeatureMLP
from .image_cnn import ImageCNN

ARCHITECTURES: dict[str, Callable[..., nn.Module]] = {"feature_mlp": FeatureMLP, "image_cnn": ImageCNN}


def build_network(card: Card) -> nn.Module:
    if card.architecture not in ARCHITECTURES:
        raise ModelError(f"unknown architecture {card.architecture!r}; this build has {', '.join(ARCHITECTURES)}")
    try:
        return ARCHITECTURES[card.architecture](card.input.shape, len(card.labels), **card.arguments)
    except (TypeError, ValueError, RuntimeError) as error:
        raise ModelError(f"cannot build {card.architecture} for inputs of {card.input.shape}: {error}") from error
