"""What the pictures share."""

from pathlib import Path

from matplotlib.figure import Figure

from ...common.files import replacing


def new_figure(width: float, height: float) -> Figure:
    return Figure((width, height), dpi=110, layout="constrained")


def literal(text: str) -> str:
    """Between dollar signs, matplotlib would read a name as mathematics."""
    return text.replace("$", r"\$")


def save(figure: Figure, path: Path) -> None:
    with replacing(path) as scratch:
        figure.savefig(scratch, format=path.suffix.lower().lstrip(".") or "png")
