"""A wide band with 20 steady signals that fill a third of it, and 100 bursts of 1 ms each second."""

from dataclasses import replace

import numpy as np
from gnuradio.modclass import Signal
from gnuradio.modclass.synth import Capture, Truth
from gnuradio.modclass.synth.basics import white_noise
from gnuradio.modclass.synth.captures import radiate

STEADY = ["BPSK", "QPSK", "8PSK", "16QAM", "2FSK", "4FSK", "MSK", "OFDM", "FM", "AM"]
BURSTS = ["BPSK", "QPSK", "2FSK", "OOK", "16QAM"]
CHANNELS = 25
BURSTS_A_SECOND = 100


def busy_band(rate: float, count: int, seed: int) -> Capture:
    """To be played in a loop. Every fifth channel is kept for the bursts."""
    rng = np.random.default_rng(seed)
    iq = white_noise(rng, count)
    centres = np.linspace(-0.43, 0.43, CHANNELS) + 0.01
    widths = rng.uniform(0.6, 1.4, 20)
    steady = zip(STEADY * 2, np.delete(centres, slice(2, None, 5)), widths / widths.sum() / 3, strict=True)
    truths = [Truth(label, 0, count, centre, width, rng.uniform(15, 30)) for label, centre, width in steady]
    period, length = int(rate / BURSTS_A_SECOND), int(rate / 1000)
    for number, first in enumerate(range(0, count - period + 1, period)):
        start = first + int(rng.integers(period - length))
        truths.append(
            Truth(
                BURSTS[number % 5],
                start,
                length,
                rng.choice(centres[2::5]),
                rng.uniform(0.01, 0.02),
                rng.uniform(15, 30),
            )
        )
    signals = tuple(
        replace(truth, symbol_rate=radiate(rng, truth, False, iq, centres[1] - centres[0])) for truth in truths
    )
    return Capture(iq * np.float32(0.01), signals)


def share_named(band: Capture, loops: int, rate: float, found: list[Signal]) -> float:
    """The share of the signals that one final record covers, for half its time, under the right label."""
    period = len(band.iq)
    steady = [replace(truth, count=loops * period) for truth in band.signals if truth.count == period]
    bursts = [
        replace(truth, start=truth.start + loop * period)
        for truth in band.signals
        if truth.count < period
        for loop in range(loops)
    ]
    finals = [signal for signal in found if signal.final]

    def names(signal: Signal, truth: Truth) -> bool:
        shared = min(signal.sample_end, truth.start + truth.count) - max(signal.sample_start, truth.start)
        in_place = (
            shared > max(truth.count, signal.sample_count) / 2
            and abs(signal.offset_hz / rate - truth.offset) < truth.bandwidth / 2
        )
        return in_place and signal.label == truth.label

    return float(np.mean([any(names(signal, truth) for signal in finals) for truth in steady + bursts]))
