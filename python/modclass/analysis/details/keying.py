"""Details that follow from what has been measured already."""

from collections.abc import Sequence
from itertools import pairwise

from ...labels import TONES
from ...signals import Details
from ..measurements import Reading

FEWEST_INTERVALS = 3
JITTER = 0.03


def tone_details(modulation: str | None, reading: Reading) -> Details:
    if modulation not in TONES or not reading.deviation:
        return {}
    spacing = 2 * reading.deviation / (TONES[modulation] - 1)
    return {
        "tone_spacing_hz": spacing,
        **({"modulation_index": spacing / rate} if (rate := reading.symbol_rate) else {}),
    }


def burst_period(starts: Sequence[float]) -> Details:
    """The interval that most of an emitter's transmissions keep. Some may have been missed."""
    if len(starts) <= FEWEST_INTERVALS:
        return {}
    intervals = sorted(later - earlier for earlier, later in pairwise(starts))
    usual = intervals[(len(intervals) - 1) // 2]
    kept = [each for each in intervals if abs(each - usual) < JITTER * usual]
    return {"burst_period_s": sum(kept) / len(kept)} if len(kept) >= max(FEWEST_INTERVALS, 0.6 * len(intervals)) else {}
