"""Quick demodulation of a tuned excerpt. Frequencies and rates are in cycles per sample of it."""

from typing import NamedTuple

import numpy as np

from .. import modclass_python as native
from ..common.arrays import Reals, Samples
from ..labels import TONES
from . import keyed, linear
from .constellations import CONSTELLATIONS
from .symbols import FEWEST_SYMBOLS, Symbols

DIGITAL = frozenset({*TONES, *CONSTELLATIONS, "OOK"})


class Waveform(NamedTuple):
    values: Reals
    rate: float
    """Values for each sample of the excerpt. The first of both are of one instant."""


def can_demodulate(samples: int, modulation: str, rate: float) -> bool:
    return modulation in DIGITAL and 0 < rate <= 1 and samples * rate >= FEWEST_SYMBOLS


def soft_symbols(
    iq: Samples, band: native.Band, modulation: str, rate: float, carrier: float | None, deviation: float | None
) -> Symbols | None:
    """Of FSK, PSK or OOK. None unless the excerpt holds a few symbols."""
    if not can_demodulate(len(iq), modulation, rate):
        return None
    carrier = band.center if carrier is None else carrier
    if modulation in TONES:
        return keyed.tone_symbols(iq, band, TONES[modulation], rate, carrier, deviation)
    if modulation == "OOK":
        return keyed.pulse_symbols(iq, band, rate, carrier)
    signal = linear.timed(iq, modulation, rate, carrier, linear.roll_off_of(band, rate))
    (soft, instants, present), _ = linear.locked(signal, signal.soft, modulation, band.snr * band.width / rate)
    if modulation == "PI4QPSK":
        soft = linear.turned(soft, linear.eighths(len(soft), modulation))
    return Symbols(soft, instants, present)


def selected(iq: Samples, band: native.Band) -> tuple[Samples, float]:
    width = min(band.width, 1)
    return native.select_band(iq, band.center, 0.55 * width, 0.75 * width, 2 * width)


def frequency_of(iq: Samples, band: native.Band) -> Waveform:
    """What FM carries: the frequency, counted from the band's centre."""
    tuned, rate = selected(iq, band)
    return Waveform(native.discriminate(tuned) * rate, rate)


def envelope_of(iq: Samples, band: native.Band) -> Waveform:
    """What AM and OOK carry: the envelope, over its mean."""
    tuned, rate = selected(iq, band)
    envelope = np.abs(tuned)
    return Waveform(envelope / (envelope.mean() + 1e-30), rate)
