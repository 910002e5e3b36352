"""The band that the tests of the display show. Its signals are given, not found."""

from dataclasses import replace

import numpy as np
from gnuradio import gr, modclass
from gnuradio.modclass.labels import FAMILY_OF
from harness import run, source
from reference import RATE, noise, root_raised_cosine, tone

CENTER = 100e6
BITS = np.random.default_rng(1).integers(2, size=2000)


def heard(label, number, start, count, offset, width, rate=RATE, **fields):
    known = {"snr_db": 20.0 + number, "power_dbfs": -20.0, "emitter": number, "center_hz": CENTER + offset}
    place = {"offset_hz": offset, "bandwidth_hz": width, "sample_rate": rate}
    return replace(
        modclass.Signal(label, FAMILY_OF.get(label), 1, number, True, start, count, **known, **place), **fields
    )


BPSK = heard("BPSK", 0, 500_000, 200_000, -200e3, 13e3, symbol_rate_hz=10e3, system="Ours", system_evidence="sync")
FM = heard("FM", 1, 100_000, 800_000, 300e3, 8e3)
OOK = heard("OOK", 2, 200_000, 100_000, 100e3, 6e3, symbol_rate_hz=1e3)


def band():
    """One second with those three: known bits, a tone of 1 kHz, and 25 pulses of 1 ms."""
    iq = noise(1_000_000, level=0.02)
    symbols = root_raised_cosine(np.resize(2.0 * BITS - 1, len(BITS) + 11).tolist(), 100)
    voice = np.exp(2.5j * np.sin(2 * np.pi * 1e-3 * np.arange(FM.sample_count)))
    for signal, sent in (BPSK, symbols), (FM, voice), (OOK, np.arange(100_000) % 4000 >= 3000):
        iq[signal.sample_start : signal.sample_end] += 0.05 * sent * tone(signal.sample_count, signal.offset_hz / RATE)
    return iq


def played(display, iq, signals=(), tags=()):
    """A block takes whole multiples of samples, and leaves the rest."""
    flowgraph = gr.top_block()
    flowgraph.connect(source(iq, tags), display)
    run(flowgraph)
    for signal in signals:
        display.history.add_signal(signal)
    return display
