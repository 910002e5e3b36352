"""Training examples from users' annotated recordings, through the same detector that will meet their like."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from .. import modclass_python as native
from ..analysis.snapshots import take_snapshots
from ..common.arrays import Reals, Samples
from ..labels import NOISE
from ..model.inputs.kinds import Input
from ..synth import Truth
from ..synth.basics import chance, log_uniform, tone, white_noise
from .annotations import Annotated
from .matching import detect, matches

LONGEST_EXCERPT = 1 << 18
MARGIN = 4096
FEWEST_CYCLES = 400
LEAST_SNR = 10 ** (8 / 10)


def find(iq: Samples, truth: Truth) -> native.Detection | None:
    """What the detector makes of the signal. In noise, that is whatever it finds."""
    detections = detect(iq)
    # An annotation may mark only a part of a longer transmission.
    found = matches(detections, truth) or matches(detections, replace(truth, start=0, count=len(iq)))
    return next(reversed(found or detections * (truth.label == NOISE)), None)


def excerpt(source: Annotated, first: int, count: int) -> tuple[Samples, Truth]:
    """Part of the signal with any quiet that lies next to it, and its place in those samples."""
    truth = source.truth
    begin = max(first - MARGIN, 0) if first == truth.start else first
    end = first + count + (MARGIN if first + count == truth.start + truth.count else 0)
    place = Truth(truth.label, first - begin, count, truth.offset, truth.bandwidth, math.nan)
    return source.recording.excerpt(begin, end - begin), place


def as_recorded(source: Annotated) -> native.Detection | None:
    return find(*excerpt(source, source.truth.start, min(source.truth.count, LONGEST_EXCERPT)))


def variations(rng: Generator, sources: Sequence[Annotated], kind: Input, count: int) -> Iterator[Reals]:
    """Other excerpts, offsets and levels of noise, so that the network learns the signal and not the recording."""
    for turn in range(count):
        source = sources[turn % len(sources)]
        truth = source.truth
        longest = min(truth.count, LONGEST_EXCERPT)
        size = int(log_uniform(rng, min(FEWEST_CYCLES / max(truth.bandwidth, 1e-4), longest), longest) + 0.5)
        iq, place = excerpt(source, truth.start + int(rng.integers(truth.count - size + 1)), size)
        seen = find(iq, place)
        if seen is not None and seen.occupied.snr > 2 * LEAST_SNR and chance(rng, 0.6):
            snr = log_uniform(rng, LEAST_SNR, min(seen.occupied.snr, 1e4))
            noise = white_noise(rng, len(iq)) * np.float32(math.sqrt(seen.power / seen.occupied.width / snr))
            shift = rng.uniform(-1, 1) / 1024
            seen = find(iq * tone(len(iq), shift) + noise, place)
        if seen is not None:
            yield from kind.prepare(take_snapshots(seen.iq, kind.snapshot_size), seen.iq_band)[0]
