"""Checks, before any work is done, that an output replaces nothing unasked."""

from collections.abc import Iterable
from pathlib import Path

from ..errors import ModclassError


def refuse_to_replace(paths: Iterable[Path], force: bool) -> None:
    for path in paths:
        if path.exists() and not force:
            raise ModclassError(f"{path} exists; pass --force to replace it")


def check_picture(path: Path | None, inputs: Iterable[str]) -> None:
    if path is None:
        return
    if path.suffix.lower() not in (".png", ".svg", ".pdf", ".jpg", ""):
        raise ModclassError(f"{path}: cannot draw a {path.suffix} file; use .png, .svg or .pdf")
    if path.exists() and (not path.suffix or any(Path(each).exists() and path.samefile(each) for each in inputs)):
        raise ModclassError(f"{path} exists, and may not be a picture; choose another name")
