"""A frame that is longer than one input, or is seen in several views, becomes several. Their logits are averaged."""

import numpy as np

from ... import modclass_python as native
from ...common.arrays import Samples
from ...common.choices import Augmentation
from .augmentation import VIEWS, View
from .kinds import Input, Prepared

BATCH = 256
"""How many inputs a network is given at once."""


def pieces_of(
    kind: Input, frames: Samples, band: native.Band | None = None, augment: Augmentation = "none", measure: bool = False
) -> Prepared:
    """[n, samples] -> [n, pieces, *kind.shape], and what was measured on the plain view."""
    count, size = kind.parts(frames.shape[1])
    parts = frames[:, : count * size].reshape(len(frames) * count, size)
    mirrored = band and native.Band(-band.center, band.width, band.snr)
    views = [
        kind.prepare(view.of(parts), mirrored if view.mirrored else band, measure and view == View())
        for view in VIEWS[augment]
    ]
    inputs = views[0][0] if len(views) == 1 else np.stack([each for each, _ in views], 1)
    return inputs.reshape(len(frames), count * len(views), *kind.shape), views[0][1]
