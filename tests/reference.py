"""Signals from GNU Radio's own modulators and from textbook formulas: nothing here uses the project's generator."""

from functools import cache

import numpy as np
from gnuradio import blocks, digital, gr
from gnuradio.modclass.synth.frames import Frames
from scipy import signal

RATE = 1e6


def noise(count, seed=0, level=1.0):
    return np.random.default_rng(seed).standard_normal(2 * count, np.float32).view(np.complex64) * np.float32(
        level / np.sqrt(2)
    )


def tone(count, frequency):
    return np.exp(2j * np.pi * frequency * np.arange(count)).astype(np.complex64)


def through(source, chain, sink):
    flowgraph = gr.top_block()
    flowgraph.connect(source, *chain, sink)
    flowgraph.run()
    return np.array(sink.data())


def audio(count, top, seed):
    message = signal.lfilter(
        signal.firwin(1001, 2 * top), 1, np.random.default_rng(seed).standard_normal(count + 1000)
    )[1000:]
    return message / message.std()


@cache
def modulated(label, count, sps=8, seed=0):
    """At unit power. An analogue signal is about as wide as a digital one at the same `sps`."""
    rng = np.random.default_rng(seed)
    points = {
        "BPSK": digital.constellation_bpsk,
        "QPSK": digital.constellation_qpsk,
        "8PSK": digital.constellation_8psk,
        "16QAM": digital.constellation_16qam,
    }
    if label == "AM":
        iq = 1 + 0.3 * audio(count, 0.6 / sps, seed)
    elif label == "FM":
        iq = np.exp(2j * np.pi * np.cumsum(0.25 / sps * audio(count, 0.15 / sps, seed)))
    elif label == "OOK":
        iq = np.repeat(rng.integers(2, size=count // sps + 1), sps)
    else:
        if label in points:
            modulator = digital.generic_mod(
                points[label]().base(), differential=False, samples_per_symbol=sps, excess_bw=0.35
            )
        else:
            modulator = digital.gfsk_mod(sps, sensitivity=np.pi * {"2FSK": 1.0, "MSK": 0.5}[label] / sps, bt=0.5)
        delay = 6 * sps * sps + 50 * sps
        data = blocks.vector_source_b(rng.integers(256, size=(count + delay) // sps // 2 + 8).tolist())
        iq = through(data, [modulator, blocks.head(gr.sizeof_gr_complex, count + delay)], blocks.vector_sink_c())[
            delay:
        ]
    iq = iq[:count].astype(np.complex64)
    return iq / np.sqrt(np.mean(np.abs(iq) ** 2))


def on_air(count, *bursts, level=0.01, seed=0):
    """Noise, and for each (label, first sample, samples, offset, samples per symbol) a signal about 23 dB over it."""
    iq = noise(count, seed, level)
    for number, (label, first, samples, offset, sps) in enumerate(bursts):
        iq[first : first + samples] += (
            modulated(label, samples, sps, number) * tone(samples, offset) * (level * np.sqrt(200 / sps))
        )
    return iq


SCENE = (
    ("QPSK", 0, 700_000, -0.3, 16),
    ("2FSK", 100_000, 40_000, 0.1, 20),
    ("FM", 300_000, 300_000, 0.33, 30),
    ("BPSK", 660_000, 40_000, -0.08, 24),
)
"""Longer than the detector's window. The first and the last signal are still on when it ends."""


def scene():
    return on_air(700_000, *SCENE)


EASY_LABELS = ("BPSK", "CW", "NOISE")


def easy(count, seed=0, samples=64):
    """Frames at about 14 dB, each at a phase of its own."""
    rows = count // 3
    sent = [modulated("BPSK", rows * samples, 4, seed), tone(rows * samples, 0.03), np.zeros(rows * samples)]
    turns = np.exp(2j * np.pi * np.random.default_rng(seed).random((count, 1)))
    iq = np.reshape(sent, (count, samples)) * turns + noise(count * samples, seed, 0.2).reshape(count, samples)
    return Frames(iq.astype(np.complex64), np.repeat(EASY_LABELS, rows), np.full(count, 14, np.float32))
