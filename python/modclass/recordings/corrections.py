"""Telling the annotations that a new run may replace from those that a user has worked on."""

import hashlib
import json
import math
from collections.abc import Iterable

import numpy as np

from .sigmf_metadata import Fields, edges_of, start_of, whole_number

CHECKSUM = "modclass:checksum"
LEAST_OVERLAP = 0.25
"""Two boxes that share this much of their union are on the same signal."""


def checksum(annotation: Fields) -> str:
    """An editor may reorder the keys, and write 1.0 as 1."""
    content = json.loads(json.dumps({key: annotation[key] for key in annotation.keys() - {CHECKSUM}}), parse_int=float)
    return hashlib.blake2b(json.dumps(content, sort_keys=True).encode(), digest_size=6).hexdigest()


def sealed(annotation: Fields) -> Fields:
    return annotation | {CHECKSUM: checksum(annotation)}


def is_untouched(annotation: Fields) -> bool:
    return CHECKSUM in annotation and annotation[CHECKSUM] == checksum(annotation)


def corners(annotation: Fields) -> tuple[float, float, float, float]:
    """Its first sample and lower edge, and then its end and upper edge."""
    start = start_of(annotation)
    low, high = edges_of(annotation)
    end = start + whole_number(annotation, "core:sample_count")
    return start, -math.inf if low is None else low, end, math.inf if high is None else high


def not_covered(fresh: list[Fields], corrected: Iterable[Fields]) -> list[Fields]:
    """Each corrected annotation takes the place of the fresh one that is most like it."""
    fresh = sorted(fresh, key=corners)
    boxes = np.array([corners(each) for each in fresh], float).reshape(-1, 4)
    starts, covered = boxes[:, 0].copy(), set()
    for annotation in corrected:
        start, _, end, _ = box = np.array(corners(annotation), float)
        first, last = starts.searchsorted([start - (end - start) / LEAST_OVERLAP, end])
        near = boxes[first:last]
        boxed = np.where(np.isinf(box), near, box)  # A missing edge agrees with any.
        shared = (np.minimum(near, boxed)[:, 2:] - np.maximum(near, boxed)[:, :2]).clip(0).prod(1)
        union = (near[:, 2:] - near[:, :2]).prod(1) + (boxed[:, 2:] - boxed[:, :2]).prod(1) - shared
        overlap = np.divide(shared, union, out=np.zeros_like(shared), where=union > 0)
        if overlap.max(initial=0) >= LEAST_OVERLAP:
            covered.add(first + overlap.argmax())
    return [each for index, each in enumerate(fresh) if index not in covered]
