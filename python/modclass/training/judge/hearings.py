"""Examples for the judge: the boxes that the detector puts to it while it searches generated bands."""

import numpy as np

from ... import modclass_python as native
from ...common.arrays import Reals, Samples
from ...synth.bands import band
from ..shards import Arrays
from .targets import Boxes, targets

MOST_PER_BAND = 200
PLAIN_SHARE = 0.3


def hear(iq: Samples, sample_rate: float, weights: Reals | None) -> tuple[Reals, Reals]:
    """The rows of `Boxes`, and the appearance of each."""
    detector = native.Detector(sample_rate, judge=weights)
    detector.take_hearings()
    detector.push(iq)
    detector.flush()
    return detector.take_hearings()


def make_shard(seed: tuple[int, ...], size: int, weights: Reals, number: int) -> Arrays:
    """Appearances, targets, and how many boxes each stands for.

    Most boxes are plainly nothing, so few of those are kept. No band gives many, or the crowded would drown the rest.
    """
    rng, rows = np.random.default_rng([*seed, number]), list[Arrays]()
    while sum(len(counts) for _, _, counts in rows) < size:
        made = band(rng)
        heard, seen = hear(made.iq, made.sample_rate, weights)
        boxes = Boxes(*heard.T)
        answers = targets(boxes, made)
        odds = np.clip(20 * np.maximum(boxes.score, answers[:, [0, 2]].max(1)), PLAIN_SHARE, 1)
        kept = rng.random(len(odds)) < odds * min(MOST_PER_BAND / (odds.sum() + 1), 1)
        rows.append((seen[kept].astype(np.float16), answers[kept], 1 / odds[kept].astype(np.float32)))
    return tuple(np.concatenate(column)[:size] for column in zip(*rows, strict=True))
