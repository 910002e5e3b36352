"""Judging frames, bursts and images that each hold one signal, with no detector before them."""

from collections.abc import Sequence

import numpy as np

from .. import modclass_python as native
from ..common.arrays import Reals, Samples
from ..model import Model
from ..model.model import softmax
from .evidence import Excerpt, examine
from .measurements import Measured
from .reports import Finding
from .verdicts import Verdict, decide


def judge_images(model: Model, images: Reals) -> list[Finding]:
    """[n, values]"""
    return [
        Finding(decide(row, model.card)) for row in softmax(model.logits(images.reshape(-1, *model.card.input.shape)))
    ]


def finding_in(iq: Samples, verdict: Verdict, measured: Sequence[Measured]) -> Finding:
    band = measured[len(measured) // 2].parameters.occupied
    power = float(np.vdot(iq, iq).real) / len(iq)
    if over_noise := band.snr * band.width:
        power *= over_noise / (1 + over_noise)
    return Finding(verdict, measured, band, power)


def judge_frames(model: Model, frames: Samples) -> list[Finding]:
    """[n, samples]: each gets the model's own answer."""
    inputs, parameters = model.prepare(frames)
    return [
        finding_in(frame, decide(row, model.card), [Measured(found, len(frame))])
        for frame, row, found in zip(frames, softmax(model.fused(inputs)), parameters, strict=True)
    ]


def judge_burst(model: Model, iq: Samples) -> Finding:
    """One whole signal of any length, which another detector has cut out."""
    (evidence,) = examine(model, [Excerpt(iq)])
    if evidence is None:
        raise ValueError(f"it holds {len(iq)} samples, and the least is {native.SHORTEST_FRAME}")
    return finding_in(iq, decide(evidence.probabilities, model.card), evidence.measured)
