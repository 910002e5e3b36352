"""An entry of the catalogue, as its YAML file gives it. docs/systems.md describes the keys."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from ..demodulation.constellations import CONSTELLATIONS
from ..labels import FAMILIES, FAMILY_OF, TONES
from .digits import Alphabet
from .matchers.base import Name, Positive, SampleMatcher, Span, SymbolMatcher
from .matchers.characters import Characters
from .matchers.chirps import Chirps
from .matchers.frame import Frame
from .matchers.pilots import Pilots
from .matchers.pulses import Pulses
from .matchers.repetition import Repetition
from .matchers.sync import Sync
from .matchers.tones import CyclicPrefix, Tone

MATCHERS = ("sync", "frame", "characters", "repetition", "pilots", "cyclic_prefix", "chirps", "tone", "pulses")


def labels_of(*names: str) -> frozenset[str]:
    """Each name is a label or a family."""
    return frozenset(label for name in names for label in FAMILIES.get(name, (name,)))


@dataclass(frozen=True, eq=False)
class Mode:
    """One way in which a system is sent, and the structure that confirms it."""

    modulation: str
    bandwidth_hz: Span
    symbol_rate_hz: tuple[Positive, ...] | Literal["measured", "by hand"] = ()
    also: tuple[str, ...] = ()
    """Other labels and families that may rightly name it, besides its own family."""
    mistaken_for: tuple[str, ...] = ()
    deviation_hz: Positive | None = None
    tones: tuple[Annotated[int, Field(ge=0, le=9)], ...] = ()
    steps_deg: Annotated[tuple[float, ...], Field(max_length=10)] = ()
    oversampling: Annotated[int, Field(ge=1, le=4)] = 1
    inside: Literal["FM", "AM"] | None = None
    subcarrier_hz: Positive | None = None

    sync: Sync | None = None
    frame: Frame | None = None
    characters: Characters | None = None
    repetition: Repetition | None = None
    pilots: Pilots | None = None
    cyclic_prefix: CyclicPrefix | None = None
    chirps: Chirps | None = None
    tone: Tone | None = None
    pulses: Pulses | None = None

    def __post_init__(self) -> None:
        if self.modulation not in FAMILY_OF:
            raise ValueError(f"no modulation {self.modulation!r}; there are {', '.join(FAMILY_OF)}")
        for key in "also", "mistaken_for":
            if unknown := [name for name in getattr(self, key) if name not in FAMILY_OF and name not in FAMILIES]:
                raise ValueError(f"{key}: no label or family {unknown[0]!r}")
        if sum(getattr(self, name) is not None for name in MATCHERS) != 1:
            raise ValueError(f"give one of {', '.join(MATCHERS)}")
        if self.inside and not self.subcarrier_hz:
            raise ValueError("inside needs subcarrier_hz")
        if (self.tone or self.pulses) and self.modulation not in ("FM", "AM"):
            raise ValueError("a tone and pulses are sought in what FM or AM carries")
        if isinstance(self.matcher, SymbolMatcher):
            self.check_symbols()
            self.matcher.check(self.alphabet.base)

    def check_symbols(self) -> None:
        if not self.symbol_rate_hz or (self.symbol_rate_hz == "by hand" and self.modulation != "OOK"):
            raise ValueError("symbol_rate_hz must be a list of rates, `measured`, or for OOK `by hand`")
        if self.modulation in TONES:
            if self.steps_deg or (self.tones and (len(self.tones) != TONES[self.modulation] or not any(self.tones))):
                raise ValueError(
                    f"{self.modulation} takes tones, with a digit for each of its {TONES[self.modulation]}"
                )
        elif self.modulation in ("OOK", "OQPSK"):
            if self.tones or self.steps_deg:
                raise ValueError(f"{self.modulation} takes neither tones nor steps_deg")
        elif FAMILY_OF[self.modulation] != "psk" or self.modulation not in CONSTELLATIONS:
            raise ValueError(f"symbols are read from FSK, PSK and OOK, and not from {self.modulation}")
        elif len(self.steps_deg) < 2:
            raise ValueError(f"{self.modulation} needs steps_deg, with the change of phase for each digit")

    @cached_property
    def kind(self) -> str:
        return next(name for name in MATCHERS if getattr(self, name))

    @cached_property
    def matcher(self) -> SymbolMatcher | SampleMatcher:
        return getattr(self, self.kind)

    @property
    def summary(self) -> str:
        rates = () if isinstance(self.symbol_rate_hz, str) else self.symbol_rate_hz
        speed = f" at {' or '.join(f'{rate:.7g}' for rate in rates)} Bd" if rates else ""
        inside = f" inside {self.inside}" if self.inside else ""
        return f"{self.modulation}{speed}{inside}, confirmed by {self.kind.replace('_', ' ')}"

    @cached_property
    def alphabet(self) -> Alphabet:
        return Alphabet(self.modulation, self.tones, self.steps_deg, self.oversampling)

    @cached_property
    def shows_rate(self) -> bool:
        """Whether its rate can be measured from outside. Those of a subcarrier and of OOK's short pulses cannot."""
        has_rates = bool(self.symbol_rate_hz) and not isinstance(self.symbol_rate_hz, str)
        return has_rates and not self.inside and self.modulation != "OOK"

    @cached_property
    def right_labels(self) -> frozenset[str]:
        return labels_of(FAMILY_OF[self.inside or self.modulation], *self.also) - labels_of(*self.mistaken_for)

    @cached_property
    def labels(self) -> frozenset[str]:
        """All that it may be taken for."""
        return self.right_labels | labels_of(*self.mistaken_for)


@dataclass(frozen=True, eq=False)
class System:
    name: Name
    description: Name
    modes: Annotated[tuple[Mode, ...], Field(min_length=1)]
    bands_mhz: tuple[Span, ...] = ()
    sources: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if "," in self.name or self.name in FAMILY_OF or self.name in FAMILIES:
            raise ValueError("a name may hold no comma, and may not be that of a label or a family")

    def is_usual_at(self, center_hz: float | None) -> bool:
        return center_hz is not None and any(low <= center_hz / 1e6 <= high for low, high in self.bands_mhz)
