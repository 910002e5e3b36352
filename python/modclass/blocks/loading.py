"""Loading a model from a block's thread."""

from concurrent.futures import ThreadPoolExecutor

from ..common.choices import Augmentation
from ..model import Model, ModelName, as_model


def load_aside(model: Model | ModelName, device: str = "cpu", augment: Augmentation = "none") -> Model:
    """Loads on a thread of its own. A library that was built with pybind11 2, as PyTorch 2.8 was, keeps the Python
    state of the thread that imports it, and a block's thread discards that state after every call."""
    with ThreadPoolExecutor(1) as aside:
        return aside.submit(as_model, model, device, augment).result()
