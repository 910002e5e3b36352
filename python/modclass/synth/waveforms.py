"""The modulator for each label."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.random import Generator

from ..labels import FAMILY_OF, LABELS, UNKNOWN
from .analogue import amplitude_modulation, carrier, frequency_modulation
from .basics import Waveform, at_unit_power
from .chirps import chirp
from .keyed import frequency_shift
from .linear import linear
from .ofdm import ofdm
from .on_off import on_off
from .out_of_distribution import out_of_distribution

Modulator = Callable[[Generator, str, int, float], Waveform]


def silence(rng: Generator, label: str, count: int, bandwidth: float) -> Waveform:
    return Waveform(np.zeros(count, np.complex64))


BY_FAMILY: dict[str, Modulator] = {
    "noise": silence,
    "carrier": carrier,
    "am": amplitude_modulation,
    "fm": frequency_modulation,
    "ask": linear,
    "psk": linear,
    "qam": linear,
    "fsk": frequency_shift,
    "ofdm": ofdm,
    "chirp": chirp,
}
MODULATORS = {label: BY_FAMILY[FAMILY_OF[label]] for label in LABELS} | {"OOK": on_off, UNKNOWN: out_of_distribution}
WITHOUT_PAUSES = MODULATORS | {"OFDM": partial(ofdm, pauses=False), "CHIRP": partial(chirp, pauses=False)}


def transmit(rng: Generator, label: str, count: int, bandwidth: float, single: bool = False) -> Waveform:
    """`count` samples of a clean signal at unit power, centred on 0 and about `bandwidth` wide.

    Unless it is to be a `single` transmission, OFDM may be a train of packets, or a cell that is mostly idle,
    and a chirp may be a radar's pulses.
    """
    if label not in MODULATORS:
        raise ValueError(f"cannot generate {label!r}; the labels are {', '.join(LABELS)}")
    waveform = (WITHOUT_PAUSES if single else MODULATORS)[label](rng, label, count, bandwidth)
    return replace(waveform, iq=at_unit_power(waveform.iq).astype(np.complex64, copy=False))
