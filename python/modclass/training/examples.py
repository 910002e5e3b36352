"""Training examples from the generator, through the same code that real signals pass through."""

from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np
from numpy.random import Generator

from .. import modclass_python as native
from ..analysis.evidence import Excerpt
from ..analysis.snapshots import take_snapshots
from ..common.arrays import Reals
from ..labels import CARRIER, NOISE, UNKNOWN
from ..model.inputs.kinds import FeatureInput
from ..model.inputs.pieces import pieces_of
from ..synth import Capture, capture
from ..synth.basics import chance, fast_length, log_uniform
from ..synth.untuned import untuned_capture
from .band_examples import band_excerpts
from .degrading import noisier, redetected
from .feeds import NO_LABEL
from .matching import detect, is_floor, is_on_carrier, matches, shows
from .recipe import Recipe
from .shards import Arrays

Example = tuple[Reals, str]
SPUR_WIDTH = 0.012
"""Anything narrower in an empty band is a spur, or what is left of DC. Only its frequency tells which."""
LEAST_UNKNOWN_DB = 8
"""Under this, noise hides what sets a waveform apart from every label."""


def from_frame(recipe: Recipe, made: Capture) -> Iterator[Example]:
    truth = made.signals[0] if made.signals else None
    if truth and truth.label == UNKNOWN and truth.snr_db < LEAST_UNKNOWN_DB:
        return
    (inputs,), measured = pieces_of(recipe.input, made.iq[None], None, recipe.augment)
    if truth and measured:
        band = measured[0].occupied
        if not (shows(band, len(made.iq), truth) or (reads_sidebands(recipe) and is_on_carrier(band, truth))):
            return
    yield from ((row, truth.label if truth else NOISE) for row in inputs)


def reads_sidebands(recipe: Recipe) -> bool:
    return isinstance(recipe.input, FeatureInput) and "sidebands-1" in recipe.input.groups


def takes_copies(recipe: Recipe) -> bool:
    """Features of a worse copy are new to a network. Its samples would not be."""
    return isinstance(recipe.input, FeatureInput)


def labelled(
    rng: Generator, detections: list[native.Detection], made: Capture
) -> Iterator[tuple[native.Detection, str]]:
    """The detection that holds most of the signal, and the backdrop; or what the detector finds in noise."""
    if not made.signals:
        for seen in (detections[index] for index in rng.permutation(len(detections))[:2]):
            yield seen, CARRIER if seen.occupied.width < SPUR_WIDTH else NOISE
        return
    truth = made.signals[0]
    yield from ((seen, NOISE) for seen in detections if is_floor(seen, truth) and chance(rng, 0.15))
    fitting = matches(detections, truth)
    yield from (
        (seen, truth.label) for seen in fitting if seen is fitting[-1] or (seen.backdrop and truth.bandwidth > 0.6)
    )


def from_excerpts(rng: Generator, recipe: Recipe, excerpts: Iterable[tuple[Excerpt, str]]) -> Iterator[Example]:
    for excerpt, label in excerpts:
        if label not in (*recipe.labels, UNKNOWN):
            continue
        for snapshot in take_snapshots(excerpt.iq, recipe.input.snapshot_size):
            copies = redetected(rng, snapshot, excerpt.band) if excerpt.band and takes_copies(recipe) else ()
            for iq, band in (snapshot, excerpt.band), *copies:
                yield from ((row, label) for row in pieces_of(recipe.input, iq[None], band, recipe.augment)[0][0])


def from_detections(rng: Generator, recipe: Recipe, made: Capture) -> Iterator[Example]:
    found = ((Excerpt.of(seen), label) for seen, label in labelled(rng, detect(made.iq), made))
    return from_excerpts(rng, recipe, found)


def stream(rng: Generator, recipe: Recipe) -> Iterator[Example]:
    shares = np.array([source.share for source in recipe.data.sources])
    while True:
        source = recipe.data.sources[rng.choice(len(shares), p=shares / shares.sum())]
        if source.detect == "bands":
            yield from from_excerpts(rng, recipe, band_excerpts(rng))
            continue
        favour = dict.fromkeys(recipe.labels, 1.0) | source.favour
        label = rng.choice(list(favour), p=np.divide(list(favour.values()), sum(favour.values())))
        count = min(fast_length(log_uniform(rng, *source.samples)), source.samples[1])
        made = (untuned_capture if source.untuned else capture)(rng, str(label), count, source.conditions)
        if not source.detect:
            copies = noisier(rng, made, source.conditions.snr_db[0]) if takes_copies(recipe) else ()
            for each in made, *copies:
                yield from from_frame(recipe, each)
        elif label != UNKNOWN or made.signals[0].snr_db >= LEAST_UNKNOWN_DB:
            yield from from_detections(rng, recipe, made)


def make_shard(recipe: Recipe, number: int) -> Arrays:
    """Inputs, and indices into the recipe's labels. They depend on the recipe's seed and `number` alone."""
    examples = islice(stream(np.random.default_rng([recipe.seed, number]), recipe), recipe.data.shard)
    inputs, labels = zip(*examples, strict=True)
    targets = [NO_LABEL if label == UNKNOWN else recipe.labels.index(label) for label in labels]
    return np.stack(inputs).astype(np.float16), np.array(targets)
