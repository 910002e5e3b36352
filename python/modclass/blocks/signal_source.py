import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import count

import numpy as np
import pmt

from ..labels import LABELS, NOISE, names_in
from .player import Piece, Player

LABEL = pmt.intern("modclass_label")
TRUTH = pmt.intern("modclass_truth")
PEAK = 0.7
"""Leaves a transmitter's interpolator room to overshoot."""


class signal_source(Player):
    """Plays the generator's signals in white noise, a new draw every `dwell` samples, without end.

    Each signal's first sample has the tags `modclass_label`, and `modclass_truth`: a dictionary of label, count,
    snr_db, and offset, bandwidth and symbol_rate in cycles per sample.

    Args:
        labels: What to draw from, as a list or with commas between; by default all.
        signals: 1 for one signal at a time, of the given `bandwidth`; more for a scene in which some are bursts.
        snr_db: In each signal's own band.
        impaired: The share with transmitter and channel faults.
    """

    def __init__(
        self,
        labels: str | Sequence[str] = LABELS,
        signals: int = 1,
        dwell: int = 1 << 17,
        snr_db: float = 20.0,
        bandwidth: float = 0.2,
        impaired: float = 0.0,
        seed: int = 0,
    ) -> None:
        for name, value, low, high in (
            ("signals", signals, 1, 32),
            ("dwell", dwell, 1024, 1 << 24),
            ("bandwidth", bandwidth, 0.002, 0.9),
            ("impaired", impaired, 0, 1),
        ):
            if not low <= value <= high:
                raise ValueError(f"{name} must be from {low} to {high}, not {value}")
        super().__init__()
        self.signals, self.dwell, self.seed = signals, int(dwell), seed
        self.bandwidth, self.impaired = bandwidth, impaired
        self.set_labels(labels)
        self.set_snr_db(snr_db)

    def set_labels(self, labels: str | Sequence[str]) -> None:
        """Takes effect at the next draw, as does set_snr_db()."""
        names = names_in(labels)
        if not names or not set(names) <= set(LABELS):
            raise ValueError(f"labels must be among {', '.join(LABELS)}, not {labels!r}")
        self.labels = names

    def set_snr_db(self, snr_db: float) -> None:
        if not math.isfinite(snr_db):
            raise ValueError(f"snr_db must be finite, not {snr_db}")
        self.snr_db = snr_db

    def pieces(self) -> Iterator[Piece]:
        from ..synth import scene, solo

        for number in count():
            rng = np.random.default_rng([self.seed, number])
            lap, turn = divmod(number * self.signals, len(self.labels))  # Every label comes once in a lap.
            order = np.random.default_rng([self.seed, lap, 0]).permutation(self.labels)
            labels = np.resize(np.roll(order, -turn), self.signals).tolist()
            if self.signals == 1:
                made = solo(rng, labels[0], self.dwell, self.snr_db, self.bandwidth, self.impaired)
            else:
                made = scene(rng, labels, self.dwell, (self.snr_db, self.snr_db), impaired=self.impaired)
            starts = [(truth.start, truth.label) for truth in made.signals] or [(0, NOISE)]
            tags = [(start, LABEL, pmt.intern(label)) for start, label in starts]
            tags += [
                (truth.start, TRUTH, pmt.to_pmt({key: value for key, value in asdict(truth).items() if key != "start"}))
                for truth in made.signals
            ]
            # The gain depends on the settings alone, so that the floor holds still from one draw to the next.
            typical = math.sqrt(1 + 10 ** (self.snr_db / 10) * (self.bandwidth if self.signals == 1 else 0.4))
            loudest = max((4.5 if self.signals == 1 else 12) * typical, np.abs(made.iq).max())
            yield made.iq * np.float32(PEAK / loudest), tags
