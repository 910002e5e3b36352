"""What demodulation gives."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..common.arrays import Reals
from .symbols import Flags, Times

RECORD_FIELDS = ("modulation", "mer_db", "ambiguities", "line_code", "audio_rate", "sideband", "failure")
SEQUENCES = ("soft", "instants", "bits", "begins_row", "pulses")


def no_values(kind: type, *shape: int) -> Callable[[], NDArray[Any]]:
    return lambda: np.zeros((0, *shape), kind)


@dataclass(frozen=True, eq=False)
class Demodulated:
    """One signal, or a piece of it. docs/demodulation.md defines each field."""

    modulation: str | None = None
    soft: NDArray[Any] = field(default_factory=no_values(np.float32), repr=False)
    instants: Times = field(default_factory=no_values(np.float64), repr=False)
    bits: NDArray[np.uint8] = field(default_factory=no_values(np.uint8), repr=False)
    begins_row: Flags = field(default_factory=no_values(np.bool_), repr=False)
    mer_db: float | None = None
    ambiguities: tuple[str, ...] = ()
    pulses: Times = field(default_factory=no_values(np.float64, 2), repr=False)
    line_code: str | None = None
    audio: Reals | None = field(default=None, repr=False)
    audio_rate: float | None = None
    sideband: str | None = None
    failure: str | None = None

    def record(self) -> dict[str, Any]:
        """All but the arrays, as JSON and PDUs hold it."""
        return {name: getattr(self, name) for name in RECORD_FIELDS} | {
            "first_instant": float(self.instants[0]) if len(self.instants) else None
        }

    @property
    def rows(self) -> list[NDArray[np.uint8]]:
        """The bits, divided wherever the signal pauses."""
        return [row for row in np.split(self.bits, np.flatnonzero(self.begins_row)) if len(row)]


def joined(pieces: Sequence[Demodulated]) -> Demodulated:
    """A signal's pieces as one. It has failed only if all of them have."""
    good = [piece for piece in pieces if not piece.failure]
    if len(good) < 2:
        return (good or pieces)[0]
    parts: dict[str, Any] = {name: np.concatenate([getattr(piece, name) for piece in good]) for name in SEQUENCES}
    if good[0].audio is not None:
        parts["audio"] = np.concatenate([piece.audio for piece in good if piece.audio is not None])
    if errors := [(10 ** (-piece.mer_db / 10), len(piece.soft)) for piece in good if piece.mer_db is not None]:
        parts["mer_db"] = -10 * float(np.log10(sum(error * count for error, count in errors) / len(parts["soft"])))
    parts["line_code"] = Counter(piece.line_code for piece in good).most_common(1)[0][0]
    return replace(good[-1], **parts)
