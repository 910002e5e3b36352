"""What is reported of a signal, and what must be known of the input to report it."""

import math
from dataclasses import dataclass, field, fields, replace
from datetime import UTC, datetime
from typing import Any, Literal

import numpy as np

from .common.arrays import Reals

EARLIEST_UTC = 1e9
"""A radio's clock that reads less than this, the year 2001, counts from power-up and not from 1970."""

Clock = Literal["radio", "computer"]
Details = dict[str, float | str]


@dataclass(frozen=True)
class Tuning:
    """How a capture segment of the input was received. None is unknown."""

    sample_rate: float | None = None
    center_hz: float | None = None
    seconds: float | None = None
    """The receiver's clock at the input sample `anchor`."""
    anchor: int = 0
    is_real: bool = False
    """Whether the samples are real, as those of audio are."""
    computer_seconds: float | None = None
    """The computer's clock at `anchor`, if the input is live."""

    def __post_init__(self) -> None:
        if self.sample_rate is not None and not 0 < self.sample_rate < math.inf:
            raise ValueError(f"sample_rate must be a positive number, not {self.sample_rate}")
        if self.center_hz is not None and not math.isfinite(self.center_hz):
            raise ValueError(f"center_hz must be a finite number, not {self.center_hz}")

    @property
    def rate(self) -> float:
        """An unknown rate is taken as 1, which leaves frequencies in cycles per sample."""
        return self.sample_rate or 1.0

    def seconds_at(self, sample: int) -> float | None:
        if self.seconds is None or (self.sample_rate is None and sample != self.anchor):
            return None
        return self.seconds + (sample - self.anchor) / self.rate

    def time_at(self, sample: int) -> tuple[datetime | None, Clock | None]:
        """The time of day, and the clock that gave it: the radio's where that tells UTC."""
        if time := utc(self.seconds_at(sample)):
            return time, "radio"
        time = utc(replace(self, seconds=self.computer_seconds).seconds_at(sample)) if self.computer_seconds else None
        return time, "computer" if time else None

    def on_air(self, offset_hz: float) -> float | None:
        return None if self.center_hz is None or self.sample_rate is None else self.center_hz + offset_hz


def utc(seconds: float | None) -> datetime | None:
    is_utc = seconds is not None and EARLIEST_UTC <= seconds < 100 * EARLIEST_UTC
    return datetime.fromtimestamp(seconds or 0, UTC) if is_utc else None


def iso_time(time: datetime) -> str:
    """As SigMF writes it."""
    return time.strftime("%Y-%m-%dT%H:%M:%S.%fZ")


@dataclass(frozen=True)
class Signal:
    """One transmission. docs/results.md defines each field."""

    label: str
    family: str | None
    confidence: float
    id: int
    final: bool
    sample_start: int
    sample_count: int
    time: datetime | None = None
    offset_hz: float | None = None
    bandwidth_hz: float | None = None
    center_hz: float | None = None
    power_dbfs: float | None = None
    snr_db: float | None = None
    symbol_rate_hz: float | None = None
    carrier_offset_hz: float | None = None
    deviation_hz: float | None = None
    pulse_width_s: float | None = None
    gap_width_s: float | None = None
    sample_rate: float | None = None
    radio_time: float | None = None
    clock: Clock | None = None
    probabilities: Reals = field(default_factory=lambda: np.zeros(0, np.float32), repr=False, compare=False)
    """For each of the model's labels."""
    emitter: int | None = None
    system: str | None = None
    system_evidence: str | None = None
    likely_systems: list[str] = field(default_factory=list, hash=False)
    details: Details = field(default_factory=dict, hash=False)
    recorded_s: float | None = field(default=None, compare=False)
    scanned_s: float | None = None

    @property
    def sample_end(self) -> int:
        return self.sample_start + self.sample_count

    def record(self) -> dict[str, Any]:
        """The fields as JSON and CSV hold them."""
        record = {name: getattr(self, name) for name in RECORD_FIELDS}
        return record | {"time": self.time and iso_time(self.time)}


def energy(signal: Signal) -> float:
    return signal.sample_count * 10 ** ((signal.power_dbfs or 0) / 10)


RECORD_FIELDS = tuple(each.name for each in fields(Signal) if each.name != "probabilities")
