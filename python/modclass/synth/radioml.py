"""RadioML 2016.10a, rebuilt with GNU Radio from its published parameters, and with its known defects.

The text and the podcast that it carried are replaced by random bits and generated speech, and each transmission
has a channel of its own.
"""

from contextlib import redirect_stdout
from typing import Any

import numpy as np
from gnuradio import analog, blocks, channels, digital, gr
from gnuradio.filter import firdes, pfb_arb_resampler_ccf
from numpy.random import Generator
from scipy.signal import resample_poly

from ..common.arrays import Reals, Samples
from ..labels import RADIOML_2016
from .basics import log_uniform, white_noise
from .frames import Frames
from .linear import grid, ring
from .messages import message, speech

FRAME = 128
LEVELS_DB = np.arange(-20, 20, 2)
SAMPLES_PER_SYMBOL = 8
ROLL_OFF = 0.35
SYMBOLS = 800
"""Of one transmission, which gives about as many frames as one of the original did."""
AUDIO_SAMPLES = 1400
SETTLING = 500
# They were not brought to one power, which is why each class has its own true SNR.
POINTS = {
    "BPSK": ring(2, turn=0),
    "QPSK": ring(4),
    "8PSK": ring(8, turn=0),
    "PAM4": np.arange(-3, 4, 2) + 0j,
    "QAM16": grid(4),
    "QAM64": grid(8),
}


def through(source: Any, *chain: Any) -> Samples:
    flowgraph, sink = gr.top_block(), blocks.vector_sink_c()
    flowgraph.connect(source, *chain, sink)
    flowgraph.run()
    return np.array(sink.data(), np.complex64)


def audio(rng: Generator) -> Reals:
    """Half of it is silence. The original was read at twice its speed, and at most half of full scale."""
    sound = message(rng, AUDIO_SAMPLES, 2 * 3000 / 44_100, speech) * log_uniform(rng, 0.003, 0.1)
    sound[: AUDIO_SAMPLES // 2] = 0
    return np.roll(sound, rng.integers(AUDIO_SAMPLES))


def transmitter(rng: Generator, label: str) -> list[Any]:
    """Its blocks, from the source on."""
    if label in POINTS:
        taps = firdes.root_raised_cosine(32, 32, 1, ROLL_OFF, 32 * 11 * SAMPLES_PER_SYMBOL)
        symbols = rng.choice(POINTS[label], SYMBOLS).astype(np.complex64)
        return [blocks.vector_source_c(symbols), pfb_arb_resampler_ccf(SAMPLES_PER_SYMBOL, taps, 32)]
    if label == "GFSK":
        modulator = digital.gfsk_mod(SAMPLES_PER_SYMBOL, sensitivity=0.1, bt=ROLL_OFF)
        return [blocks.vector_source_b(rng.integers(256, size=SYMBOLS // 8).tolist()), modulator]
    if label == "CPFSK":
        return [
            blocks.vector_source_b(rng.integers(2, size=SYMBOLS).tolist()),
            analog.cpfsk_bc(0.5, 1, SAMPLES_PER_SYMBOL),
        ]
    if label == "WBFM":
        with redirect_stdout(None):  # It prints the length of its filter.
            return [blocks.vector_source_f(audio(rng)), analog.wfm_tx(44_100, 220_500)]
    # AM-SSB was mixed with the sine of 0 Hz, which left nothing.
    envelope = (1 + resample_poly(audio(rng), 9, 2)) * (label == "AM-DSB")
    return [blocks.vector_source_c(envelope.astype(np.complex64))]


def faded_frames(rng: Generator, label: str) -> Samples:
    """Frames of one transmission that do not overlap, in no order and without noise."""
    rate_offset, carrier_offset, fading = (0.01, 50), (0.01, 500), (8, 1, True, 4, [0, 0.9, 1.7], [1, 0.8, 0.3], 8)
    channel = channels.dynamic_channel_model(200e3, *rate_offset, *carrier_offset, *fading, 0, rng.integers(1, 1 << 30))
    iq = through(*transmitter(rng, label), channel)[SETTLING:]
    step = FRAME + 2 * SAMPLES_PER_SYMBOL + 1  # Odd, so that frames begin at every phase of the symbol clock.
    return rng.permutation(iq[: len(iq) // step * step].reshape(-1, step)[:, :FRAME])


def rebuild(rng: Generator, count: int) -> Frames:
    """The labels take turns, and so do the levels. `snr` is the set's own label, about half the true SNR."""
    turn = np.arange(count)
    label, snr = np.resize(RADIOML_2016, count), LEVELS_DB[turn // len(RADIOML_2016) % len(LEVELS_DB)]
    iq = white_noise(rng, count * FRAME).reshape(count, FRAME) * (10.0 ** (-snr / 10)).astype(np.float32)[:, None]
    for name in RADIOML_2016:
        rows = np.flatnonzero(label == name)
        while len(rows):
            frames = faded_frames(rng, name)[: len(rows)]
            iq[rows[: len(frames)]] += frames
            rows = rows[len(frames) :]
    return Frames(iq / np.abs(iq).sum(1, keepdims=True), label, snr.astype(np.float32))
