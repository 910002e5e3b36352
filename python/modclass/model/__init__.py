"""Models: a card that describes one, the input that it reads, and the network itself."""

from .card import Card, ModelName, find_model, read_card, shipped_models
from .loading import as_model, check_model, load_model
from .model import Model

__all__ = [
    "Card",
    "Model",
    "ModelName",
    "as_model",
    "check_model",
    "find_model",
    "load_model",
    "read_card",
    "shipped_models",
]
