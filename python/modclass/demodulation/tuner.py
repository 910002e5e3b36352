"""Cutting one signal out of a stream."""

import math
from typing import NamedTuple

import numpy as np

from .. import modclass_python as native
from ..common.arrays import Samples

TAPS_PER_PHASE = 12
KAISER_BETA = 7
USABLE = 0.6
"""The share of the new rate that is flat and free of aliases, down to 70 dB."""


class Baseband(NamedTuple):
    """Tuned and decimated samples, and where they lay in the input."""

    iq: Samples
    start: int
    decimation: int
    center: float
    """In cycles per input sample."""

    @property
    def end(self) -> int:
        return self.start + len(self.iq) * self.decimation

    def between(self, start: float, end: float) -> "Baseband":
        first, last = (max(math.ceil((place - self.start) / self.decimation), 0) for place in (start, end))
        return self._replace(iq=self.iq[first:last], start=self.start + min(first, len(self.iq)) * self.decimation)

    def own(self, frequency: float) -> float:
        """From cycles per input sample."""
        return (frequency - self.center) * self.decimation


class Tuner:
    """A polyphase decimator with no delay: output m is of the instant of the input sample `start + m * decimation`."""

    def __init__(self, start: int, center: float, width: float) -> None:
        self.decimation = max(int(USABLE / width), 1)
        self.position, self.center = start, center
        reach = self.decimation * TAPS_PER_PHASE // 2
        lags = np.arange(-reach, reach)
        taps = np.sinc(lags / self.decimation) * np.kaiser(2 * reach + 1, KAISER_BETA)[:-1]
        tuned = taps / taps.sum() * np.exp(-2j * np.pi * center * lags)
        self.phases = tuned.astype(np.complex64).reshape(TAPS_PER_PHASE, self.decimation)
        self.spare = np.zeros(0, np.complex64)
        self.products = np.zeros((TAPS_PER_PHASE, TAPS_PER_PHASE // 2), np.complex64)

    def push(self, samples: Samples) -> Baseband:
        held = np.concatenate([self.spare, samples], dtype=np.complex64)
        if not np.isfinite(held.view(np.float32)).all():
            held[~np.isfinite(held)] = 0
        whole = len(held) // self.decimation * self.decimation
        products = np.hstack([self.products, self.phases @ held[:whole].reshape(-1, self.decimation).T])
        count = max(products.shape[1] - TAPS_PER_PHASE + 1, 0)
        self.spare, self.products = held[whole:].copy(), products[:, count:].copy()
        iq = np.sum([product[lag : lag + count] for lag, product in enumerate(products)], 0)
        if count:
            iq = native.mix(iq, -self.center * self.decimation % 1, -self.center * self.position % 1)
        self.position += count * self.decimation
        return Baseband(iq, self.position - count * self.decimation, self.decimation, self.center)

    def flush(self) -> Baseband:
        return self.push(np.zeros(self.decimation * TAPS_PER_PHASE // 2 - 1, np.complex64))
