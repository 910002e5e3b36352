"""Libraries that only some jobs need."""

from importlib import import_module
from typing import Any

from ..errors import ModclassError

EXTRA_OF = {
    "sklearn": "research",
    "lightgbm": "research",
    "h5py": "research",
    "captum": "research",
    "onnxruntime": "onnx",
    "distributed": "cluster",
}


def require(module: str) -> Any:
    package = module.partition(".")[0]
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise ModclassError(
            f"this needs {error.name}; install gr-modclass with its extra [{EXTRA_OF[package]}]"
        ) from error
