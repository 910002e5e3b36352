"""Other views of a frame that bear the same label, for training and for fusing at test time."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ...common.arrays import Samples
from ...common.choices import AUGMENTATIONS, Augmentation
from ...errors import ModelError

SIDEBAND = re.compile(r"[UL]SB|(UPPER|LOWER).?SIDE", re.IGNORECASE)


class View(NamedTuple):
    turn: complex = 1
    mirrored: bool = False
    noise: float = 0
    """Its RMS over the frame's."""

    def of(self, frames: Samples) -> Samples:
        """Every frame gets the same noise, so that a verdict does not depend on its batch."""
        if self == View():
            return frames
        if self.noise:
            rng = np.random.default_rng(round(1000 * self.noise))
            noise = rng.standard_normal((1, 2 * frames.shape[1]), np.float32).view(np.complex64)
            level = np.linalg.norm(frames, axis=1, keepdims=True) * np.float32(
                self.noise / (2 * frames.shape[1]) ** 0.5
            )
            return frames + noise * level
        return (frames.conj() if self.mirrored else frames) * np.complex64(self.turn)


QUARTER_TURNS = (1, 1j, -1, -1j)
VIEWS: dict[Augmentation, tuple[View, ...]] = {
    "none": (View(),),
    "rotation": tuple(View(turn) for turn in QUARTER_TURNS),
    "flip": (View(), View(-1, True), View(1, True), View(-1)),
    "noise": tuple(View(noise=level) for level in (0, 0.09, 0.18, 0.36)),
    "rotation_flip": tuple(View(turn, mirrored) for mirrored in (False, True) for turn in QUARTER_TURNS),
}


def check_augmentation(name: str, labels: Iterable[str]) -> None:
    if name not in AUGMENTATIONS:
        raise ModelError(f"augment must be one of {', '.join(AUGMENTATIONS)}, not {name!r:.40}")
    if "flip" in name and (sidebands := [label for label in labels if SIDEBAND.search(label)]):
        raise ModelError(f"a flip mirrors the spectrum, so it cannot be used with the label {sidebands[0]!r}")
