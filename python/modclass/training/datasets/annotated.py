"""Frames from the annotations of a SigMF recording."""

from collections.abc import Iterator

import numpy as np
from scipy.signal import resample_poly

from ...common.arrays import Samples
from ...recordings import Recording
from ...synth.basics import tone
from ...synth.frames import Frames
from ..annotations import Annotated, annotations_of

SAMPLES_PER_CYCLE = 3
"""Of the bandwidth, at least: about what the detector gives a model."""
READ_AT_ONCE = 1 << 22


def cut(source: Annotated, samples: int) -> Iterator[Samples]:
    """Tuned and decimated. A signal that is shorter than one frame is repeated, as a model would repeat it."""
    truth = source.truth
    decimation = max(min(int(1 / max(SAMPLES_PER_CYCLE * truth.bandwidth, 1e-4)), truth.count // 32), 1)
    span = samples * decimation
    step = max(READ_AT_ONCE // span, 1) * span
    for first in range(0, max(truth.count - span, 0) + 1, step):
        iq = source.recording.excerpt(truth.start + first, min(step, truth.count - first))
        iq = resample_poly(iq * tone(len(iq), -truth.offset), 1, decimation)
        yield np.resize(iq, (max(len(iq) // samples, 1), samples)).astype(np.complex64)


def frames_in(recording: Recording, samples: int) -> Frames:
    parts = [(iq, source.truth.label) for source in annotations_of(recording) for iq in cut(source, samples)]
    return Frames.joined(
        [Frames(iq, np.full(len(iq), name), np.full(len(iq), np.nan, np.float32)) for iq, name in parts]
    )
