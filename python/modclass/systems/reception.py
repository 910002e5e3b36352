"""An unbroken stretch of one signal, and the waveforms that it carries."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from .. import modclass_python as native
from ..common.arrays import Samples, power_of
from ..demodulation.excerpts import envelope_of, frequency_of

LEAST_AM_WIDTH = 7000
"""In hertz. The detector's box may hold only the carrier."""
SPEECH_BAND = 1900, 3000
"""Its middle and its width."""
SHORTEST_MESSAGE = 0.03
STEADY = 1.75
"""The kurtosis of a subcarrier is at most this. That of a tone is 1, and that of noise 2."""


@dataclass(eq=False)
class Reception:
    iq: Samples
    band: native.Band
    rate: float
    """Of these samples, in hertz."""
    start: float = 0
    """In seconds."""
    carrier: float | None = None
    """In cycles per sample, as `band` is, where it has been measured."""
    shift_hz: float = 0
    """The frequency of the input that lies at 0 in these samples."""
    carried: dict[str, "Reception"] = field(default_factory=dict)

    @property
    def duration(self) -> float:
        return len(self.iq) / self.rate

    @property
    def center(self) -> float:
        return self.band.center if self.carrier is None else self.carrier

    def inside(self, modulation: str) -> "Reception":
        """What it carries as FM or as AM: the frequency in hertz, or the envelope, less its mean."""
        if modulation not in self.carried:
            if modulation == "FM":
                values, ratio = frequency_of(self.iq, self.band)
                values = values * self.rate
            else:
                width = max(self.band.width, LEAST_AM_WIDTH / self.rate)
                values, ratio = envelope_of(self.iq, native.Band(self.band.center, width, self.band.snr))
            waveform = (values - values.mean()).astype(np.complex64)
            self.carried[modulation] = Reception(waveform, self.band, self.rate * ratio, self.start)
        return self.carried[modulation]

    def covers(self, hertz: float) -> bool:
        return abs((hertz - self.shift_hz) / self.rate - self.band.center) < self.band.width / 2

    def around(self, center_hz: float, width_hz: float) -> "Reception":
        """A subcarrier, as a signal of its own."""
        half = width_hz / self.rate / 2
        iq, ratio = native.select_band(self.iq, (center_hz - self.shift_hz) / self.rate, half, 1.25 * half, 6 * half)
        return Reception(iq, native.Band(0, 2 * half / ratio, self.band.snr), self.rate * ratio, self.start, 0)

    @cached_property
    def subcarrier(self) -> "Reception | None":
        """Of a real waveform: its speech band, if that is steady as a modem is, and as speech and noise are not."""
        if self.rate < 2 * SPEECH_BAND[0] or self.duration < SHORTEST_MESSAGE:
            return None
        speech = self.around(*SPEECH_BAND)
        power = power_of(speech.iq)
        power /= power.max() + 1e-30
        return speech if len(power) * (power @ power) < STEADY * power.sum() ** 2 else None
