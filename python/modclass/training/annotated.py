"""Training examples from users' annotated recordings, through the same detector that will meet their like."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from .. import modclass_python as native
from ..arrays import Reals, Samples
from ..errors import RecordingError
from ..labels import LABELS, NOISE, UNKNOWN
from ..looks import take_looks
from ..model.inputs import Input
from ..recordings import Recording
from ..recordings.sigmf_reader import Fields, number, origin_of, whole_number
from ..synth import Truth
from ..synth.basics import chance, log_uniform, tone, white_noise
from .examples import shared_samples

LONGEST_EXCERPT = 1 << 18
MARGIN = 4096
FEWEST_CYCLES = 400
LEAST_SNR = 10 ** (8 / 10)


@dataclass(frozen=True)
class Annotated:
    recording: Recording
    truth: Truth
    """In samples and cycles per sample. Its SNR is not known."""


def read_truth(recording: Recording, fields: Fields) -> Truth:
    start = whole_number(fields, "core:sample_start") - origin_of(recording.metadata)
    total = recording.sample_count or 0
    if not 0 <= start < total:
        raise RecordingError(f"an annotation starts at sample {start}, outside its {total} samples")
    tuning = [each.tuning for each in recording.stretches if each.tuning.anchor <= start][-1]
    low, high = (number(fields, f"core:freq_{edge}_edge") for edge in ("lower", "upper"))
    offset, width = 0.0, 1.0
    if low is not None and high is not None:
        # SigMF has edges on the air where the tuning is known, but many programs write them about 0 all the same.
        offset = min((low + high) / 2 - (tuning.center_hz or 0), (low + high) / 2, key=abs) / tuning.rate
        width = abs(high - low) / tuning.rate
    if abs(offset) > 0.5:
        raise RecordingError(f"the annotation at sample {start} lies outside the recorded band")
    name = str(fields["core:label"]).strip()
    count = min(whole_number(fields, "core:sample_count", total), total - start)
    return Truth(name.upper() if name.upper() in LABELS else name, start, count, offset, width, math.nan)


def annotations_of(recording: Recording) -> list[Annotated]:
    try:
        labelled = [
            each
            for each in recording.metadata.get("annotations", [])
            if str(each.get("core:label") or "").strip() not in ("", UNKNOWN)
        ]
        if not labelled:
            raise RecordingError("it has no annotation with a core:label")
        return [Annotated(recording, read_truth(recording, fields)) for fields in labelled]
    except RecordingError as error:
        raise RecordingError(f"{recording.name}: {error}") from error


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
