"""Training one network or one classical classifier."""

from dataclasses import replace

import torch
from torch import nn

from ..errors import ModelError
from ..model import Model
from ..model.building import build_network
from ..model.card import Losses
from ..model.nets import Architecture
from ..model.nets.published.recovernet import Restorer
from ..model.nets.standardise import Standardise
from ..model.storage import LARGEST_WEIGHTS
from .feeds import Feed, inputs_of, labelled
from .loop import fit
from .recipe import Recipe
from .restoring import pairs_for
from .shards import Workshop

STANDARDISING_EXAMPLES = 50_000


def pretrain(restorer: nn.Module, recipe: Recipe, shop: Workshop) -> None:
    if recipe.input.kind != "iq" or recipe.pretraining is None:
        raise ModelError(f"{recipe.architecture} needs the input iq, and a schedule under `pretraining`")
    schedule, samples = recipe.pretraining, recipe.input.frame_size
    pairs = pairs_for(recipe.seed, samples, schedule.epoch_size or recipe.data.examples, shop)
    shapes = [each.shape for each in restorer.parameters()]
    fit(restorer, pairs, schedule, recipe.seed, shop.checkpoint(shapes, samples, schedule, recipe.seed), shop.report)
    restorer.requires_grad_(False)


def train_single(
    recipe: Recipe, training: Feed, held_out: Feed, shop: Workshop, device: str, own: Architecture | None = None
) -> Model:
    """It is not yet calibrated."""
    card = recipe.card()
    if own is None:
        with torch.device("meta"):
            if 2 * sum(each.numel() for each in build_network(card).parameters()) > LARGEST_WEIGHTS:
                raise ModelError(f"this network's weights would be larger than the limit of {LARGEST_WEIGHTS} bytes")
    torch.manual_seed(recipe.seed)
    network = build_network(card, own).to(device)
    for layer in network.modules():
        if isinstance(layer, Standardise):
            layer.fit(torch.from_numpy(inputs_of(training[:STANDARDISING_EXAMPLES])))
        if isinstance(layer, Restorer):
            pretrain(layer, recipe, shop)
    if own is None and (learn := getattr(network, "learn", None)):
        training = labelled(training)
        learn(inputs_of(training), training.targets)
        losses = Losses()
    else:
        # Whatever changes the examples or the network must not resume another run's checkpoint.
        sample = training[:: max(len(training) // 64, 1)]
        checkpoint = shop.checkpoint(recipe, network, len(training), inputs_of(sample).tobytes(), sample.targets)
        losses = fit(network, training, recipe.schedule, recipe.seed, checkpoint, shop.report, held_out)
    return Model(replace(card, losses=losses), network, device)
