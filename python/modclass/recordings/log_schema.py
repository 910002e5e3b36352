"""What a record must hold to be read back. msgspec parses, checks and builds it in one pass."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Any

from msgspec import Meta

from ..signals import Signal

LARGEST = 10**15
Count = Annotated[int, Meta(ge=0, le=(1 << 63) - 1)]
Real = Annotated[float, Meta(ge=-LARGEST, le=LARGEST)]
Amount = Annotated[float, Meta(ge=0, le=LARGEST)]


@dataclass(frozen=True)
class Logged(Signal):
    """With limits on the fields that a survey computes with."""

    confidence: Amount
    id: Count
    sample_start: Count
    sample_count: Count
    time: Annotated[datetime, Meta(tz=True)] | None = None
    offset_hz: Real | None = None
    bandwidth_hz: Amount | None = None
    center_hz: Real | None = None
    power_dbfs: Real | None = None
    snr_db: Real | None = None
    symbol_rate_hz: Amount | None = None
    sample_rate: Annotated[float, Meta(ge=1e-3, le=LARGEST)] | None = None
    probabilities: Any = field(default=(), repr=False, compare=False)
    emitter: Count | None = None
    details: dict[str, Annotated[int, Meta(ge=-LARGEST, le=LARGEST)] | float | str] = field(default_factory=dict)
    recorded_s: Amount | None = None
    scanned_s: Amount | None = None
    file: str | None = None
