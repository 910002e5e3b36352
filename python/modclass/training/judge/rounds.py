"""Training a judge from nothing, by its recipe."""

from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np

from ... import modclass_python as native
from ...common import schema
from ...common.arrays import Reals
from ...common.schema import Count
from ..shards import Arrays, Workshop, fingerprint
from .fitting import fit
from .hearings import make_shard

RECIPE = Path(__file__).with_name("recipe.yaml")


@dataclass(frozen=True)
class Round:
    shards: Count
    epochs: Count
    batch: Count = 1024


@dataclass(frozen=True)
class JudgeRecipe:
    seed: int
    shard: Count
    learning_rate: float
    rounds: tuple[Round, ...]


def read_recipe(path: Path = RECIPE) -> JudgeRecipe:
    return schema.build(JudgeRecipe, schema.read_yaml(path), str(path))


def unbeliever() -> Reals:
    """The weights of a judge that takes nothing for a signal, and so is shown every proposal."""
    weights = np.zeros(sum((inputs + 1) * outputs for inputs, outputs in pairwise(native.JUDGE_LAYERS)), np.float32)
    weights[-native.JUDGE_LAYERS[-1] :] = -20
    return weights


def train_judge(recipe: JudgeRecipe, workshop: Workshop, device: str = "cpu") -> Reals:
    """An interrupted run goes on from its last shard and its last round."""
    weights, rounds = unbeliever(), []
    for number, each in enumerate(recipe.rounds):
        identity = (recipe.seed, recipe.shard, number, fingerprint(weights.tobytes()))
        make = partial(make_shard, (recipe.seed, number), recipe.shard, weights)
        rounds.append(workshop.generated(identity, make, each.shards))
        saved = workshop.checkpoint(identity, each, recipe.learning_rate)
        if not saved.exists():
            examples: Arrays = tuple(np.concatenate(column) for column in zip(*rounds, strict=True))
            fitted = fit(examples, each.epochs, each.batch, recipe.learning_rate, recipe.seed, device, workshop.report)
            fitted.tofile(saved)
        weights = np.fromfile(saved, np.float32)
    return weights
