"""Making one model of several, which may be of any kinds."""

from dataclasses import replace
from pathlib import Path
from typing import Any, cast

import numpy as np
import torch

from ..errors import ModelError
from ..model import Model, load_model
from ..model.building import build_network
from ..model.card import OWN, is_export, read_card
from ..model.ensemble import Ensemble
from .calibration import calibrate, logits_of
from .feeds import FrameFeed, batches
from .recipe import Member, Recipe, read_recipe
from .shards import Workshop
from .single import train_single

CALIBRATING = 0.1
"""The share of the held-out frames that a stack does not learn from."""


def member_model(
    member: Member, recipe: Recipe, training: FrameFeed, held_out: FrameFeed, shop: Workshop, device: str
) -> Model:
    """A trained one as it is, or a recipe's network trained on the ensemble's frames."""
    if member.model:
        if is_export(Path(member.model).expanduser()) or read_card(member.model).architecture in ("exported", OWN):
            raise ModelError(f"{member.model}: only the built-in architectures can be stored in an ensemble")
        model = load_model(member.model, device)
        if model.labels != recipe.labels:
            raise ModelError(
                f"{member.model}: its labels are not the ensemble's, in order: {', '.join(model.labels):.300}"
            )
        return model
    own = replace(read_recipe(member.recipe), seed=recipe.seed, labels=recipe.labels, data=recipe.data)
    feed = replace(training, input=own.input, augment=own.augment).ready(shop.report)
    held = replace(held_out, input=own.input, augment="none").ready(shop.report)
    model = train_single(own, feed, held, shop, device)
    calibrate(model, held)
    return model


def boosted(
    recipe: Recipe, training: FrameFeed, held_out: FrameFeed, shop: Workshop, device: str
) -> tuple[list[Model], list[float]]:
    """SAMME by resampling: each member sees more of what those before it got wrong. Also gives each one's say."""
    rng, weights = np.random.default_rng(recipe.seed), np.full(len(training), 1 / len(training))
    members: list[Model] = []
    says = []
    for member in recipe.members:
        drawn = training[rng.choice(len(training), len(training), p=weights)] if members else training
        members.append(model := member_model(member, recipe, drawn, held_out, shop, device))
        answers = logits_of(model, replace(training, input=model.card.input)).argmax(1)
        error = np.clip(weights @ (answers != training.targets), 1e-3, 1 - 1e-3)
        says.append(max(float(np.log((1 - error) / error * (len(recipe.labels) - 1))), 1e-3))
        weights *= np.exp(says[-1] * (answers != training.targets))
        weights /= weights.sum()
    return members, says


@torch.no_grad()
def stack(network: Ensemble, feed: FrameFeed, device: str) -> None:
    if len(np.unique(feed.targets)) < len(network.cards[0].labels):
        raise ModelError("a stack needs held-out frames of every label; raise data.held_out")
    opinions = [network.opinions(torch.from_numpy(feed.batch(rows)).to(device)).cpu() for rows in batches(len(feed))]
    cast(Any, network.combiner).learn(torch.cat(opinions).numpy(), feed.targets)


def train_ensemble(
    recipe: Recipe, training: FrameFeed, held_out: FrameFeed, shop: Workshop, device: str
) -> tuple[Model, FrameFeed]:
    """Also gives the frames that neither a member nor the stack has learned from."""
    if recipe.architecture == "boosting":
        members, says = boosted(recipe, training, held_out, shop, device)
    else:
        members, says = [member_model(each, recipe, training, held_out, shop, device) for each in recipe.members], []
    card = replace(recipe.card(), members=tuple(replace(each.card, weights_sha256=None) for each in members))
    network = build_network(card).to(device).eval()
    assert isinstance(network, Ensemble)
    for place, member in zip(network.members, members, strict=True):
        place.load_state_dict(member.network.state_dict())
    if says:
        network.combiner.load_state_dict({"weights": torch.tensor(says)})
    if hasattr(network.combiner, "learn"):
        spare = max(int(CALIBRATING * len(held_out)), 1)
        stack(network, held_out[spare:], device)
        held_out = held_out[:spare]
    return Model(card, network, device), held_out
