"""From a recipe to a calibrated model."""

from dataclasses import replace

from ..model import Model
from ..model.building import check_architecture
from ..model.card import OWN
from ..model.loading import check_device
from ..model.nets import Architecture
from .calibration import calibrate
from .data import feeds_for, frame_feed, split
from .ensembles import train_ensemble
from .feeds import Feed
from .recipe import Recipe
from .shards import Workshop
from .single import train_single


def train(
    recipe: Recipe, shop: Workshop, device: str = "cpu", network: Architecture | None = None
) -> tuple[Model, float]:
    """The model, and its accuracy on held-out examples. A run resumes from what the workshop's folder holds.

    `network` is your own class, which is called with the shape of one input, the number of labels, and the
    recipe's arguments.
    """
    check_device(device)
    recipe = replace(recipe, architecture=OWN) if network else recipe
    if not network:
        check_architecture(recipe.architecture, bool(recipe.members))
    held_out: Feed
    if recipe.members:
        recipe, frames = frame_feed(recipe, shop)
        model, held_out = train_ensemble(recipe, *split(frames, recipe.data), shop, device)
    else:
        recipe, training, held_out = feeds_for(recipe, shop)
        model = train_single(recipe, training, held_out, shop, device, network)
    return model, calibrate(model, held_out)
