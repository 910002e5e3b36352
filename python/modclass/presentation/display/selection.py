"""The samples of one selected transmission: its picture, and the files that it can be saved as."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ... import modclass_python as native
from ...common.arrays import Samples
from ...common.files import replacing
from ...demodulation import files
from ...demodulation.demodulator import (
    CHUNK,
    Demodulator,
    demodulate_all,
    is_voice,
    lead_of,
    modulation_of,
    obstacle_of,
)
from ...demodulation.results import Demodulated
from ...demodulation.tuner import Baseband, Tuner
from ...errors import ModclassError
from ...recordings.extracts import Extract
from ...recordings.sigmf_metadata import META, pair_of
from ...signals import Signal
from .boxes import view_of
from .sources import Source

DRAWN_CYCLES = 10_000
"""Of its bandwidth."""
MOST_DRAWN = 1 << 25


class Excerpt(NamedTuple):
    """As much of a detection as a picture needs."""

    iq: Samples
    decimation: int
    shift: float
    iq_band: native.Band


@dataclass(frozen=True)
class Selection:
    signal: Signal
    source: Source
    """It must stand still."""

    @property
    def held(self) -> Signal | None:
        """The part of the transmission whose samples are at hand."""
        signal, held = self.signal, self.source.held
        start, end = max(signal.sample_start, held.start), min(signal.sample_end, held.stop)
        return part_of(signal, start, end) if start < end else None

    def chunks(self, signal: Signal) -> tuple[int, Iterator[Samples]]:
        """With the first sample, which lies a little before the signal's."""
        held, lead = self.source.held, lead_of(signal)
        start, end = max(signal.sample_start - lead, held.start), min(signal.sample_end + lead, held.stop)

        def each() -> Iterator[Samples]:
            with self.source.reading() as read:
                yield from (read(first, min(CHUNK, end - first)) for first in range(start, end, CHUNK))

        return start, each()

    def baseband(self, signal: Signal) -> Iterator[Baseband]:
        """At a rate at which it can still be demodulated."""
        box, (start, chunks) = view_of(signal), self.chunks(signal)
        width = 0 if obstacle_of(signal) else Demodulator(signal).receiver.width
        tuner = Tuner(start, (box.low + box.high) / 2, max(width, 1.5 * (box.high - box.low)))
        yield from map(tuner.push, chunks)
        yield tuner.flush()

    def excerpt(self, signal: Signal, around: float) -> Excerpt:
        box = view_of(signal)
        count = min(math.ceil(DRAWN_CYCLES / (box.high - box.low)), MOST_DRAWN, signal.sample_count)
        start = min(max(int(around) - count // 2, signal.sample_start), signal.sample_end - count)
        pieces = list(self.baseband(part_of(signal, start, start + count)))
        whole = pieces[0]._replace(iq=np.concatenate([each.iq for each in pieces])).between(start, start + count)
        band = native.Band(0, (box.high - box.low) * whole.decimation, 10 ** ((signal.snr_db or 0) / 10))
        return Excerpt(whole.iq, whole.decimation, whole.center, band)

    def demodulated(self, signal: Signal) -> Demodulated:
        start, chunks = self.chunks(signal)
        ((_, result),) = demodulate_all(chunks, [signal], start)
        if result.failure:
            raise ModclassError(f"it cannot be demodulated: {result.failure}")
        return result

    def save_iq(self, signal: Signal, path: Path) -> None:
        metadata, samples = pair_of(path)
        count = 0
        with replacing(samples) as scratch, scratch.open("wb") as file:
            for piece in self.baseband(signal):
                count += file.write(piece.iq.astype("<c8").tobytes()) // 8
        start = piece.end - count * piece.decimation
        extract = Extract(metadata.with_suffix(""), signal, start, piece.decimation, count, {0: piece.center})
        extract.finish()
        extract.describe()

    def save_audio(self, signal: Signal, path: Path) -> None:
        files.write_audio(path, self.demodulated(signal))

    def save_bits(self, signal: Signal, path: Path) -> None:
        files.write_bits(path, self.demodulated(signal))

    def save_pulses(self, signal: Signal, path: Path) -> None:
        frequency = signal.center_hz or signal.offset_hz or 0
        files.write_pulses(path, self.demodulated(signal).pulses, signal.sample_rate or 1, frequency)


def part_of(signal: Signal, start: int, end: int) -> Signal:
    skipped = (start - signal.sample_start) / (signal.sample_rate or math.inf)
    return replace(
        signal,
        final=True,
        sample_start=start,
        sample_count=end - start,
        time=signal.time and signal.time + timedelta(seconds=skipped),
        radio_time=None if signal.radio_time is None else signal.radio_time + skipped,
    )


class Format(NamedTuple):
    name: str
    suffix: str
    suits: Callable[[Signal], bool]
    save: Callable[[Selection, Signal, Path], None]

    def paths_for(self, path: Path) -> tuple[Path, ...]:
        """All that saving under that name would write."""
        if self.suffix == META:
            return pair_of(pair_of(path)[0].with_suffix(META))
        return (path if path.suffix.lower() == self.suffix else Path(f"{path}{self.suffix}"),)


def has_bits(signal: Signal) -> bool:
    return not (obstacle_of(signal) or is_voice(signal))


FORMATS = (
    Format("IQ", META, lambda signal: True, Selection.save_iq),
    Format("bits", ".txt", has_bits, Selection.save_bits),
    Format(
        "pulses",
        ".ook",
        lambda signal: bool(has_bits(signal) and modulation_of(signal) == "OOK" and signal.sample_rate),
        Selection.save_pulses,
    ),
    Format("audio", ".wav", lambda signal: bool(is_voice(signal) and signal.sample_rate), Selection.save_audio),
)
