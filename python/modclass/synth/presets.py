"""Sets of frames that are always made the same way, so that models can be compared on them."""

from collections.abc import Callable
from typing import NamedTuple

from numpy.random import Generator

from ..common.choices import PresetName
from ..labels import LABELS, RADIOML_2016
from .captures import Conditions
from .frames import Frames, synthesise


class Preset(NamedTuple):
    labels: tuple[str, ...]
    make: Callable[[Generator, int], Frames]


def challenge(rng: Generator, count: int) -> Frames:
    """After the Army's challenge: 1024 samples at about 3 to 20 a symbol. Half have channel and receiver faults."""
    return synthesise(
        rng, LABELS, count, 1024, Conditions(snr_db=(-10, 20), bandwidth=(0.06, 0.4), impaired=0.5, bursts=0)
    )


def radioml2016(rng: Generator, count: int) -> Frames:
    from .radioml import rebuild  # It starts GNU Radio.

    return rebuild(rng, count)


PRESETS: dict[PresetName, Preset] = {
    "challenge": Preset(LABELS, challenge),
    "radioml2016": Preset(RADIOML_2016, radioml2016),
}
