"""A linear equaliser with taps half a symbol apart, fitted by least squares to a whole run of symbols at once."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .. import modclass_python as native
from ..common.arrays import Samples, power_of
from .constellations import CONSTELLATIONS, Constellation
from .linear import PRESENCE_SPAN, Timed, locked, turned
from .symbols import Flags, Symbols, presence

TAPS = 25
SYMBOLS_PER_TAP = 12
"""With fewer, the taps would learn the noise."""
LOADING = 1e-3
BLIND_STEPS = 10
DECIDED_STEPS = 6
GAIN_SPANS = (32, 128, 512)
OPEN_EYE = 0.04
"""An error under this, over the square of the distance between points, leaves few decisions wrong."""


class Equaliser:
    def __init__(self, signal: Timed, present: Flags) -> None:
        count = len(signal.instants)
        self.taps = min(TAPS, int(present.sum()) // SYMBOLS_PER_TAP) | 1
        halves = np.interp(np.arange(2 * count - 1) / 2, np.arange(count), signal.instants)
        padded = np.pad(native.interpolate(signal.iq, halves), self.taps // 2)
        self.inputs = np.ascontiguousarray(sliding_window_view(padded, self.taps)[::2])
        self.adjoint = (self.inputs * present[:, None]).conj().T
        covariance = (self.adjoint @ self.inputs).astype(np.complex128)
        loading = LOADING * covariance[0, 0].real + 1e-30
        self.inverse = np.linalg.inv(covariance + loading * np.eye(self.taps)).astype(np.complex64)
        self.present = present

    def nearest_to(self, wanted: Samples) -> Samples:
        """The output that comes nearest, at unit power."""
        soft = self.inputs @ (self.inverse @ (self.adjoint @ wanted))
        return soft / (np.sqrt(power_of(soft[self.present]).mean()) + np.float32(1e-30))

    def blind(self) -> Samples:
        """Shalvi and Weinstein's super-exponential method, which needs neither decisions nor the carrier."""
        soft = self.nearest_to(self.inputs[:, self.taps // 2])
        for _ in range(BLIND_STEPS):
            power = power_of(soft)
            kurtosis = float(np.square(power[self.present]).mean())
            soft = self.nearest_to(soft * (1 + 0.8 / max(2 - kurtosis, 0.35) * (kurtosis - power)))
        return soft


def error_of(symbols: Symbols, constellation: Constellation) -> float:
    heard = symbols.soft[symbols.present]
    return float(power_of(heard - constellation.decided(heard)).mean())


def steadied(symbols: Symbols, constellation: Constellation) -> tuple[Symbols, Samples, float]:
    """With what the decisions show of the gain and the phase divided out; that gain; and the error that is left."""
    decided = constellation.decided(symbols.soft) * symbols.present
    trials = []
    for span in GAIN_SPANS:
        seen, sent = (
            native.moving_mean(native.moving_mean(each, span / 2), span / 2)
            for each in (symbols.soft * decided.conj(), power_of(decided))
        )
        gain = (seen + 1e-3) / (sent + 1e-3)
        trial = symbols._replace(soft=symbols.soft / gain)
        # Each symbol draws the gain towards itself, and the more so the shorter the span.
        trials.append((trial, gain, error_of(trial, constellation) * (1 + 8 / span)))
    return min(trials, key=lambda trial: trial[2])


def converged(equaliser: Equaliser, signal: Timed, modulation: str, snr: float, soft: Samples) -> tuple[Symbols, float]:
    """From a first output, by decisions, for as long as the taps gain more than chance would."""
    constellation, chance = CONSTELLATIONS[modulation], 2 * equaliser.taps / (equaliser.present.sum() + 1)

    def settled(soft: Samples) -> tuple[Symbols, Samples, float]:
        """Also the output that would have had no error."""
        symbols, phase = locked(signal, soft, modulation, snr)
        symbols, gain, error = steadied(symbols._replace(present=equaliser.present), constellation)
        return symbols, turned(constellation.decided(symbols.soft) * gain, phase), error

    symbols, wanted, error = settled(soft)
    for _ in range(DECIDED_STEPS):
        trial = settled(equaliser.nearest_to(wanted))
        if not trial[2] < error * (1 - chance):
            break
        symbols, wanted, error = trial
    return symbols, error


def equalised(signal: Timed, modulation: str, snr: float) -> Symbols:
    """Where echoes have closed the eye, decisions are no guide until a blind method has opened it."""
    plain = signal.soft
    equaliser = Equaliser(signal, presence(power_of(plain), PRESENCE_SPAN))
    trials = [converged(equaliser, signal, modulation, snr, plain)]
    if trials[0][1] > OPEN_EYE * CONSTELLATIONS[modulation].spacing ** 2 and equaliser.taps == TAPS:
        symbols, error = converged(equaliser, signal, modulation, snr, equaliser.blind())
        trials.append((symbols, 1.1 * error))
    return min(trials, key=lambda trial: trial[1])[0]
