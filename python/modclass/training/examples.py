"""Training examples from the generator, through the same code that real signals pass through."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.random import Generator

from .. import modclass_python as native
from ..arrays import Reals
from ..labels import CARRIER, NOISE, UNKNOWN
from ..looks import take_looks
from ..model.pieces import pieces_of
from ..synth import Capture, Truth, capture
from ..synth.basics import chance, fast_length, log_uniform
from .feeds import NO_LABEL
from .recipe import Recipe
from .shards import Arrays

Example = tuple[Reals, str]
SPUR_WIDTH = 0.012
"""Anything narrower in an empty band is a spur, or what is left of DC. Only its frequency tells which."""
LEAST_STRANGE_DB = 8
"""Under this, noise hides what makes a waveform strange."""


def shows(band: native.Band, count: int, truth: Truth) -> bool:
    """Whether the band that was found holds enough of a signal to bear its label.

    Teaching that noise is QPSK, or that a bare carrier is AM, would only blunt the model on noise and carriers.
    """
    if abs(band.center - truth.offset) > (band.width + truth.bandwidth) / 2:
        return False
    if band.snr == 0:
        return truth.bandwidth > 0.6
    return truth.label == CARRIER or band.width > 0.3 * truth.bandwidth or band.width * count > 100


def from_frame(recipe: Recipe, made: Capture) -> Iterator[Example]:
    (inputs,), measured = pieces_of(recipe.input, made.iq[None], None, recipe.augment)
    if not (made.signals and measured) or shows(measured[0].occupied, len(made.iq), made.signals[0]):
        yield from ((row, made.signals[0].label if made.signals else NOISE) for row in inputs)


def shared_samples(seen: native.Sighting, truth: Truth) -> int:
    end = min(seen.sample_start + seen.sample_count, truth.start + truth.count)
    return max(end - max(seen.sample_start, truth.start), 0)


def labelled(rng: Generator, sightings: list[native.Sighting], made: Capture) -> Iterator[tuple[native.Sighting, str]]:
    """The sighting that holds most of the signal, and the backdrop; or what the detector finds in noise."""
    if not made.signals:
        for seen in (sightings[index] for index in rng.permutation(len(sightings))[:2]):
            yield seen, CARRIER if seen.occupied.width < SPUR_WIDTH else NOISE
        return
    truth = made.signals[0]
    fitting = []
    for seen in sightings:
        if seen.backdrop and truth.bandwidth * truth.count < 0.3 * seen.occupied.width * seen.sample_count:
            if chance(rng, 0.15):  # The floor around a signal is not that signal.
                yield seen, NOISE
        elif shared_samples(seen, truth) > 0.6 * seen.sample_count and shows(seen.occupied, seen.sample_count, truth):
            fitting.append(seen)
    fitting.sort(key=lambda seen: seen.power * seen.sample_count)
    yield from (
        (seen, truth.label) for seen in fitting if seen is fitting[-1] or (seen.backdrop and truth.bandwidth > 0.6)
    )


def from_detections(rng: Generator, recipe: Recipe, made: Capture) -> Iterator[Example]:
    detector = native.Detector(1)
    sightings = [seen for seen in detector.push(made.iq) + detector.flush() if len(seen.iq)]
    for seen, label in labelled(rng, sightings, made):
        if label in recipe.labels or label == UNKNOWN:
            looks, _ = pieces_of(
                recipe.input, take_looks(seen.iq, recipe.input.look_size), seen.iq_band, recipe.augment
            )
            yield from ((row, label) for pieces in looks for row in pieces)


def stream(rng: Generator, recipe: Recipe) -> Iterator[Example]:
    shares = np.array([source.share for source in recipe.data.sources])
    while True:
        source = recipe.data.sources[rng.choice(len(shares), p=shares / shares.sum())]
        favour = dict.fromkeys(recipe.labels, 1.0) | source.favour
        label = rng.choice(list(favour), p=np.divide(list(favour.values()), sum(favour.values())))
        count = min(fast_length(log_uniform(rng, *source.samples)), source.samples[1])
        made = capture(rng, str(label), count, source.conditions)
        if label == UNKNOWN and made.signals[0].snr_db < LEAST_STRANGE_DB:
            continue
        yield from from_detections(rng, recipe, made) if source.detect else from_frame(recipe, made)


def make_shard(recipe: Recipe, number: int) -> Arrays:
    """Inputs, and indices into the recipe's labels. They depend on the recipe's seed and `number` alone."""
    inputs, labels = zip(
        *islice(stream(np.random.default_rng([recipe.seed, number]), recipe), recipe.data.shard), strict=True
    )
    return np.stack(inputs).astype(np.float16), np.array(
        [NO_LABEL if label == UNKNOWN else recipe.labels.index(label) for label in labels]
    )
