"""Judging frames and images that each hold one signal, with no detector before them."""

import numpy as np

from .arrays import Reals, Samples
from .measurements import Measured
from .model import Model
from .model.model import softmax
from .reports import Finding
from .verdicts import decide


def judge_images(model: Model, images: Reals) -> list[Finding]:
    """[n, values]"""
    return [
        Finding(decide(row, model.card)) for row in softmax(model.logits(images.reshape(-1, *model.card.input.shape)))
    ]


def judge_frames(model: Model, frames: Samples) -> list[Finding]:
    """[n, looks, samples]: the looks at one signal are pooled."""
    count, looks, size = frames.shape
    inputs, parameters = model.prepare(frames.reshape(-1, size))
    findings = []
    for index, row in enumerate(softmax(model.fused(inputs).reshape(count, looks, -1).mean(1))):
        measured = [Measured(found, size) for found in parameters[index * looks : (index + 1) * looks]]
        band = measured[looks // 2].parameters.occupied
        power = float(np.vdot(frames[index], frames[index]).real) / (looks * size)
        if band.snr > 0:
            power *= band.snr * band.width / (1 + band.snr * band.width)
        findings.append(Finding(decide(row, model.card), measured, band, power))
    return findings
