"""What is asked of a radio, and the one face that every driver gives it."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from ..common.units import pretty
from ..errors import RadioError

USUAL_RATE = 2e6
USABLE_BAND = 0.8
"""The share of the sample rate that a receiver's filters leave flat."""


@dataclass(frozen=True)
class Settings:
    """What is None is chosen to suit the device."""

    sample_rate: float | None = None
    gain: float | None = None
    antenna: str | None = None
    channel: int = 0
    bandwidth: float | None = None
    lo_offset: float = 0


@dataclass(frozen=True)
class Ranges:
    """The values that a device has for a setting, as (lowest, highest) pairs. With none, it has not told."""

    setting: str
    unit: str
    spans: tuple[tuple[float, float], ...] = ()

    def nearest(self, wanted: float) -> float:
        within = (min(max(wanted, low), high) for low, high in self.spans)
        return min(within, key=lambda value: abs(value - wanted), default=wanted)

    def checked(self, value: float) -> float:
        """Drivers clip a value that is out of range, or ignore it, and go on."""
        if self.nearest(value) == value:
            return value
        has = ", ".join(" to ".join(self.show(end) for end in sorted(set(span))) for span in self.spans)
        raise RadioError(f"a {self.setting} of {self.show(value)} is outside the device's range: {has}")

    def show(self, value: float) -> str:
        return re.sub(r"\.?0* ", " ", pretty(value, self.unit, 10))


@dataclass(frozen=True)
class Tuner:
    tune: Callable[[float], float]
    """Returns the frequency that was reached."""
    usable_hz: float
    """The width of the flat band around it."""
    frequencies: Ranges = Ranges("frequency", "Hz")
    aside_hz: float = 0
    """How far above a wanted frequency to tune, to keep the receiver's DC off it."""


@dataclass(frozen=True)
class Radio:
    name: str
    source: Any
    sample_rate: float
    """What the device made of the rate that was asked for; 1 if unknown."""
    tuner: Tuner | None
    """None where the samples come from a sender that does the tuning. Unlike a device, it may pause."""
    port: int = 0
    spare_ports: tuple[int, ...] = ()
    may_tag_rate: bool = False
    explain: Callable[[str], str] = str
    """Puts the source's last words in the user's terms."""


@contextmanager
def driver_errors(doing: str) -> Iterator[None]:
    try:
        yield
    except (RadioError, RuntimeError, ValueError, IndexError, ImportError) as error:
        cause = " ".join(str(error).split())
        is_absent = re.search("no .*devices? found|no match", cause, re.IGNORECASE)
        raise RadioError(f"{doing}: {'no device found' if is_absent else cause}") from error
