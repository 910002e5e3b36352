"""Audio as WAV, bits as text, and pulses as rtl_433 reads them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import soundfile

from ..common.arrays import text_of
from ..common.files import replacing
from ..signals import Signal
from .demodulator import is_voice, modulation_of, obstacle_of
from .line_codes import widths_and_gaps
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
        scratch.write_text("".join(f"{text_of(row)}\n" for row in result.rows))


def packages_of(pulses_us: Times) -> Iterator[list[tuple[int, int]]]:
    """Of each pulse's width and the gap after it."""
    package: list[tuple[int, int]] = []
    widest = 0.0
    for width, gap in zip(*widths_and_gaps(pulses_us), strict=True):
        widest = max(widest, width)
        limit = min(max(GAP_RATIO * widest, SHORTEST_BREAK_US), LONGEST_GAP_US)
        package.append((round(width), round(min(max(gap, 0), limit + 1))))
        if gap > limit or len(package) == MOST_PULSES - 1:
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


class Folder:
    """A file for each signal. The pulses of an emitter share one, since decoders compare a remote's repeats."""

    def __init__(self, path: Path, prefix: str, signals: Iterable[Signal]) -> None:
        self.path, self.prefix = path, prefix
        self.repeats: dict[int | None, list[Signal]] = defaultdict(list)
        self.pulses: dict[int | None, list[Times]] = defaultdict(list)
        for signal in signals:
            if modulation_of(signal) == "OOK" and not obstacle_of(signal):
                self.repeats[signal.emitter].append(signal)

    def path_of(self, signal: Signal, suffix: str) -> Path:
        return self.path / f"{self.prefix}-{signal.id:05}{suffix}"

    def paths_of(self, signal: Signal) -> list[Path]:
        if obstacle_of(signal):
            return []
        if modulation_of(signal) == "OOK":
            return [self.path_of(signal, ".txt"), self.path_of(self.repeats[signal.emitter][0], ".ook")]
        return [self.path_of(signal, ".wav" if is_voice(signal) else ".txt")]

    def write(self, signal: Signal, result: Demodulated) -> list[Path]:
        """Gives the files that hold it. That of an emitter's pulses is written with the last of them."""
        if not (paths := self.paths_of(signal)):
            return []
        self.path.mkdir(parents=True, exist_ok=True)
        (write_audio if result.audio is not None else write_bits)(paths[0], result)
        if paths[1:]:
            self.pulses[signal.emitter].append(result.pulses)
            if len(self.pulses[signal.emitter]) == len(self.repeats[signal.emitter]):
                pulses = np.concatenate(self.pulses.pop(signal.emitter))
                frequency = signal.center_hz or signal.offset_hz or 0
                write_pulses(paths[1], without_repeats(pulses), signal.sample_rate or 1, frequency)
        return paths


def without_repeats(pulses: Times) -> Times:
    """In order. Where two signals lie close, each has some of the other's pulses."""
    pulses = pulses[np.argsort(pulses[:, 0])]
    return pulses[pulses[:, 0] > np.append(-1, np.maximum.accumulate(pulses[:, 1]))[:-1]]
