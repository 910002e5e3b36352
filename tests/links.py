"""Known symbols through GNU Radio's modulators and a channel, and what theory expects of a receiver."""

from typing import NamedTuple

import numpy as np
from gnuradio import analog, blocks, digital
from reference import CONSTELLATIONS, noise, through, tone
from scipy import optimize, signal, special

LEAD = 4000
FSK = {
    "GFSK, index 1": lambda sps: digital.gfsk_mod(sps, sensitivity=np.pi / sps, bt=0.35, do_unpack=False),
    "GFSK, index 0.7": lambda sps: digital.gfsk_mod(sps, sensitivity=0.7 * np.pi / sps, bt=0.5, do_unpack=False),
    "GMSK": lambda sps: digital.gmsk_mod(sps, bt=0.35, do_unpack=False),
    "CPFSK, index 1": lambda sps: analog.cpfsk_bc(1, 1, sps),
    "CPFSK, index 2": lambda sps: analog.cpfsk_bc(2, 1, sps),
}
THEORY = {
    "BPSK": lambda ratio: special.erfc(np.sqrt(ratio)) / 2,
    "QPSK": lambda ratio: special.erfc(np.sqrt(ratio)) / 2,
    "8PSK": lambda ratio: special.erfc(np.sqrt(3 * ratio) * np.sin(np.pi / 8)) / 3,
    "16QAM": lambda ratio: 3 / 8 * special.erfc(np.sqrt(0.4 * ratio)),
} | dict.fromkeys(FSK, lambda ratio: np.exp(-ratio / 2) / 2)
"""The bit error rate at a ratio Eb/N0. For FSK, that of the ideal noncoherent receiver of orthogonal tones."""


class Sent(NamedTuple):
    iq: np.ndarray
    symbols: np.ndarray
    bits_per_symbol: int


def needed_db(kind, error_rate):
    return optimize.brentq(lambda db: THEORY[kind](10 ** (db / 10)) - error_rate, -20, 30)


def transmit(kind, count, sps, rng):
    if kind in FSK:
        bits = rng.integers(2, size=count)
        return Sent(
            through(blocks.vector_source_b(bits.tolist()), [FSK[kind](sps)], blocks.vector_sink_c()), 2 * bits - 1, 1
        )
    constellation = CONSTELLATIONS[kind]()
    points, size = np.array(constellation.points()), constellation.bits_per_symbol()
    numbers = rng.integers(len(points), size=count // 8 * 8)
    data = np.packbits(numbers[:, None] >> np.arange(size)[::-1] & 1)
    roll_off = rng.uniform(0.2, 0.5)
    modulator = digital.generic_mod(constellation.base(), False, sps, pre_diff_code=False, excess_bw=roll_off)
    iq = through(blocks.vector_source_b(data.tolist()), [modulator], blocks.vector_sink_c())
    return Sent(iq, points[numbers] / np.sqrt(np.mean(np.abs(points) ** 2)), size)


def link(kind, count, ebn0_db, seed, echoes=(1,)):
    """A burst at a rate, an offset, a phase and a timing that the seed draws. The echoes are a symbol apart."""
    rng, sps = np.random.default_rng(seed), 8
    sent = transmit(kind, count, sps, rng)
    iq = signal.resample_poly(
        sum(gain * np.roll(sent.iq, lag * sps) for lag, gain in enumerate(echoes)), up := rng.integers(80, 150), 101
    )
    energy = np.sum(np.abs(iq) ** 2) / (len(sent.iq) / sps) / sent.bits_per_symbol
    iq = np.pad(iq, (LEAD + rng.integers(up), LEAD)) * np.exp(2j * np.pi * rng.random())
    iq = iq * tone(len(iq), rng.uniform(0.1, 0.25) * rng.choice([-1, 1]))
    iq = iq + noise(len(iq), seed, np.sqrt(energy / 10 ** (ebn0_db / 10)))
    return sent._replace(iq=(0.05 * iq).astype(np.complex64))


def bit_errors(sent, result):
    """The wrong bits and all bits, once the delay and the one ambiguous phase are resolved. A slip counts in full."""
    from gnuradio.modclass.demodulation.mapping import bits_of, decide

    symbols = sent.symbols[:-64]  # The rest stays in the modulator's filter.
    likeness = signal.correlate(result.soft, symbols, "full")
    delay = np.abs(likeness).argmax() - len(symbols) + 1
    turn = likeness[delay + len(symbols) - 1]
    is_real = sent.bits_per_symbol == 1 and not np.iscomplexobj(result.soft)
    wanted = bits_of(decide(symbols * (1 if is_real else turn / abs(turn)), result.modulation)[0], result.modulation)
    got = np.pad(result.bits.reshape(len(result.soft), -1), ((len(symbols),) * 2, (0, 0)))
    return int(np.sum(got[len(symbols) + delay :][: len(symbols)] != wanted)), wanted.size
