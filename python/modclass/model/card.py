"""`model.yaml`: all that is known of a model but its weights. Reading one is quick and needs no torch."""

import filecmp
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import model_serializer

from ..common import schema
from ..common.schema import Arguments
from ..errors import ModelError
from ..labels import FAMILY_OF
from .inputs.kinds import Input

FORMAT = 1
UPGRADES: dict[int, Callable[[dict[str, Any]], dict[str, Any]]] = {}
"""For each earlier format, what turns a card's content into the current one's, its members' and recipe included."""
MOST_LAYERS = 64
CARD_FILE = "model.yaml"
WEIGHTS_FILE = "weights.safetensors"
OWN = "own"
"""What a card says in place of a user's class, so that reading it runs nothing."""
SHIPPED = Path(__file__).parents[1] / "models"

ModelName = str | os.PathLike[str]


@dataclass(frozen=True)
class Calibration:
    temperature: float = 1.0
    """Divides the logits, so that confidence matches accuracy on generated data that was not trained on."""
    unknown_below: float = 0.4
    """The confidence under which the verdict is `UNKNOWN`."""

    def __post_init__(self) -> None:
        if not self.temperature > 0:
            raise ValueError(f"temperature must be positive, not {self.temperature}")


@dataclass(frozen=True)
class Losses:
    """The mean loss in each epoch."""

    training: tuple[float, ...] = ()
    held_out: tuple[float, ...] = ()


@dataclass(frozen=True)
class Taught:
    """A class that was learnt from recordings, and is one use of a modulation that the model knew before."""

    modulation: str
    symbol_rate_hz: tuple[float, float] | None = None
    """The least and the most that it may have. None is any."""
    bandwidth_hz: tuple[float, float] | None = None

    def fits(self, symbol_rate_hz: float | None, bandwidth_hz: float | None) -> bool:
        """The symbol rate decides where it can, since it is measured far more exactly."""
        for value, limits in (symbol_rate_hz, self.symbol_rate_hz), (bandwidth_hz, self.bandwidth_hz):
            if value and limits:
                return limits[0] <= value <= limits[1]
        return True


@dataclass(frozen=True)
class Card:
    format: int
    architecture: str
    labels: tuple[str, ...]
    input: Input
    arguments: Arguments = field(default_factory=dict)
    calibration: Calibration = field(default_factory=Calibration)
    description: str = ""
    weights_sha256: str | None = None
    recipe: dict[str, Any] = field(default_factory=dict)
    """How it was trained, seed included. `modclass train` takes the card in place of a recipe."""
    losses: Losses = field(default_factory=Losses)
    members: tuple["Card", ...] = ()
    """Those of an ensemble, whose weights are stored with its own."""
    taught: dict[str, Taught] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if len(set(self.labels)) != len(self.labels) or len(self.labels) < 2:
            raise ValueError("there must be two labels or more, and no two alike")
        layers = [len(each) for each in self.arguments.values() if isinstance(each, list)]
        if self.architecture != OWN and not all(
            isinstance(count, int) and count <= MOST_LAYERS for count in (*layers, self.arguments.get("depth", 0))
        ):
            raise ValueError(f"a depth is a whole number, and the limit is {MOST_LAYERS}")
        if self.members and (self.input.kind != "iq" or any(each.labels != self.labels for each in self.members)):
            raise ValueError("an ensemble reads the input iq, and has the labels of its members, in their order")
        for label, taught in self.taught.items():
            if label not in self.labels or taught.modulation not in self.labels or taught.modulation in self.taught:
                raise ValueError(f"the taught class {label!r} and its modulation must be two of the model's labels")

    @model_serializer(mode="wrap")
    def without_empty_taught(self, plain: Callable[["Card"], dict[str, Any]]) -> dict[str, Any]:
        """So that 0.1.0 can read the card."""
        return {key: value for key, value in plain(self).items() if key != "taught" or value}

    def modulation_of(self, label: str) -> str:
        return self.taught[label].modulation if label in self.taught else label

    def family_of(self, label: str) -> str | None:
        return FAMILY_OF.get(self.modulation_of(label))


def shipped_models() -> list[str]:
    return sorted(card.parent.name for card in SHIPPED.glob(f"*/{CARD_FILE}"))


def is_export(path: Path) -> bool:
    return path.suffix.lower() in (".onnx", ".pt2", ".pt") and path.is_file()


def find_model(name: ModelName) -> Path:
    """The folder of a shipped model, or of the user's."""
    folder = Path(name).expanduser()
    if name in shipped_models():
        if (folder / CARD_FILE).is_file() and not filecmp.cmp(folder / CARD_FILE, SHIPPED / name / CARD_FILE, False):
            raise ModelError(f"'{name}' is both a shipped model and a folder here; write ./{name} or {SHIPPED / name}")
        return SHIPPED / name
    if folder.name == CARD_FILE or is_export(folder):
        folder = folder.parent
    if not (folder / CARD_FILE).is_file():
        raise ModelError(
            f"no model '{name}': neither a folder with a {CARD_FILE} nor one of {', '.join(shipped_models())}"
        )
    return folder


def read_card(name: ModelName) -> Card:
    path = find_model(name) / CARD_FILE
    content = schema.read_yaml(path)
    version = schema.build(int, content.get("format", FORMAT), f"{path}: format")
    if version > FORMAT:
        raise ModelError(f"{path}: format {version!r:.20} needs a newer gr-modclass; this one reads up to {FORMAT}")
    if version < FORMAT:
        if version not in UPGRADES:
            raise ModelError(f"{path}: there was never a format {version!r:.20}; the first is 1")
        content = UPGRADES[version](content) | {"format": FORMAT}
    return schema.build(Card, content, str(path))
