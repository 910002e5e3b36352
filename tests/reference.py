"""Signals from GNU Radio's own modulators and from textbook formulas: nothing here uses the project's generator."""

from functools import cache, partial

import numpy as np
from gnuradio import analog, blocks, digital, dtv, fft, filter, gr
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


def dvb_s2_points(kind, size):
    modulator = dtv.dvbs2_modulator_bc(dtv.FECFRAME_NORMAL, dtv.C3_4, kind, dtv.INTERPOLATION_OFF)
    return through(blocks.vector_source_b(list(range(size))), [modulator], blocks.vector_sink_c())


CONSTELLATIONS = {
    "BPSK": digital.constellation_bpsk,
    "QPSK": digital.constellation_qpsk,
    "8PSK": digital.constellation_8psk,
    "16QAM": digital.constellation_16qam,
    "64QAM": lambda: digital.qam_constellation(64, differential=False),
    "256QAM": lambda: digital.qam_constellation(256, differential=False),
    "4PAM": lambda: made_of([-3, -1, 1, 3]),
    "32QAM": lambda: made_of([i + 1j * q for i in range(-5, 6, 2) for q in range(-5, 6, 2) if abs(i * q) < 25]),
    "16APSK": lambda: made_of(dvb_s2_points(dtv.MOD_16APSK, 16)),
    "32APSK": lambda: made_of(dvb_s2_points(dtv.MOD_32APSK, 32)),
}


def made_of(points):
    return digital.constellation_calcdist(list(points), [], 1, 1)


def from_bytes(modulator, count, sps, seed, bits=4):
    """`bits` is the most that a symbol may take."""
    delay = 6 * sps * sps + 50 * sps
    data = np.random.default_rng(seed).integers(256, size=(count + delay) // sps * bits // 8 + 8)
    chain = [modulator, blocks.head(gr.sizeof_gr_complex, count + delay)]
    return through(blocks.vector_source_b(data.tolist()), chain, blocks.vector_sink_c())[delay:]


def linear(label, count, sps, seed):
    points = CONSTELLATIONS[label]()
    modulator = digital.generic_mod(points.base(), differential=False, samples_per_symbol=sps, excess_bw=0.35)
    return from_bytes(modulator, count, sps, seed, max(points.bits_per_symbol(), 4))


def gfsk(index, count, sps, seed):
    return from_bytes(digital.gfsk_mod(sps, sensitivity=np.pi * index / sps, bt=0.5), count, sps, seed)


def root_raised_cosine(symbols, sps):
    shaper = filter.interp_fir_filter_ccf(sps, filter.firdes.root_raised_cosine(sps, sps, 1, 0.35, 11 * sps))
    return through(blocks.vector_source_c(symbols), [shaper], blocks.vector_sink_c())[11 * sps :]


def offset_qpsk(count, sps, seed):
    iq = linear("QPSK", count + sps, sps, seed)
    return iq.real[:count] + 1j * iq.imag[sps // 2 :][:count]


def pi4_qpsk(count, sps, seed):
    steps = np.random.default_rng(seed).choice([-3, -1, 1, 3], count // sps + 13)
    return root_raised_cosine(np.exp(0.25j * np.pi * np.cumsum(steps)), sps)


def orthogonal_fsk(tones, count, sps, seed):
    """The tones are one symbol rate apart. A symbol lasts `sps` samples for each pair of tones."""
    length = sps * tones // 2
    symbols = 2 * np.random.default_rng(seed).integers(tones, size=count // length + 2) - (tones - 1)
    modulator = digital.cpmmod_bc(analog.cpm.LREC, 1.0, length, 1)
    return through(blocks.vector_source_b((symbols % 256).tolist()), [modulator], blocks.vector_sink_c())


def ofdm(count, sps, seed):
    """QPSK on 64 carriers, with a prefix of a quarter."""
    size = 64 * sps
    grid = np.zeros((count // size + 1, size), complex)
    grid[:, np.r_[-32:0, 1:33]] = 1j ** np.random.default_rng(seed).integers(4, size=(len(grid), 64))
    chain = [fft.fft_vcc(size, False, []), digital.ofdm_cyclic_prefixer(size, size + size // 4)]
    return through(blocks.vector_source_c(grid.ravel(), vlen=size), chain, blocks.vector_sink_c())


def lora(count, sps, seed):
    """Sweeps of 128 chips, each of which starts at the frequency that its data gives."""
    shifts = np.random.default_rng(seed).integers(128, size=(count // (128 * sps) + 1, 1))
    sweeps = (np.arange(128 * sps) / sps + shifts) % 128 / 128 - 0.5
    modulator = analog.frequency_modulator_fc(2 * np.pi / sps)
    return through(blocks.vector_source_f(sweeps.ravel()), [modulator], blocks.vector_sink_c())


def gaussian_noise(count, sps, seed):
    source = analog.noise_source_c(analog.GR_GAUSSIAN, 1, seed + 1)  # The seed 0 would be taken from the clock.
    return through(source, [blocks.head(gr.sizeof_gr_complex, count)], blocks.vector_sink_c())


def upper_sideband(count, sps, seed):
    """Of syllables: buzzes at a changing pitch through a resonance."""
    rng = np.random.default_rng(seed)
    length = 500 * sps
    syllables = []
    for _ in range(count // length + 2):
        buzz = np.arange(length) % int(sps * rng.uniform(14, 28)) == 0
        formant = signal.iirpeak(rng.uniform(0.15, 0.4) / sps, 2, fs=1)
        syllables.append(signal.lfilter(*formant, buzz) * np.hanning(length) * rng.uniform(0.3, 1))
    sideband = filter.fir_filter_fcc(1, filter.firdes.complex_band_pass(1, 1, 0.1 / sps, 1 / sps, 0.1 / sps))
    iq = through(blocks.vector_source_f(np.concatenate(syllables)), [sideband], blocks.vector_sink_c())
    return iq[length // 4 :][:count] * tone(count, -0.5 / sps)


MODULATORS = {label: partial(linear, label) for label in CONSTELLATIONS} | {
    "NOISE": gaussian_noise,
    "CW": lambda count, sps, seed: np.ones(count),
    "AM": lambda count, sps, seed: 1 + 0.3 * audio(count, 0.6 / sps, seed),
    "DSB": lambda count, sps, seed: audio(count, 0.6 / sps, seed),
    "SSB": upper_sideband,
    "FM": lambda count, sps, seed: np.exp(2j * np.pi * np.cumsum(0.25 / sps * audio(count, 0.15 / sps, seed))),
    "OOK": lambda count, sps, seed: np.repeat(np.random.default_rng(seed).integers(2, size=count // sps + 1), sps),
    "OQPSK": offset_qpsk,
    "PI4QPSK": pi4_qpsk,
    "MSK": partial(gfsk, 0.5),
    "2FSK": partial(gfsk, 1.0),
    "4FSK": partial(orthogonal_fsk, 4),
    "8FSK": partial(orthogonal_fsk, 8),
    "OFDM": ofdm,
    "CHIRP": lora,
}


@cache
def modulated(label, count, sps=8, seed=0):
    """At unit power. Each is about as wide as PSK at the same `sps`, and FSK up to twice that."""
    iq = MODULATORS[label](count, sps, seed)[:count].astype(np.complex64)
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
