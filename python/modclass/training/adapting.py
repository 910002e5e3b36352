"""Adapting a model to users' own recordings, and adding their classes to it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np
import torch

from ..analysis.evidence import Excerpt, examine
from ..analysis.reports import Finding, Place, report
from ..analysis.verdicts import decide
from ..common import schema
from ..errors import ModelError
from ..labels import LABELS, NOISE
from ..model import Model
from ..model.building import build_network
from .annotations import Annotated
from .calibration import logits_of
from .data import generated
from .feeds import Examples, labelled
from .loop import fit
from .recipe import Recipe, Schedule
from .shards import Workshop
from .taught import taught_from
from .variations import as_recorded, variations

REHEARSED = 8000
"""Generated examples of the old classes, which keep them from being forgotten."""
HELD_OUT = 2000
VARIATIONS = 6000
MOST_VARIATIONS_OF_A_LABEL = 300
SCHEDULE = Schedule(epochs=6, batch=256, learning_rate=3e-4, weight_decay=0)


@dataclass(frozen=True)
class Outcome:
    """Each accuracy is a pair: before and after."""

    model: Model
    on_recordings: tuple[float, float]
    on_old_classes: tuple[float, float]


def split(sources: Sequence[Annotated], seed: int) -> tuple[list[Annotated], list[Annotated]]:
    """Hold out about a quarter of the recordings, whole, and never the last that shows a label."""
    labels: dict[str, set[str]] = defaultdict(set)
    for source in sources:
        labels[source.recording.name].add(source.truth.label)
    held: set[str] = set()
    showing, taken = Counter(label for shown in labels.values() for label in shown), Counter[str]()
    for name in np.random.default_rng(seed).permutation(sorted(labels)).tolist():
        if all(showing[label] - 1 > 4 * taken[label] for label in labels[name]):
            held.add(name)
            taken.update(labels[name])
    training = [each for each in sources if each.recording.name not in held]
    return training, [each for each in sources if each.recording.name in held]


def widened(base: Model, labels: tuple[str, ...]) -> Model:
    """A copy with more outputs."""
    card = replace(
        base.card, labels=labels, description=f"Adapted to recordings. {base.card.description}", weights_sha256=None
    )
    network = build_network(card)
    state = network.state_dict()
    for name, old in base.network.state_dict().items():
        state[name][tuple(map(slice, old.shape))] = old
    return Model(card, network, base.device)


def accuracy_on(model: Model, sources: Sequence[Annotated]) -> float:
    """By the verdicts that `classify` would give. A signal that the detector misses counts as noise."""

    def label_of(source: Annotated) -> str:
        seen = as_recorded(source)
        (evidence,) = examine(model, [Excerpt.of(seen)]) if seen else [None]
        if not (seen and evidence):
            return NOISE
        finding = Finding(decide(evidence.probabilities, model.card), evidence.measured, seen.occupied)
        return report(finding, Place(0, 0, 0, source.tuning)).label

    return float(np.mean([label_of(source) == source.truth.label for source in sources]))


def own_examples(sources: Sequence[Annotated], model: Model, seed: int, shop: Workshop) -> Examples:
    by_label = {
        label: [each for each in sources if each.truth.label == label]
        for label in sorted({each.truth.label for each in sources})
    }
    count = min(VARIATIONS // len(by_label), MOST_VARIATIONS_OF_A_LABEL)

    def vary(label: str) -> Examples:
        rng = np.random.default_rng([seed, model.labels.index(label)])
        shuffled = [by_label[label][index] for index in rng.permutation(len(by_label[label]))]
        inputs = list(variations(rng, shuffled, model.card.input, count))
        if not inputs and label != NOISE:
            raise ModelError(f"the detector finds no signal in the annotations of {label!r}")
        return Examples(
            np.array(inputs, np.float16).reshape(-1, *model.card.input.shape),
            np.full(len(inputs), model.labels.index(label)),
        )

    parts = []
    with ThreadPoolExecutor(shop.workers) as pool:
        for part in pool.map(vary, by_label):
            parts.append(part)
            shop.report("varying", len(parts), len(by_label))
    return Examples.joined(parts)


def adapt(
    base: Model, training: Sequence[Annotated], validation: Sequence[Annotated], seed: int, shop: Workshop
) -> Outcome:
    if base.card.input.kind != "features":
        raise ModelError(
            f"only a model that reads features can be adapted, and this one reads the input {base.card.input.kind}"
        )
    recipe = schema.build(Recipe, base.card.recipe, "the model's recipe")
    if base.card.architecture != "feature_mlp" or not recipe.data.is_generated:
        raise ModelError("only a feature_mlp that was trained on the generator can be adapted")
    taught = {each.truth.label for each in training}
    if forgotten := set(base.labels) - set(recipe.labels) - taught:
        raise ModelError(f"give recordings of {', '.join(sorted(forgotten))} again, or the model would forget them")
    torch.manual_seed(seed)
    model = widened(base, (*base.labels, *sorted(taught - set(base.labels))))
    own = own_examples(training, model, seed, shop)

    fresh = replace(
        recipe,
        seed=recipe.seed + 1 + seed,
        data=replace(recipe.data, examples=REHEARSED + HELD_OUT, shard=HELD_OUT // 2),
    )
    old = generated(fresh, shop)
    losses = fit(model.network, Examples.joined([old[HELD_OUT:], own]), SCHEDULE, seed, None, shop.report)
    described = {
        label: taught_from(base, [each for each in training if each.truth.label == label])
        for label in sorted(taught - set(LABELS))
    }
    model.card = replace(model.card, losses=losses, taught={label: each for label, each in described.items() if each})

    held = labelled(old[:HELD_OUT])
    before, after = (float((logits_of(each, held).argmax(1) == held.targets).mean()) for each in (base, model))
    on_recordings = (accuracy_on(base, validation), accuracy_on(model, validation)) if validation else (np.nan, np.nan)
    return Outcome(model, on_recordings, (before, after))
