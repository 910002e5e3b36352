"""Audio as WAV, bits as text, and pulses as rtl_433 reads them."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile

from ..common.files import replacing
from .results import Demodulated
from .symbols import Times

# rtl_433's own limits, from its pulse_data.h. Its decoders expect packages as its detector would have cut them.
MOST_PULSES = 1200
SHORTEST_BREAK_US = 10_000
LONGEST_GAP_US = 100_000
GAP_RATIO = 10


def write_audio(path: Path, result: Demodulated) -> None:
    with replacing(path) as scratch, scratch.open("wb") as file:
        soundfile.write(file, result.audio, round(result.audio_rate or 0), "PCM_16", format="WAV")


def write_bits(path: Path, result: Demodulated) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(b"".join((row + ord("0")).tobytes() + b"\n" for row in result.rows))


def packages_of(pulses_us: Times) -> Iterator[list[tuple[int, int]]]:
    """Of each pulse's width and the gap after it."""
    package: list[tuple[int, int]] = []
    widest = 0.0
    for (rise, fall), following in zip(pulses_us, np.append(pulses_us[1:, 0], np.inf), strict=False):
        widest = max(widest, fall - rise)
        limit = min(max(GAP_RATIO * widest, SHORTEST_BREAK_US), LONGEST_GAP_US)
        package.append((round(fall - rise), round(min(max(following - fall, 0), limit + 1))))
        if following - fall > limit or len(package) == MOST_PULSES - 1:
            yield package
            package, widest = [], 0


def write_pulses(path: Path, pulses: Times, sample_rate: float, frequency: float) -> None:
    """The pulses are in samples, and in order."""
    lines = [";pulse data", ";version 1", ";timescale 1us"]
    for package in packages_of(pulses * (1e6 / sample_rate)):
        lines += [f";ook {len(package)} pulses", f";freq1 {frequency:.0f}"]
        lines += [*(f"{width} {gap}" for width, gap in package), ";end"]
    with replacing(path) as scratch:
        scratch.write_text("\n".join(lines) + "\n")
