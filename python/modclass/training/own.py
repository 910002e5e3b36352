"""A user's own network."""

import runpy
from importlib import import_module
from pathlib import Path

import torch

from ..common.files import replacing
from ..errors import ModelError, one_line
from ..model import Model
from ..model.nets import Architecture

EXPORT_FILE = "network.pt2"


def import_network(name: str) -> Architecture:
    """From `file.py:Class` or `package.module:Class`. This runs that file, so the name must come from the user."""
    place, _, member = name.rpartition(":")
    if not place:
        raise ModelError(f"name a network as file.py:Class or package.module:Class, not {name!r}")
    try:
        contents = runpy.run_path(place) if place.endswith(".py") else vars(import_module(place))
    except ImportError as error:
        raise ModelError(f"{name}: {error}") from error
    if not callable(contents.get(member)):
        raise ModelError(f"{place} has no class {member!r}")
    return contents[member]


def export(model: Model, folder: Path) -> Path:
    """Write the network as a program, which runs without its class."""
    inputs = torch.ones(2, *model.card.input.shape)
    # AUTO also takes a network that fixes the size of its batch, but PyTorch 2.4 lacks it.
    batch = getattr(torch.export.Dim, "AUTO", None) or torch.export.Dim("batch")
    try:
        program = torch.export.export(model.network.cpu(), (inputs,), dynamic_shapes=[{0: batch}])
    except Exception as error:  # Tracing has no common base for its errors.
        raise ModelError(
            f"{folder} was saved, and loads with load_model(folder, network=YourClass). It runs nowhere else, "
            f"as torch.export cannot trace it: {one_line(error)}"
        ) from error
    with replacing(folder / EXPORT_FILE) as scratch:
        torch.export.save(program, scratch)
    return folder / EXPORT_FILE
