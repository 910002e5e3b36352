"""Bits, checksums and modulators that the tests' transmitters are made of. Nothing here reads the product."""

import numpy as np
from scipy import ndimage, signal

C4FM = np.array([1, 3, -1, -3])
"""The level of each dibit, which is also its step of phase in eighths of a turn."""


def bits(text):
    """From binary, or from hexadecimal after 0x."""
    return np.array([int(bit) for bit in (f"{int(text, 16):0{4 * len(text) - 8}b}" if text[:2] == "0x" else text)])


def lowest_first(octets):
    return np.unpackbits(np.frombuffer(bytes(octets), np.uint8), bitorder="little").astype(int)


def highest_first(octets):
    return np.unpackbits(np.frombuffer(bytes(octets), np.uint8)).astype(int)


def dibits(text):
    return bits(text).reshape(-1, 2) @ [2, 1]


def framed(rng, word, period, frames, values=2):
    symbols = rng.integers(values, size=(frames + 1, period))
    symbols[1:, : len(word)] = word
    return symbols.ravel()[period // 2 :]


def remainder(message, polynomial, width, initial=0):
    """By long division, with the first bits added to the initial value."""
    number = int("".join(map(str, message)), 2) << width ^ initial << len(message)
    while number >> width:
        number ^= (1 << width | polynomial) << number.bit_length() - width - 1
    return bits(f"{number:0{width}b}")


def shift_register(first, taps, count):
    """Each later bit is the sum of those that lie the taps before it."""
    sequence = list(first)
    while len(sequence) < count:
        sequence.append(sum(sequence[-tap] for tap in taps) % 2)
    return np.array(sequence)


def swung(hertz, rate):
    return np.exp(2j * np.pi * np.cumsum(hertz) / rate)


def fsk(levels, baud, hertz, bt=0.5, sps=8):
    """`hertz` is the frequency of level 1."""
    steps = np.repeat(np.asarray(levels, float), sps)
    return swung(hertz * ndimage.gaussian_filter1d(steps, 0.1325 * sps / bt), baud * sps), baud * sps


def two_tones(message, baud, hertz, bt=0.5, sps=8):
    return fsk(2 * np.asarray(message) - 1, baud, hertz, bt, sps)


def shaped(points, roll_off, sps):
    from gnuradio.filter import firdes

    return signal.upfirdn(firdes.root_raised_cosine(sps, sps, 1, roll_off, 16 * sps), points, sps)


def psk(turns, baud, roll_off=0.35, sps=6):
    return shaped(np.exp(2j * np.pi * np.asarray(turns)), roll_off, sps), baud * sps


def offset_qpsk(message, baud, roll_off):
    first, second = (shaped(2.0 * message[rail::2] - 1, roll_off, 6) for rail in (0, 1))
    return first + 1j * np.roll(second, 3), baud * 6


def c4fm(symbols, baud, hertz):
    return swung(hertz * shaped(C4FM[symbols].astype(float), 0.2, 10), baud * 10), baud * 10


def bursts(each, period):
    """So many samples from each start to the next."""
    return np.concatenate([np.pad(iq, (0, round(period) - len(iq))) for iq, _ in each]), each[0][1]


def ofdm(grid, size, prefix):
    """[symbols, subcarriers], from the lowest."""
    spectra = np.zeros((len(grid), size), complex)
    spectra[:, np.arange(grid.shape[1]) - grid.shape[1] // 2] = grid
    symbols = np.fft.ifft(spectra)
    return np.hstack([symbols[:, -prefix:], symbols]).ravel()


def qpsk_grid(rng, symbols, subcarriers):
    return np.exp(0.5j * np.pi * (rng.integers(4, size=(symbols, subcarriers)) + 0.5))


def on_fm(sound, rate, hertz=3000):
    return swung(hertz * sound / np.abs(sound).max(), rate), rate


def hdlc(octets):
    message = lowest_first(octets)
    body = "".join(map(str, [*message, *(1 - remainder(message, 0x1021, 16, 0xFFFF))]))
    return bits("01111110" + body.replace("11111", "111110") + "01111110")


def received(iq, snr_db=22, seed=0):
    """A little off tune, with silence either side, in noise that is this far under it over the whole band."""
    level = np.sqrt(np.mean(np.abs(iq[np.abs(iq) > 1e-6]) ** 2))
    iq = np.pad(iq / level, len(iq) // 8 + 4000)
    noise = np.random.default_rng(seed).standard_normal(2 * len(iq)).view(complex) * 10 ** (-snr_db / 20) / np.sqrt(2)
    return (iq * np.exp(2j * np.pi * 0.043 * np.arange(len(iq))) + noise).astype(np.complex64)
