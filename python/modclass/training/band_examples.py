"""Excerpts from whole generated bands, just as the classifier would be given them, each with its true label."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from .. import modclass_python as native
from ..analysis.evidence import Excerpt
from ..analysis.gathering import Gatherer
from ..labels import CARRIER, NOISE
from ..synth.bands import Band, band
from .judge.targets import Boxes, fit_to

MOST_PER_BAND = 14
LINE_CYCLES = 60
FAINT = 2.5
"""A false detection that is no further over the floor than this is a ripple in it."""


def place_of(seen: native.Detection, excerpt: Excerpt) -> tuple[float, ...]:
    """A row of `Boxes`, whose window is the excerpt itself."""
    end = min(seen.sample_start + seen.sample_count, seen.iq_start + len(seen.iq) * seen.decimation)
    start, found = end - len(excerpt.iq) * seen.decimation, seen.occupied
    return start, end, found.center - found.width / 2, found.center + found.width / 2, start, end, 0, seen.score


def label_of(seen: native.Detection, excerpt: Excerpt, made: Band) -> str | None:
    """None where no label would be fair: a part of a signal, two of them, or the image of one."""
    boxes = Boxes(*np.array([place_of(seen, excerpt)]).T)
    fits = np.array([fit_to(sent, boxes, made) for sent in made.transmissions]).reshape(-1, 3)
    (held, pure, power), width = fits.T, seen.occupied.width
    if (held > 0.3).sum() == 1 and held.max() > 0.7 and pure[held.argmax()] > 0.5:
        truth = made.transmissions[held.argmax()].truth
        is_at_rest = truth.label not in (CARRIER, "OOK") and width < 0.2 * truth.bandwidth
        return None if is_at_rest else truth.label
    if power.sum() > 0.05 * seen.power:
        return None
    if seen.sample_count * width < LINE_CYCLES and not seen.backdrop:
        return CARRIER
    return NOISE if seen.backdrop or seen.occupied.snr < FAINT or not made.transmissions else None


def band_excerpts(rng: Generator) -> Iterator[tuple[Excerpt, str]]:
    made = band(rng)
    detector, gatherer = native.Detector(made.sample_rate), Gatherer()
    found = [(seen, each.excerpt) for seen in detector.push(made.iq) + detector.flush() if (each := gatherer.add(seen))]
    for index in rng.permutation(len(found))[:MOST_PER_BAND]:
        seen, excerpt = found[int(index)]
        if label := label_of(seen, excerpt, made):
            yield excerpt, label
