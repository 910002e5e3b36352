"""A USRP's full rate: 200 voice-sized channels on a 25 kHz raster, 20 wide carriers, and 500 bursts each second."""

from dataclasses import replace

import numpy as np
from gnuradio.modclass import Signal
from gnuradio.modclass.synth import Capture, Truth, transmit
from gnuradio.modclass.synth.basics import amplitude, fast_length, frequencies, low_pass, white_noise
from gnuradio.modclass.synth.captures import radiate
from scipy import fft

RATE = 56e6
NARROW = ["FM", "4FSK", "2FSK", "PI4QPSK"]
WIDE = ["QPSK", "8PSK", "16QAM"]
BURSTS = ["BPSK", "QPSK", "2FSK", "MSK"]
BURSTS_A_SECOND = 500


def add_steady(rng: np.random.Generator, truth: Truth, channel: float, spectrum: np.ndarray) -> None:
    """It is made at a rate of its own, and filtered to its channel."""
    total, own = len(spectrum), fast_length(2 * channel * len(spectrum))
    iq = transmit(rng, truth.label, own, truth.bandwidth * total / own, single=True).iq
    bins = fft.fft(iq, norm="forward") * low_pass(frequencies(own), 0.45 * channel * total / own, 8)
    place = np.rint(frequencies(own) * own).astype(int) + round(truth.offset * total)
    spectrum[place] += bins * amplitude(truth.snr_db) * np.sqrt(truth.bandwidth * total)


def busy_band(rate: float, count: int, seed: int) -> Capture:
    """To be played in a loop. At a lower rate it holds fewer signals, in proportion."""
    rng, share, spectrum, truths = np.random.default_rng(seed), rate / RATE, np.zeros(count, np.complex64), []
    narrow = [
        (NARROW, -0.43 + 25e3 / rate * slot, rng.uniform(6e3, 16e3), 25e3)
        for slot in rng.choice(int(600 * share), int(200 * share), False)
    ]
    wide = [(WIDE, -0.137 + 750e3 / rate * slot, 450e3, 750e3) for slot in range(int(20 * share))]
    for labels, offset, width, channel in narrow + wide:
        truths.append(Truth(str(rng.choice(labels)), 0, count, offset, width / rate, rng.uniform(18, 35)))
        add_steady(rng, truths[-1], channel / rate, spectrum)
    iq = fft.ifft(spectrum, norm="ortho", overwrite_x=True) + white_noise(rng, count)
    period, hops = int(rate / (BURSTS_A_SECOND * share)), np.arange(0.16 + 1e6 / rate, 0.43, 2e6 / rate)
    for first in range(0, count - period + 1, period):
        length = int(rate * rng.uniform(3e-4, 1e-3))
        start = first + int(rng.integers(period - 1.5 * length))
        truths.append(Truth(str(rng.choice(BURSTS)), start, length, rng.choice(hops), 1.1e6 / rate, 20))
        radiate(rng, truths[-1], False, iq, 2e6 / rate)
    return Capture(iq * np.float32(0.01), tuple(truths))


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
