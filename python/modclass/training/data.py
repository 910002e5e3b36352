"""From a recipe's data to what is trained on, and what is held out."""

from dataclasses import replace
from functools import partial
from typing import TypeVar

import numpy as np

from ..common.arrays import as_rails
from ..common.choices import PresetName
from ..errors import ModelError
from ..model.inputs.kinds import SampleCount, SampleInput
from ..synth.frames import Frames, Rails
from ..synth.presets import PRESETS
from .datasets import read_frames
from .examples import make_shard
from .feeds import Examples, Feed, FrameFeed
from .recipe import Data, Recipe
from .shards import Arrays, Workshop

AnyFeed = TypeVar("AnyFeed", Examples, FrameFeed)


def preset_shard(name: PresetName, seed: int, size: int, number: int) -> Arrays:
    frames = PRESETS[name].make(np.random.default_rng([seed, number]), size)
    return as_rails(frames.read()).astype(np.float16), frames.label.astype("U16"), frames.snr


def frames_of(recipe: Recipe, shop: Workshop) -> Frames:
    data = recipe.data
    if data.preset is None:
        return read_frames(data.files, recipe.input.frame_size)
    identity = data.preset, recipe.seed, data.shard
    rails, label, snr = shop.generated(identity, partial(preset_shard, *identity), data.examples // data.shard)
    return Frames(Rails(rails), label, snr)


def generated(recipe: Recipe, shop: Workshop) -> Examples:
    data = recipe.data
    identity = recipe.seed, recipe.labels, recipe.input, recipe.augment, data.shard, data.sources
    return Examples(*shop.generated(identity, partial(make_shard, recipe), data.examples // data.shard))


def frame_feed(recipe: Recipe, shop: Workshop) -> tuple[Recipe, FrameFeed]:
    """Also the recipe, with the labels of its files if it named none, and their length if it asked for more."""
    if recipe.data.is_generated:
        plain = replace(recipe, input=SampleInput(recipe.input.frame_size), augment="none")
        made = generated(plain, shop)
        return recipe, FrameFeed(Rails(made.inputs), np.arange(len(made)), made.targets, recipe.input, recipe.augment)
    frames = frames_of(recipe, shop)
    names, indices = np.unique(frames.label, return_inverse=True)
    recipe = replace(recipe, labels=recipe.labels or tuple(names.tolist()))
    if isinstance(recipe.input, SampleCount) and frames.iq.shape[1] < recipe.input.samples:
        recipe = replace(recipe, input=replace(recipe.input, samples=frames.iq.shape[1]))
    if absent := [label for label in recipe.labels if label not in names]:
        raise ModelError(f"the data has no {', '.join(absent)}; its labels are {', '.join(names):.300}")
    targets = np.array([recipe.labels.index(name) if name in recipe.labels else -1 for name in names])[indices]
    # Whatever the seed, so that every model that is trained on these frames holds out the same ones.
    rows = np.random.default_rng(0).permutation(len(frames))
    rows = rows[(targets[rows] >= 0) & ~(frames.snr[rows] < recipe.data.least_snr_db)]
    return recipe, FrameFeed(frames.iq, rows, targets[rows], recipe.input, recipe.augment)


def split(feed: AnyFeed, data: Data) -> tuple[AnyFeed, AnyFeed]:
    """What is trained on, and what is held out."""
    held = max(int(data.held_out * len(feed)), 1)
    if len(feed) <= held:
        raise ModelError(f"{len(feed)} examples are too few to train on")
    return feed[held : held + max(round(data.share * (len(feed) - held)), 1)], feed[:held]


def feeds_for(recipe: Recipe, shop: Workshop) -> tuple[Recipe, Feed, Feed]:
    if recipe.data.is_generated and not isinstance(recipe.input, SampleInput):
        return recipe, *split(generated(recipe, shop), recipe.data)
    recipe, feed = frame_feed(recipe, shop)
    training, held_out = split(feed, recipe.data)
    return recipe, training.ready(shop.report), replace(held_out, augment="none").ready(shop.report)
