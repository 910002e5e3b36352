"""Reading the catalogue, with a user's own entries."""

from functools import cache
from os import PathLike
from pathlib import Path

from ..common.schema import build, read_yaml
from ..errors import ModelError
from .entries import System

SHIPPED = Path(__file__).with_name("catalogue")
Folder = str | PathLike[str]
Catalogue = tuple[System, ...]


def read_folder(folder: Path) -> dict[str, System]:
    paths = sorted(path for path in folder.glob("*") if path.suffix.lower() in (".yaml", ".yml"))
    if not paths:
        raise ModelError(f"{folder}: {'it holds no .yaml file of a system' if folder.is_dir() else 'no such folder'}")
    systems: dict[str, System] = {}
    for path in paths:
        system = build(System, read_yaml(path), str(path))
        if systems.setdefault(system.name, system) is not system:
            raise ModelError(f"{path}: another file in the folder is also named {system.name!r}")
    return systems


@cache
def shipped_systems() -> dict[str, System]:
    return read_folder(SHIPPED)


def load_catalogue(own: Folder | Catalogue | None = None) -> Catalogue:
    """The shipped systems, and those in a folder, which replace any of the same name. A catalogue is kept as it is."""
    if isinstance(own, tuple):
        return own
    return tuple((shipped_systems() | (read_folder(Path(own).expanduser()) if own else {})).values())
