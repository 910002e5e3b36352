"""A YAML file that says all about how a model is made."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .. import schema
from ..errors import ModelError
from ..labels import LABELS, UNKNOWN
from ..model.card import CARD_FILE, FORMAT, Card, find_model
from ..model.inputs import FeatureInput, Input
from ..synth import Conditions

RECIPES = Path(__file__).parent / "recipes"


@dataclass(frozen=True)
class Source:
    """One kind of generated example."""

    share: float = 1.0
    """Of the captures, in proportion to the other sources."""
    samples: tuple[int, int] = (4096, 4096)
    """The range of a capture's length."""
    detect: bool = False
    """Whether the detector finds and extracts the signal, or the whole capture is one frame."""
    favour: dict[str, float] = field(default_factory=dict)
    """How many times as often as the rest some labels are drawn. Naming `UNKNOWN` adds waveforms that no label fits."""
    conditions: Conditions = field(default_factory=Conditions)

    def __post_init__(self) -> None:
        if not 256 <= self.samples[0] <= self.samples[1] <= (1 << 22 if self.detect else 1 << 16):
            raise ValueError(f"samples must rise from 256 to at most 65536, or 4194304 with detect, not {self.samples}")


@dataclass(frozen=True)
class Data:
    examples: int = 100_000
    shard: int = 5000
    """Examples are made and saved this many at a time."""
    sources: tuple[Source, ...] = (Source(),)

    def __post_init__(self) -> None:
        if self.shard < 1 or self.examples < 2 * self.shard:
            raise ValueError(f"examples ({self.examples}) must fill at least two shards of {self.shard}")


@dataclass(frozen=True)
class Schedule:
    epochs: int = 10
    batch: int = 512
    learning_rate: float = 2e-3
    weight_decay: float = 0.05
    label_smoothing: float = 0.005

    def __post_init__(self) -> None:
        if min(self.epochs, self.batch, self.learning_rate) <= 0:
            raise ValueError("epochs, batch and learning_rate must be positive")


@dataclass(frozen=True)
class Recipe:
    description: str = ""
    seed: int = 0
    architecture: str = "feature_mlp"
    arguments: dict[str, Any] = field(default_factory=dict)
    labels: tuple[str, ...] = LABELS
    input: Input = field(default_factory=FeatureInput)
    data: Data = field(default_factory=Data)
    schedule: Schedule = field(default_factory=Schedule)

    def __post_init__(self) -> None:
        favoured = [label for source in self.data.sources for label in source.favour if label != UNKNOWN]
        if unknown := [label for label in (*self.labels, *favoured) if label not in LABELS]:
            raise ValueError(f"the generator has no {', '.join(unknown)}; its labels are {', '.join(LABELS)}")
        if absent := [label for label in favoured if label not in self.labels]:
            raise ValueError(f"a source favours {', '.join(absent)}, which is not among the labels")

    def card(self) -> Card:
        return Card(
            FORMAT,
            self.architecture,
            self.labels,
            self.input,
            self.arguments,
            description=self.description,
            recipe=schema.plain(self),
        )


def shipped_recipes() -> list[str]:
    return sorted(path.stem for path in RECIPES.glob("*.yaml"))


def read_recipe(name: str) -> Recipe:
    """A shipped recipe by name, a YAML file, or the recipe in a model's folder."""
    path = RECIPES / f"{name}.yaml" if name in shipped_recipes() else Path(name)
    if not path.exists():
        raise ModelError(f"no recipe '{name}': neither a file nor one of {', '.join(shipped_recipes())}")
    if path.is_dir() or path.name == CARD_FILE:
        return schema.build(Recipe, schema.read_yaml(find_model(path) / CARD_FILE).get("recipe"), f"{path}: recipe")
    return schema.build(Recipe, schema.read_yaml(path), str(path))
