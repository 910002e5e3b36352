"""Training examples from the generator, through the same code that real signals pass through."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.random import Generator

from .. import modclass_python as native
from ..arrays import Indices, Reals
from ..labels import CARRIER, NOISE
from ..looks import take_looks
from ..synth import Capture, Truth, capture
from ..synth.basics import fast_length, log_uniform, pick
from .recipe import Recipe

Example = tuple[Reals, str]


def shows(band: native.Band, count: int, truth: Truth) -> bool:
    """Whether the band that was found holds enough of a signal to bear its label.

    Teaching that noise is QPSK, or that a bare carrier is AM, would only blunt the model on noise and carriers.
    """
    if abs(band.center - truth.offset) > (band.width + truth.bandwidth) / 2:
        return False
    if band.snr == 0:
        return truth.bandwidth > 0.6
    return truth.label == CARRIER or band.width > 0.15 * truth.bandwidth or band.width * count > 64


def from_frame(recipe: Recipe, made: Capture) -> Iterator[Example]:
    inputs, measured = recipe.input.prepare(made.iq[None])
    if not made.signals:
        yield inputs[0], NOISE
    elif not measured or shows(measured[0].occupied, len(made.iq), made.signals[0]):
        yield inputs[0], made.signals[0].label


def shared_samples(seen: native.Sighting, truth: Truth) -> int:
    end = min(seen.sample_start + seen.sample_count, truth.start + truth.count)
    return max(end - max(seen.sample_start, truth.start), 0)


def from_detections(rng: Generator, recipe: Recipe, made: Capture) -> Iterator[Example]:
    """The sighting that holds most of the signal, or one of what the detector finds in noise."""
    detector = native.Detector(1)
    sightings = [seen for seen in detector.push(made.iq) + detector.flush() if len(seen.iq)]
    label = NOISE
    if made.signals:
        truth = made.signals[0]
        label = truth.label
        fitting = [
            seen
            for seen in sightings
            if shared_samples(seen, truth) > 0.6 * seen.sample_count and shows(seen.occupied, seen.sample_count, truth)
        ]
        sightings = sorted(fitting, key=lambda seen: seen.power * seen.sample_count)[-1:]
    for seen in [pick(rng, sightings)] if sightings else []:
        inputs, _ = recipe.input.prepare(take_looks(seen.iq, recipe.input.look_size), seen.iq_band)
        yield from ((row, label) for row in inputs)


def stream(rng: Generator, recipe: Recipe) -> Iterator[Example]:
    shares = np.array([source.share for source in recipe.data.sources])
    signals = [label for label in recipe.labels if label != NOISE]
    while True:
        source = recipe.data.sources[rng.choice(len(shares), p=shares / shares.sum())]
        # The detector sees many kinds of noise, and finds several things in each.
        is_noise = NOISE in recipe.labels and rng.random() < recipe.data.noise_share * (2 if source.detect else 1)
        count = min(fast_length(log_uniform(rng, *source.samples)), source.samples[1])
        made = capture(rng, NOISE if is_noise else pick(rng, signals), count, source.conditions)
        yield from from_detections(rng, recipe, made) if source.detect else from_frame(recipe, made)


def make_shard(recipe: Recipe, number: int) -> tuple[Reals, Indices]:
    """Inputs, and indices into the recipe's labels. They depend on the recipe's seed and `number` alone."""
    inputs, labels = zip(*islice(stream(np.random.default_rng([recipe.seed, number]), recipe), recipe.data.shard), strict=True)
    return np.stack(inputs), np.array([recipe.labels.index(label) for label in labels])
