"""A YAML file that says all about how a model is made."""

import math
from dataclasses import astuple, dataclass, field, replace
from pathlib import Path
from typing import Literal

from ..common import schema
from ..common.choices import Augmentation, PresetName
from ..common.schema import Arguments, Count
from ..errors import ModelError
from ..labels import LABELS, UNKNOWN
from ..model.card import CARD_FILE, FORMAT, Card, read_card
from ..model.inputs.augmentation import check_augmentation
from ..model.inputs.kinds import FeatureInput, Input
from ..synth import Conditions
from ..synth.presets import PRESETS

RECIPES = Path(__file__).parent / "recipes"


@dataclass(frozen=True)
class Source:
    """One kind of generated example."""

    share: float = 1.0
    """Of the captures, in proportion to the other sources."""
    samples: tuple[Count, Count] = (4096, 4096)
    """The range of a capture's length."""
    detect: bool | Literal["bands"] = False
    """Whether the detector finds and extracts the signal, or the whole capture is one frame. With `bands` it searches
    whole bands, and of the other keys only `share` applies."""
    untuned: bool = False
    """Whether the signal lies anywhere in a receiver's whole band, as in the images of the image chain."""
    favour: dict[str, float] = field(default_factory=dict)
    """How many times as often as the rest some labels are drawn. Naming `UNKNOWN` adds waveforms that no label fits."""
    conditions: Conditions = field(default_factory=Conditions)

    def __post_init__(self) -> None:
        if not 256 <= self.samples[0] <= self.samples[1] <= (1 << 22 if self.detect else 1 << 16):
            raise ValueError(f"samples must rise from 256 to at most 65536, or 4194304 with detect, not {self.samples}")


@dataclass(frozen=True)
class Data:
    examples: Count = 100_000
    shard: Count = 5000
    """Examples are made and saved this many at a time."""
    sources: tuple[Source, ...] = (Source(),)
    preset: PresetName | None = None
    """A fixed way of making frames, in place of `sources`."""
    files: tuple[str, ...] = ()
    """Labelled frames or annotated recordings, in place of the generator."""
    least_snr_db: float = -math.inf
    """Frames of a preset or a file that are labelled lower are left out."""
    held_out: float = 0.04
    """The share on which the loss is watched, confidence is calibrated and a stack is fitted."""
    share: float = 1.0
    """Of the rest, the share that is trained on."""

    def __post_init__(self) -> None:
        if self.shard < 1 or self.examples < self.shard:
            raise ValueError(f"examples ({self.examples}) must fill at least one shard of {self.shard}")
        if not (0 < self.held_out < 1 and 0 < self.share <= 1):
            raise ValueError("held_out and share must lie between 0 and 1")
        if self.preset and self.files:
            raise ValueError("give a preset or files, not both")

    @property
    def is_generated(self) -> bool:
        return not (self.preset or self.files)


@dataclass(frozen=True)
class Schedule:
    epochs: Count = 10
    batch: Count = 512
    learning_rate: float = 2e-3
    weight_decay: float = 0.05
    label_smoothing: float = 0.005
    epoch_size: Count = 0
    """How many examples make an epoch; 0 is all of them."""
    gradient_limit: float = 0.0
    """The norm to which a larger gradient is cut; 0 is none."""
    patience: Count = 0
    """Stop after this many epochs without a lower held-out loss, and keep the best; 0 runs them all."""

    def __post_init__(self) -> None:
        if not (self.epochs > 0 and self.batch > 1 and 0 < self.learning_rate < math.inf):
            raise ValueError("epochs and learning_rate must be positive, and batch at least 2")
        if not all(0 <= value < math.inf for value in astuple(self)) or self.label_smoothing >= 1:
            raise ValueError("no value may be negative, and label_smoothing must be under 1")


@dataclass(frozen=True)
class Member:
    """Of an ensemble: a trained model, or a recipe whose network is trained on the ensemble's data."""

    model: str = ""
    recipe: str = ""

    def __post_init__(self) -> None:
        if bool(self.model) == bool(self.recipe):
            raise ValueError("give either a model or a recipe")


@dataclass(frozen=True)
class Recipe:
    description: str = ""
    seed: Count = 0
    architecture: str = "feature_mlp"
    arguments: Arguments = field(default_factory=dict)
    labels: tuple[str, ...] = ()
    """By default, all that the data has."""
    input: Input = field(default_factory=FeatureInput)
    data: Data = field(default_factory=Data)
    augment: Augmentation = "none"
    schedule: Schedule = field(default_factory=Schedule)
    pretraining: Schedule | None = None
    """For `recovernet`'s autoencoder."""
    members: tuple[Member, ...] = ()

    def __post_init__(self) -> None:
        if not (self.labels or self.data.files):
            object.__setattr__(self, "labels", PRESETS[self.data.preset].labels if self.data.preset else LABELS)
        check_augmentation(self.augment, self.labels)
        if self.seed < 0:
            raise ValueError("seed may not be negative")
        if self.members and self.input.kind != "iq":
            raise ValueError("an ensemble's input must be of the kind iq")
        if self.data.is_generated:
            self.check_labels()

    def check_labels(self) -> None:
        favoured = [label for source in self.data.sources for label in source.favour if label != UNKNOWN]
        if unknown := [label for label in (*self.labels, *favoured) if label not in LABELS]:
            raise ValueError(f"the generator has no {', '.join(unknown)}; its labels are {', '.join(LABELS)}")
        if absent := [label for label in favoured if label not in self.labels]:
            raise ValueError(f"a source favours {', '.join(absent)}, which is not among the labels")

    def on_files(self, files: tuple[str, ...]) -> "Recipe":
        """The same network and schedule on other data, with that data's labels. An epoch is all of it."""
        data = Data(files=files, held_out=self.data.held_out)
        return replace(self, labels=(), data=data, schedule=replace(self.schedule, epoch_size=0))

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


def recipe_on_files(name: str, files: tuple[str, ...]) -> Recipe:
    """A shipped schedule suits millions of examples, and would take too few steps through a user's thousands."""
    recipe = read_recipe(name).on_files(files)
    if name not in shipped_recipes():
        return recipe
    schedule = recipe.schedule
    return replace(recipe, schedule=replace(schedule, epochs=max(schedule.epochs, 10), batch=min(schedule.batch, 128)))


def read_recipe(name: str) -> Recipe:
    """A shipped recipe by name, a YAML file, or the recipe in a model's folder."""
    path = RECIPES / f"{name}.yaml" if name in shipped_recipes() else Path(name)
    if not path.exists():
        raise ModelError(f"no recipe '{name}': neither a file nor one of {', '.join(shipped_recipes())}")
    if path.is_dir() or path.name == CARD_FILE:
        return schema.build(Recipe, read_card(path).recipe or None, f"{path}: recipe")
    return schema.build(Recipe, schema.read_yaml(path), str(path))
