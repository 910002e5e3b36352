"""What demodulation gives."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..common.arrays import Reals
from .symbols import Times

SEQUENCES = ("soft", "instants", "bits", "begins_row", "pulses")


def nothing(kind: type, *shape: int) -> Any:
    return field(default_factory=lambda: np.zeros((0, *shape), kind), repr=False)


@dataclass(frozen=True, eq=False)
class Demodulated:
    """One signal, or a piece of it. docs/demodulation.md defines each field."""

    modulation: str | None = None
    soft: NDArray[Any] = nothing(np.float32)
    instants: Times = nothing(np.float64)
    bits: NDArray[np.uint8] = nothing(np.uint8)
    begins_row: NDArray[np.bool_] = nothing(np.bool_)
    mer_db: float | None = None
    ambiguities: tuple[str, ...] = ()
    pulses: Times = nothing(np.float64, 2)
    line_code: str | None = None
    audio: Reals | None = field(default=None, repr=False)
    audio_rate: float | None = None
    sideband: str | None = None
    failure: str | None = None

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
