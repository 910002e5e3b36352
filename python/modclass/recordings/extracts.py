"""Each signal's own samples, tuned and decimated, as SigMF."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

import numpy as np

from .. import modclass_python as native
from ..common.files import replacing
from ..signals import Signal, Tuning
from .sigmf_metadata import DATA, META
from .sigmf_writer import annotation, box, new_metadata, write_metadata

MOST_RESAMPLED = 1 << 24
PULSE_OVERSAMPLING = 4
"""Decoders that time pulses, such as rtl_433, need ten samples in each."""
SAMPLE = np.dtype(np.complex64)


@dataclass
class Extract:
    base: Path
    signal: Signal
    start: int
    """The input sample at which it begins."""
    decimation: int
    count: int = 0
    shifts: dict[int, float] = field(default_factory=dict)
    """The frequency that lies at 0, from each of its samples on. It follows a drift."""

    @property
    def samples(self) -> Path:
        return Path(f"{self.base}{DATA}")

    @property
    def metadata(self) -> Path:
        return Path(f"{self.base}{META}")

    def fits(self, seen: native.Detection) -> bool:
        """Whether the detection's samples carry on from those in the file."""
        follows = 0 <= self.start + self.count * self.decimation - seen.iq_start < self.decimation
        return follows and (
            seen.decimation == self.decimation or self.count * self.decimation < MOST_RESAMPLED * seen.decimation
        )

    def add(self, seen: native.Detection) -> None:
        if seen.decimation != self.decimation:  # It has outgrown its rate, as a carrier does when the voice begins.
            self.interpolate(self.decimation // seen.decimation, (seen.iq_start - self.start) // seen.decimation)
        with self.samples.open("ab") as file:
            file.write(seen.iq.data)
        if seen.shift != next(reversed(self.shifts.values()), None):
            self.shifts[self.count] = seen.shift
        self.count += len(seen.iq)

    def finish(self) -> None:
        factor = min(PULSE_OVERSAMPLING, self.decimation)
        if self.signal.label == "OOK" and factor > 1 and factor * self.count < MOST_RESAMPLED:
            self.interpolate(factor, factor * self.count)

    def interpolate(self, factor: int, count: int) -> None:
        from scipy.signal import resample_poly

        with replacing(self.samples) as scratch:
            scratch.write_bytes(resample_poly(np.fromfile(self.samples, SAMPLE), factor, 1)[:count].astype(SAMPLE).data)
        self.count, self.decimation = count, self.decimation // factor
        self.shifts = {first * factor: shift for first, shift in self.shifts.items()}

    def roll_back(self) -> None:
        """To the samples that were written whole; or to nothing, if they have no metadata."""
        if self.metadata.exists():
            os.truncate(self.samples, self.count * SAMPLE.itemsize)
        else:
            self.samples.unlink(missing_ok=True)

    def describe(self) -> None:
        signal = self.signal
        received = Tuning(
            signal.sample_rate, None, signal.time.timestamp() if signal.time else None, signal.sample_start
        )
        rate, offset = received.rate / self.decimation, signal.offset_hz or 0
        tunings = [
            Tuning(
                rate if signal.sample_rate else None,
                None if signal.center_hz is None else signal.center_hz - offset + shift * received.rate,
                received.seconds_at(self.start + first * self.decimation),
                first,
            )
            for first, shift in self.shifts.items()
        ]
        unit = 1 if signal.sample_rate else rate
        center = (tunings[0].center_hz or 0) + (offset - self.shifts[0] * received.rate) / unit
        first, end = (
            min(max((at - self.start) // self.decimation, 0), self.count)
            for at in (signal.sample_start, signal.sample_end)
        )
        place = box(signal.label, first, end - first, center, (signal.bandwidth_hz or 0) / unit)
        write_metadata(self.metadata, new_metadata(tunings, annotations=[annotation(signal) | place]))


class ExtractWriter:
    """One file for each signal, unless it loses samples. No file is replaced."""

    def __init__(self, folder: Path, prefix: str = "signal") -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.names = (folder / f"{prefix}-{number:05}" for number in count())
        self.open: dict[int, Extract] = {}
        self.is_failing = False

    def write(self, signal: Signal, seen: native.Detection) -> None:
        """Raises when writing begins to fail, and not again until it has worked: a full disk fails every signal."""
        extract = self.open.pop(signal.id, None)
        try:
            # Where a change of modulation ends a signal, the detection's samples belong to the next.
            if len(seen.iq) and signal.sample_end == seen.sample_start + seen.sample_count:
                if extract is None or not extract.fits(seen):
                    extract = Extract(self.claim_name(), signal, seen.iq_start, seen.decimation)
                extract.add(seen)
            if extract is not None:
                extract.signal = signal
                if signal.final:
                    extract.finish()
                extract.describe()
                self.is_failing = False
                if not signal.final:
                    self.open[signal.id] = extract
        except OSError as error:
            if extract is not None:
                error.filename = error.filename or str(extract.samples)
                with suppress(OSError):
                    extract.roll_back()
            if not self.is_failing:
                self.is_failing = True
                raise

    def claim_name(self) -> Path:
        while True:
            base = next(self.names)
            try:
                if not Path(f"{base}{META}").exists():
                    Path(f"{base}{DATA}").touch(exist_ok=False)
                    return base
            except FileExistsError:
                continue
