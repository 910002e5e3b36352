"""Each signal's own samples, tuned and decimated, as SigMF."""

import os
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from .. import modclass_python as native
from ..signals import Signal, Tuning
from .sigmf_metadata import DATA, META
from .sigmf_writer import annotation, box, new_metadata, write_metadata


@dataclass
class Extract:
    base: Path
    first: native.Detection
    signal: Signal
    count: int = 0

    @property
    def samples(self) -> Path:
        return Path(f"{self.base}{DATA}")

    @property
    def metadata(self) -> Path:
        return Path(f"{self.base}{META}")

    def fits(self, seen: native.Detection) -> bool:
        """Whether the detection's samples carry on from those in the file."""
        same_tuning = (seen.decimation, seen.shift) == (self.first.decimation, self.first.shift)
        return same_tuning and seen.iq_start == self.first.iq_start + self.count * seen.decimation

    def add(self, seen: native.Detection) -> None:
        with self.samples.open("ab") as file:
            file.write(seen.iq.data)
        self.count += len(seen.iq)

    def roll_back(self) -> None:
        """To the samples that were written whole; or to nothing, if they have no metadata."""
        if self.metadata.exists():
            os.truncate(self.samples, self.count * self.first.iq.itemsize)
        else:
            self.samples.unlink(missing_ok=True)

    def describe(self) -> None:
        signal, first = self.signal, self.first
        received = Tuning(
            signal.sample_rate, None, signal.time.timestamp() if signal.time else None, signal.sample_start
        )
        rate = received.rate / first.decimation
        offset = (signal.offset_hz or 0) - first.shift * received.rate
        center = None if signal.center_hz is None else signal.center_hz - offset
        unit = 1 if signal.sample_rate else rate
        place = box(signal.label, 0, self.count, (center or 0) + offset / unit, (signal.bandwidth_hz or 0) / unit)
        tuning = Tuning(rate if signal.sample_rate else None, center, received.seconds_at(first.iq_start))
        write_metadata(self.metadata, new_metadata([tuning], annotations=[annotation(signal) | place]))


class ExtractWriter:
    """A signal that drifts out of its filter, or loses samples, goes on in a new file. No file is replaced."""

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
            if len(seen.iq) and seen.iq_start < signal.sample_end:
                if extract is None or not extract.fits(seen):
                    extract = Extract(self.claim_name(), seen, signal)
                extract.add(seen)
            if extract is not None:
                extract.signal = signal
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
