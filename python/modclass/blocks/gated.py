"""What the blocks share that hold a stream back until its signals are named."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gnuradio import gr

from ..analysis.gating import Gate
from ..labels import FAMILY_OF, UNKNOWN, names_in
from ..model import Model, ModelName, check_model
from ..signals import Tuning
from ..systems.loading import Folder, load_catalogue
from .base import Reader
from .loading import load_aside

MOST_AT_ONCE = 1 << 16


class Gated(Reader):
    def __init__(
        self,
        output: type[Any],
        tuning: Tuning,
        window_seconds: float,
        margin: int,
        model: Model | ModelName,
        systems: Folder | None,
    ) -> None:
        if not window_seconds > 0:
            raise ValueError(f"window_seconds must be positive, not {window_seconds}")
        card, catalogue = check_model(model, "cpu"), load_catalogue(systems)
        super().__init__([np.complex64], [output])
        self.known = {*card.labels, UNKNOWN, *(FAMILY_OF[label] for label in card.labels if label in FAMILY_OF)}
        self.known |= {system.name for system in catalogue}
        self.make_gate = lambda: Gate(load_aside(model), tuning, window_seconds, margin, catalogue)
        self.gate: Gate | None = None
        self.set_tag_propagation_policy(gr.TPP_DONT)

    def set_labels(self, labels: str | Sequence[str]) -> None:
        names = set(names_in(labels))
        if unknown := names - self.known:
            raise ValueError(
                f"the model has no label or family {unknown.pop()!r}, nor is it a system; "
                f"there are {', '.join(sorted(self.known))}"
            )
        self.labels = names

    def start(self) -> bool:
        with self.surviving("starting"):
            self.gate = self.gate or self.make_gate()
        return True
