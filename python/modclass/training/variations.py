"""Training examples from users' annotated recordings, through the same detector that will meet their like."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.random import Generator

from .. import modclass_python as native
from ..arrays import Reals, Samples
from ..labels import NOISE
from ..looks import take_looks
from ..model.inputs import Input
from ..synth import Truth
from ..synth.basics import chance, log_uniform, tone, white_noise
from .annotations import Annotated
from .examples import shared_samples

LONGEST_EXCERPT = 1 << 18
MARGIN = 4096
FEWEST_CYCLES = 400
LEAST_SNR = 10 ** (8 / 10)


def sight(iq: Samples, truth: Truth) -> native.Sighting | None:
    """What the detector makes of the signal."""

    def shared_energy(seen: native.Sighting) -> float:
        is_there = abs(seen.occupied.center - truth.offset) < (truth.bandwidth + seen.occupied.width) / 2
        is_floor = seen.backdrop and truth.bandwidth < 0.5 * seen.occupied.width
        return seen.power * shared_samples(seen, truth) * is_there * (not is_floor) + (truth.label == NOISE)

    detector = native.Detector(1)
    best = max((seen for seen in detector.push(iq) + detector.flush() if len(seen.iq)), key=shared_energy, default=None)
    return best if best is not None and shared_energy(best) > 0 else None


def excerpt(source: Annotated, first: int, count: int) -> tuple[Samples, Truth]:
    """Part of the signal with any quiet that lies next to it, and its place in those samples."""
    truth = source.truth
    begin = max(first - MARGIN, 0) if first == truth.start else first
    end = first + count + (MARGIN if first + count == truth.start + truth.count else 0)
    return source.recording.excerpt(begin, end - begin), Truth(
        truth.label, first - begin, count, truth.offset, truth.bandwidth, math.nan
    )


def inputs_of(seen: native.Sighting | None, kind: Input) -> Reals:
    return (
        np.zeros((0, *kind.shape), np.float32)
        if seen is None
        else kind.prepare(take_looks(seen.iq, kind.look_size), seen.iq_band)[0]
    )


def as_recorded(source: Annotated, kind: Input) -> Reals:
    """One input for each look; none if the detector finds nothing there."""
    return inputs_of(sight(*excerpt(source, source.truth.start, min(source.truth.count, LONGEST_EXCERPT))), kind)


def variations(rng: Generator, sources: Sequence[Annotated], kind: Input, count: int) -> Iterator[Reals]:
    """Other stretches, offsets and levels of noise, so that the network learns the signal and not the recording."""
    for turn in range(count):
        source = sources[turn % len(sources)]
        truth = source.truth
        longest = min(truth.count, LONGEST_EXCERPT)
        size = int(log_uniform(rng, min(FEWEST_CYCLES / max(truth.bandwidth, 1e-4), longest), longest) + 0.5)
        iq, place = excerpt(source, truth.start + int(rng.integers(truth.count - size + 1)), size)
        seen = sight(iq, place)
        if seen is not None and seen.occupied.snr > 2 * LEAST_SNR and chance(rng, 0.6):
            snr = log_uniform(rng, LEAST_SNR, min(seen.occupied.snr, 1e4))
            noise = white_noise(rng, len(iq)) * np.float32(math.sqrt(seen.power / seen.occupied.width / snr))
            shift = rng.uniform(-1, 1) / 1024
            seen = sight(iq * tone(len(iq), shift) + noise, place)
        yield from inputs_of(seen, kind)
