"""Symbols and bits, from one piece of a signal after another."""

import math
from dataclasses import replace

import numpy as np

from .. import modclass_python as native
from ..labels import TONES
from ..signals import Signal
from . import keyed, linear
from .constellations import CONSTELLATIONS
from .doppler import Doppler
from .equaliser import equalised
from .excerpts import can_demodulate
from .line_codes import line_code_of, spell
from .mapping import ambiguities_of, bits_of, decide, error_ratio, phase_steps
from .noncoherent import fsk_symbols, unclocked_instead
from .pulses import sliced_envelope
from .results import Demodulated
from .symbols import Flags, Symbols, Times
from .tuner import Baseband

PIECE_SYMBOLS = 8192
OVERLAP_SYMBOLS = 512
LONGEST_RUN = 32
"""Of NRZ. A longer gap divides two rows."""
TOO_SHORT = Demodulated(failure="it holds too few symbols")


class SymbolReceiver:
    """Places are in samples of the input, and frequencies in cycles per sample of it."""

    def __init__(self, signal: Signal, modulation: str, longest_wait: float) -> None:
        self.modulation = modulation
        self.earlier: Symbols | None = None
        self.told_until = -math.inf
        self.update(signal)
        self.doppler = Doppler(modulation, self.center)
        self.width = 1.5 * max(self.band.width, (8 if modulation == "OOK" else 2) * self.rate)
        self.overlap = OVERLAP_SYMBOLS / self.rate
        self.piece = min(max(longest_wait, self.overlap), PIECE_SYMBOLS / self.rate)

    def update(self, signal: Signal) -> None:
        hertz = signal.sample_rate or 1
        self.box = signal.sample_start, signal.sample_end if signal.final else math.inf
        self.rate = (signal.symbol_rate_hz or 0) / hertz
        self.deviation = self.rate / 4 if self.modulation == "MSK" else (signal.deviation_hz or 0) / hertz
        snr = 10 ** ((30 if signal.snr_db is None else signal.snr_db) / 10)
        self.band = native.Band((signal.offset_hz or 0) / hertz, (signal.bandwidth_hz or 0) / hertz or self.rate, snr)
        self.center = self.band.center if signal.carrier_offset_hz is None else signal.carrier_offset_hz / hertz

    def receive(self, window: Baseband, begin: float, end: float) -> Demodulated:
        """What lies from `begin` to `end`, in a window that reaches further."""
        step = window.decimation
        if not (can_demodulate(len(window.iq), self.modulation, self.rate * step) and window.iq.any()):
            return TOO_SHORT
        band = native.Band(window.own(self.band.center), self.band.width * step, self.band.snr)
        iq, rate, center, sliced = window.iq, self.rate * step, window.own(self.center), None
        if self.modulation in TONES:
            symbols = fsk_symbols(iq, band, TONES[self.modulation], rate, center, self.deviation * step)
        elif self.modulation == "OOK":
            symbols, sliced = keyed.pulse_symbols(iq, band, rate, center), sliced_envelope(iq, band, rate, center)
            symbols = unclocked_instead(symbols, sliced) or symbols
        else:
            symbols = self.linear_symbols(window, band, rate)
        symbols = self.earlier = self.carried_on(symbols._replace(instants=window.start + symbols.instants * step))
        _, instants, present = symbols
        first, last = self.box
        is_within = np.logical_or.accumulate(present | (instants > first))
        is_within &= np.logical_or.accumulate((present | (instants < last))[::-1])[::-1]
        is_new = is_within & (instants > self.told_until) & (instants < end)
        if not is_new.any():
            return TOO_SHORT
        self.told_until = instants[is_new][-1] + 0.5 / self.rate
        result = decided(symbols, self.modulation, is_new)
        if sliced:
            return with_pulses(result, window.start + step * sliced.pulses(), begin, end)
        return result

    def linear_symbols(self, window: Baseband, band: native.Band, rate: float) -> Symbols:
        roll_off, snr = linear.roll_off_of(band, rate), band.snr * band.width / rate
        self.doppler.follow(window, rate, roll_off, snr)
        signal = linear.timed(self.doppler.removed_from(window), self.modulation, rate, 0, roll_off)
        return equalised(signal, self.modulation, snr)

    def carried_on(self, symbols: Symbols) -> Symbols:
        """With the phase that agrees with the piece before, where they overlap."""
        if self.earlier is None or self.modulation not in CONSTELLATIONS:
            return symbols
        earlier, trials = self.earlier, [symbols]
        if self.modulation == "OQPSK":  # Its other rail may have been taken to lead.
            soft, instants, present = symbols
            trials.append(Symbols(soft.imag[:-1] - 1j * soft.real[1:], instants[:-1] + 0.5 / self.rate, present[1:]))
        agreements = []
        for trial in trials:
            at = np.searchsorted(earlier.instants, trial.instants - 0.25 / self.rate).clip(0, len(earlier.soft) - 1)
            is_shared = np.abs(earlier.instants[at] - trial.instants) < 0.25 / self.rate
            agreements.append(np.vdot(trial.soft[is_shared], earlier.soft[at[is_shared]]))
        best, turn = int(np.abs(agreements).argmax()), 2 * np.pi / CONSTELLATIONS[self.modulation].symmetry
        rotation = np.exp(1j * turn * np.rint(np.angle(agreements[best]) / turn))
        return trials[best]._replace(soft=trials[best].soft * np.complex64(rotation))


def decided(symbols: Symbols, modulation: str, is_new: Flags) -> Demodulated:
    soft, instants, present = symbols
    if modulation == "4PAM":
        soft = keyed.on_levels(soft.real, present, 4)
    numbers, ideal = decide(soft, modulation)
    mer_db = -10 * math.log10(error_ratio(soft[is_new & present], modulation))
    if modulation == "PI4QPSK":
        turns = linear.eighths(len(soft), modulation)
        soft, numbers = linear.turned(soft, turns), phase_steps(linear.turned(ideal, turns))
    if modulation == "OOK":
        present = native.moving_mean(numbers.astype(np.float32), LONGEST_RUN) > 1e-3
    bits = bits_of(numbers, modulation)
    begins_row = np.zeros(bits.shape, bool)
    begins_row[1:, 0] = present[1:] & ~present[:-1] & np.logical_or.accumulate(present)[:-1]
    return Demodulated(
        modulation,
        soft=soft[is_new],
        instants=instants[is_new],
        bits=bits[is_new].ravel(),
        begins_row=begins_row[is_new].ravel(),
        mer_db=mer_db,
        ambiguities=ambiguities_of(modulation),
    )


def with_pulses(result: Demodulated, pulses: Times, begin: float, end: float) -> Demodulated:
    """And with the bits that their line code spells."""
    code = line_code_of(pulses)
    result = replace(result, pulses=pulses[(pulses[:, 0] >= begin) & (pulses[:, 0] < end)], line_code=code)
    if not (spelt := spell(pulses, code)):
        return result
    is_new = (spelt.instants >= begin) & (spelt.instants < end)
    return replace(result, bits=spelt.bits[is_new], begins_row=spelt.begins_row[is_new])
