"""PAM, PSK, QAM and APSK."""

import numpy as np
from numpy.random import Generator

from .basics import Array, Waveform, at_unit_power, chance, cycled, log_uniform, pick, tone
from .data import manchester, payload, preamble
from .pulses import Clock, Pulse, gaussian, half_sine, hann, raised_cosine, rectangle

PHASE_KEYED = ("BPSK", "QPSK", "PI4QPSK", "8PSK")


def ring(points: int, radius: float = 1.0, turn: float = 0.5) -> Array:
    return radius * np.exp(2j * np.pi * (np.arange(points) + turn) / points)


def grid(side: int) -> Array:
    levels = np.arange(1 - side, side, 2)
    return (levels[:, None] + 1j * levels).ravel()


def constellation(rng: Generator, label: str) -> Array:
    """The points at unit power. APSK takes its ring ratios from the range that DVB-S2 uses."""
    if label == "16APSK":
        points = np.concatenate([ring(4), ring(12, rng.uniform(2.5, 3.2))])
    elif label == "32APSK":
        spread = rng.random()
        points = np.concatenate(
            [ring(4), ring(12, 2.5 + 0.35 * spread), ring(16, 4.3 + spread, pick(rng, (0, 0, 0.5)))]
        )
    elif label == "32QAM":
        points = grid(6)[np.abs(grid(6)) < 7]
    elif label == "4PAM":
        points = np.arange(4) - pick(rng, (1.5, 1.5, 1.5, 0, -0.5)) + 0j
    elif label.endswith("QAM"):
        points = grid(round(int(label.removesuffix("QAM")) ** 0.5))
    elif label == "OOK":
        points = np.array([0j, 1])
    else:
        points = ring(2, turn=0) if label == "BPSK" else ring(8 if label == "8PSK" else 4)
    return at_unit_power(points)


def draw_pulse(rng: Generator, label: str) -> tuple[Pulse, float]:
    """A pulse shape, and the bandwidth that it takes over the symbol rate."""
    if chance(rng, 0.15 if label in ("OQPSK", "PI4QPSK") else 0.27):
        # Through a gentle analogue filter, or the sharp one of an interpolator.
        cutoff, order = pick(rng, ((log_uniform(rng, 0.55, 5), 3), (rng.uniform(1, 3), 12)))
        return rectangle(cutoff, order), 1.9 * min(cutoff, 2) ** 0.7
    if label in PHASE_KEYED and chance(rng, 0.12):
        length = rng.uniform(1, 1.7)
        return pick(rng, ((half_sine(length), 2.3 / length), (hann(), 1.5), (gaussian(rng.uniform(0.3, 0.6)), 1.3)))
    roll_off = pick(rng, (rng.uniform(0.1, 0.5),) * 6 + (0.35, rng.uniform(0.5, 1), rng.uniform(0.04, 0.2)))
    if label == "OQPSK" and chance(rng, 0.25):  # Satellite links spend bandwidth to spare their amplifiers.
        roll_off = pick(rng, (1.0, rng.uniform(0.5, 1)))
    return raised_cosine(roll_off, root=chance(rng, 0.87)), 1 + 0.8 * roll_off


def add_framing(rng: Generator, symbols: Array, points: Array) -> None:
    """Overwrite some symbols with a preamble, which may recur, and with pilots."""
    corner = points[np.abs(points).argmax()] if len(points) <= 8 or chance(rng, 0.5) else np.exp(0.25j * np.pi)
    if np.abs(points.imag).max() < 1e-6:
        corner = points.real.max()
    if chance(rng, 0.3):
        period = len(symbols) if chance(rng, 0.6) else int(log_uniform(rng, 150, 2000))
        opening = corner * (2 * preamble(rng, min(period, len(symbols))) - 1)
        for first in range(0 if chance(rng, 0.7) else rng.integers(period), len(symbols), period):
            symbols[first : first + len(opening)] = opening[: len(symbols) - first]
    elif len(points) <= 8 and chance(rng, 0.12):  # Shortwave modems give much of each frame to training an equaliser.
        period = int(log_uniform(rng, 30, 400))
        training = (2 * rng.integers(2, size=period) - 1) * (np.arange(period) < period * rng.uniform(0.1, 0.35))
        known = cycled(np.roll(training, rng.integers(period)), len(symbols))
        symbols[known != 0] = corner * known[known != 0]
    if chance(rng, 0.1):
        pilots = symbols[:: rng.integers(10, 80)]
        pilots[:] = corner * (1 if chance(rng, 0.4) else 2 * rng.integers(2, size=len(pilots)) - 1)


def linear(rng: Generator, label: str, count: int, bandwidth: float) -> Waveform:
    pulse, spread = draw_pulse(rng, label)
    clock = Clock.covering(count, bandwidth / spread, rng.uniform(0, 0.1))
    points = constellation(rng, label)
    indices = payload(rng, clock.symbols, len(points))
    if label == "BPSK" and chance(rng, 0.06):
        indices = manchester(indices)[: clock.symbols]
    elif label in PHASE_KEYED and chance(rng, 0.3):
        indices = np.cumsum(indices) % len(points)  # Differential coding.
    symbols = points[indices]
    if label != "OOK":
        add_framing(rng, symbols, points)
    if label in ("BPSK", "QPSK", "OQPSK", "8PSK") and chance(rng, 0.05):  # A bare carrier, for the receiver to lock to.
        symbols[: int(rng.uniform(0.02, 0.2) * len(symbols))] = points[0]
    if label == "PI4QPSK":
        symbols *= tone(clock.symbols, 1 / 8)
    if label == "8PSK" and chance(rng, 0.06):  # EDGE turns by 3/8 pi, to keep away from the origin.
        symbols *= tone(clock.symbols, 3 / 16)
    if label == "OQPSK":
        iq = clock.shape(symbols.real, pulse) + clock.shape(1j * symbols.imag, pulse, delay=1)
    else:
        iq = clock.shape(symbols, pulse)
    return Waveform(iq[:count], clock.rate)
