"""Which pauses end a transmission. The detector gives a new record after some that do not."""

from collections.abc import Iterable

from ..signals import Signal

VOICE_HANG = 1.0
"""Seconds. With no carrier, nothing is sent between phrases."""
BRIEFEST_PHRASE = 0.02
"""Seconds: a fast dot. Clicks that are briefer may be misnamed as a voice."""
FADE, LONG = 0.2, 1.0
"""Seconds. So short a pause beside so long a transmission is a fade, and not a gap between packets."""
ROUNDING = 1e-7
RETUNE_SLACK = 0.08
"""Seconds by which a radio's buffers blur where a dwell begins and ends."""

Span = tuple[float, float]
"""A start and an end, in seconds."""


def goes_on(began: float, ended: float, start: float, end: float, signal: Signal) -> bool:
    """Whether two spans of such a signal are one transmission. Either may come first."""
    pause = start - ended if start > began else began - end
    if pause <= ROUNDING or pause > VOICE_HANG or signal.scanned_s is not None or not signal.sample_rate:
        return pause <= ROUNDING
    longer = max(ended - began, end - start)
    if signal.label in ("SSB", "DSB") or signal.system == "Morse":
        return longer >= BRIEFEST_PHRASE
    return pause <= FADE and longer >= LONG


def outlasts_absence(pause: float, silence: float) -> bool:
    """Whether a scan left a signal on and found it on. Of the pause between its records, it heard only the silence."""
    return abs(silence) < RETUNE_SLACK and pause > max(2 * silence, RETUNE_SLACK / 4)


def joined(spans: Iterable[Span], signal: Signal) -> list[Span]:
    """In order, with the parts of each transmission made one."""
    whole: list[Span] = []
    for start, end in sorted(spans):
        if whole and goes_on(*whole[-1], start, end, signal):
            whole[-1] = whole[-1][0], max(whole[-1][1], end)
        else:
            whole.append((start, end))
    return whole


def length_of(spans: Iterable[Span]) -> float:
    return sum(end - start for start, end in spans)
