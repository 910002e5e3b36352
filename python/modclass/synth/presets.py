"""Sets of frames that are always made the same way, so that models can be compared on them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from ..common.arrays import Samples
from ..common.choices import PresetName
from ..labels import LABELS, RADIOML_2016
from .basics import tone
from .captures import Capture, Conditions, capture
from .frames import Frames

CHALLENGE = Conditions(snr_db=(-10, 20), bandwidth=(0.06, 0.4), impaired=0.5, bursts=0)
TUNING_ERROR = 0.1
"""In cycles per sample. The published networks have no stage that finds a signal, and were given it tuned in."""


class Preset(NamedTuple):
    labels: tuple[str, ...]
    make: Callable[[Generator, int], Frames]


def tuned_in(rng: Generator, made: Capture) -> Samples:
    """A signal that is far from the centre is brought near it. Noise is moved as often, lest the move give it away."""
    offset = made.signals[0].offset if made.signals else rng.uniform(-0.25, 0.25)
    if abs(offset) <= TUNING_ERROR:
        return made.iq
    return made.iq * tone(len(made.iq), rng.uniform(-TUNING_ERROR, TUNING_ERROR) - offset)


def challenge(rng: Generator, count: int) -> Frames:
    """After the Army's challenge: 1024 samples at about 3 to 20 a symbol, roughly tuned in. Half have channel and
    receiver faults."""
    labels = np.resize(LABELS, count)
    made = [capture(rng, label, 1024, CHALLENGE) for label in labels.tolist()]
    snr = [each.whole_band_snr_db for each in made]
    return Frames(np.stack([tuned_in(rng, each) for each in made]), labels, np.array(snr, np.float32))


def radioml2016(rng: Generator, count: int) -> Frames:
    from .radioml import rebuild  # It starts GNU Radio.

    return rebuild(rng, count)


PRESETS: dict[PresetName, Preset] = {
    "challenge": Preset(LABELS, challenge),
    "radioml2016": Preset(RADIOML_2016, radioml2016),
}
