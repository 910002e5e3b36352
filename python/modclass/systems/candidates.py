"""Which systems a signal may belong to, by what was measured of it."""

from functools import lru_cache
from typing import NamedTuple

from ..labels import FAMILY_OF
from .entries import Mode, System
from .loading import Catalogue

RATE_ERROR = 0.025
MOST_LIKELY = 5


class Parameters(NamedTuple):
    modulation: str | None
    possible: frozenset[str]
    """The modulations that have not been ruled out."""
    bandwidth_hz: float
    center_hz: float | None = None
    symbol_rate_hz: float | None = None
    is_rate_certain: bool = False
    deviation_hz: float | None = None
    spacing_hz: float | None = None
    """Of OFDM's subcarriers."""


class Candidate(NamedTuple):
    system: System
    mode: Mode
    rate_hz: float | None


def is_near(measured: float | None, nominal: float) -> bool:
    return measured is not None and abs(measured / nominal - 1) < RATE_ERROR


def fitting_rates(mode: Mode, measured: Parameters) -> list[float]:
    """The label says how a rate is counted: OQPSK's is that of one rail, and so half that of the same signal as MSK."""
    if isinstance(mode.symbol_rate_hz, str) or not (rate := measured.symbol_rate_hz):
        return []
    rate *= 2.0 ** ((measured.modulation == "OQPSK") - (mode.modulation == "OQPSK"))
    return [each for each in mode.symbol_rate_hz if is_near(rate, each)]


def fits_spacing(mode: Mode, spacing_hz: float | None) -> bool:
    nominal = mode.pilots.spacing_hz if mode.pilots else 1 / mode.cyclic_prefix.useful_s if mode.cyclic_prefix else None
    return nominal is None or spacing_hz is None or is_near(spacing_hz, nominal)


def rates_to_try(mode: Mode, measured: Parameters) -> list[float | None]:
    if mode.symbol_rate_hz == "measured":
        return [measured.symbol_rate_hz] if measured.symbol_rate_hz else []
    if isinstance(mode.symbol_rate_hz, str) or not mode.symbol_rate_hz:
        return [None]
    is_ruled_out = measured.is_rate_certain and mode.shows_rate
    return [*(fitting_rates(mode, measured) or (() if is_ruled_out else mode.symbol_rate_hz))]


@lru_cache(maxsize=256)
def modes_for(systems: Catalogue, possible: frozenset[str]) -> list[tuple[System, Mode]]:
    return [(system, mode) for system in systems for mode in system.modes if not mode.labels.isdisjoint(possible)]


def plausible(systems: Catalogue, measured: Parameters) -> list[tuple[System, Mode]]:
    width = measured.bandwidth_hz
    return [
        (system, mode)
        for system, mode in modes_for(systems, measured.possible)
        if mode.bandwidth_hz[0] <= width <= mode.bandwidth_hz[1] and fits_spacing(mode, measured.spacing_hz)
    ]


def candidates(systems: Catalogue, measured: Parameters) -> list[Candidate]:
    """Those that are worth a search."""
    modes = plausible(systems, measured)
    return [Candidate(system, mode, rate) for system, mode in modes for rate in rates_to_try(mode, measured)]


def likely(systems: Catalogue, measured: Parameters) -> list[str]:
    """Those whose parameters all fit. A usual band comes first, then the very label, and then a rate of its own."""
    ranks: dict[str, tuple[bool, bool, bool]] = {}
    family = FAMILY_OF.get(measured.modulation or "")
    for system, mode in plausible(systems, measured):
        has_rate = bool(fitting_rates(mode, measured))
        is_kin = family == FAMILY_OF[mode.modulation] or (has_rate and measured.modulation in mode.also)
        if is_kin and not mode.subcarrier_hz and (has_rate or not mode.shows_rate):
            rank = system.is_usual_at(measured.center_hz), measured.modulation == mode.modulation, has_rate
            ranks[system.name] = max(rank, ranks.get(system.name, rank))
    return sorted(ranks, key=ranks.__getitem__, reverse=True)[:MOST_LIKELY]
