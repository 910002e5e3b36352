"""Each system of the catalogue on the air, with random payloads. Nothing here reads the catalogue.

A transmitter gives its samples and their rate.
"""

import numpy as np
from modulators import (
    C4FM,
    bits,
    bursts,
    c4fm,
    dibits,
    framed,
    fsk,
    hdlc,
    highest_first,
    lowest_first,
    ofdm,
    offset_qpsk,
    on_fm,
    psk,
    qpsk_grid,
    remainder,
    shaped,
    shift_register,
    swung,
    two_tones,
)
from scipy import ndimage, signal

OWN = {}


def transmits(name, variant="", group=OWN):
    def register(function):
        group[name, variant] = function
        return function

    return register


@transmits("DMR")
def dmr(rng):
    """A handset, which sends its sync in every sixth burst."""
    slots = rng.integers(4, size=(14, 132))
    slots[2::6, 54:78] = dibits("0x7F7D5DD57DFD")
    return bursts([c4fm(slot, 4800, 648) for slot in slots], 2880)


def land_mobile(name, word, period, frames, baud, hertz, variant=""):
    transmits(name, variant)(lambda rng: c4fm(framed(rng, dibits(word), period, frames, 4), baud, hertz))


land_mobile("DMR", "0xDFF57D75DF5D", 144, 20, 4800, 648, "base station")
land_mobile("P25", "0x5575F5FF77FF", 864, 4, 4800, 600)
land_mobile("NXDN", "0xCDF59", 192, 12, 2400, 350)
land_mobile("dPMR", "0x5FF77D", 384, 8, 2400, 350)
land_mobile("System Fusion", "0xD471C9634D", 480, 6, 4800, 900)
land_mobile("M17", "0xFF5D", 192, 16, 4800, 800)


@transmits("P25", "simulcast")
def p25_simulcast(rng):
    return psk(np.cumsum(C4FM[framed(rng, dibits("0x5575F5FF77FF"), 360, 8, 4)]) / 8, 4800, 0.5)


@transmits("TETRA")
def tetra(rng):
    return psk(np.cumsum(C4FM[framed(rng, dibits("1101000011101001110100"), 255, 16, 4)]) / 8, 18000)


@transmits("D-STAR")
def d_star(rng):
    return two_tones(framed(rng, lowest_first([0x55, 0x2D, 0x16]), 2016, 4), 4800, 1200)


@transmits("POCSAG")
def pocsag(rng):
    batches = [np.r_[bits("0x7CD215D8"), rng.integers(2, size=512)] for _ in range(3)]
    return two_tones(1 - np.concatenate([[1, 0] * 288, *batches]), 1200, 4500, 1, 40)


@transmits("FLEX")
def flex(rng):
    sync = np.r_[[1, 0] * 16, bits("0x870CA6C6AAAA78F3")]
    return two_tones(1 - np.r_[sync, rng.integers(2, size=1500)], 1600, 4800, 1, 30)


@transmits("FLEX", "6400 bit/s")
def fast_flex(rng):
    sync = np.r_[[1, 0] * 16, bits("0xDEA0A6C6AAAA215F")]
    return fsk(np.r_[(3 - 6 * sync).repeat(2), rng.choice(C4FM, 3000)], 3200, 1600, 1, 15)


@transmits("GSM")
def gsm(rng):
    slots = rng.integers(2, size=(32, 157))
    slots[:, 61:87] = bits("01001110101100000100111010")
    message = np.concatenate([slot[: 156 + (number % 4 == 0)] for number, slot in enumerate(slots)])
    return two_tones(np.diff(message) == 0, 1625e3 / 6, 1625e3 / 24, 0.3, 4)


@transmits("DECT")
def dect(rng):
    slots = [two_tones(np.r_[bits("0xAAAAE98A"), rng.integers(2, size=392)], 1152e3, 288e3, sps=4) for _ in range(6)]
    return bursts(slots, 11520 * 4)


@transmits("LTE")
def lte(rng):
    """With the extended prefix, which is the same in every symbol."""
    grid, place = qpsk_grid(rng, 300, 181), np.arange(63)
    grid[5::60, 54:127] = np.pad(np.exp(-1j * np.pi * 29 * place * (place + 1) / 63), 5)
    grid[:, 90] = 0
    return ofdm(grid, 384, 96), 5.76e6


@transmits("5G NR")
def new_radio(rng):
    grid = qpsk_grid(rng, 60, 288)
    grid[2::14, 30:157] = 1 - 2 * np.roll(shift_register([0, 1, 1, 0, 1, 1, 1], (3, 7), 127), -43)
    return ofdm(grid, 512, 36), 15.36e6


@transmits("Wi-Fi")
def wi_fi(rng):
    lower, upper = "++--++-+-++++++--++-+-++++", "+--++-+-+-----++--+-+-++++"
    training = ofdm(np.array([[{"+": 1, "-": -1, "0": 0}[each] for each in f"{lower}0{upper}"]]), 96, 48)
    data = qpsk_grid(rng, 100, 53) * (np.arange(53) != 26)
    return np.r_[ofdm(data[:2], 96, 24), training, training[48:], ofdm(data, 96, 24)], 30e6


@transmits("DAB")
def dab(rng):
    return ofdm(qpsk_grid(rng, 50, 1537), 3072, 756), 3.072e6


@transmits("Bluetooth LE")
def bluetooth(rng):
    unit = lowest_first([0x42, 30, *rng.bytes(30)])
    unit = np.r_[unit, remainder(unit, 0x65B, 24, 0x555555)]
    register, whitening = [1, *bits(f"{38:06b}")], []
    for _ in unit:
        whitening.append(last := register.pop())
        register = [last, *register[:3], register[3] ^ last, *register[4:]]
    return two_tones(np.r_[lowest_first([0xAA, 0xD6, 0xBE, 0x89, 0x8E]), unit ^ whitening], 1e6, 250e3)


@transmits("IEEE 802.15.4")
def zigbee(rng):
    """As the standard gives it: chips on two rails, in half sines."""
    first = bits("11011001110000110101001000101110")
    symbols = [*[0] * 8, 7, 10, *rng.integers(16, size=60)]
    chips = np.concatenate([np.roll(first, 4 * (each % 8)) ^ (np.arange(32) % 2 * (each // 8)) for each in symbols])
    rails = [np.outer(2 * chips[rail::2] - 1, np.sin(np.pi * np.arange(8) / 8)).ravel() for rail in (0, 1)]
    return rails[0] + 1j * np.roll(rails[1], 4), 8e6


def lora_chirps(shifts, factor):
    return swung((np.arange(4 << factor) / 4 + np.c_[shifts]).ravel() / 2**factor % 1 - 0.5, 4)


@transmits("LoRa")
def lora(rng, factor=8):
    down = lora_chirps([0, 0, 0], factor)[: 9 << factor].conj()
    payload = lora_chirps(rng.integers(1 << factor, size=30), factor)
    return np.r_[lora_chirps([0] * 8 + [24, 32], factor), down, payload], 500e3


def z_wave_frame(rng, checksum_bytes):
    return [*rng.bytes(7), 24 + checksum_bytes, *rng.bytes(16)]


def z_wave_with_parity(rng):
    frame = z_wave_frame(rng, 1)
    return highest_first([0x55] * 10 + [0xF0, *frame, np.bitwise_xor.reduce(frame) ^ 0xFF, 0x55])


@transmits("Z-Wave", "9.6 kbit/s")
def slow_z_wave(rng):
    message = z_wave_with_parity(rng)
    return two_tones(np.c_[message, 1 - message].ravel(), 19200, 20e3, 1, 20)


@transmits("Z-Wave")
def z_wave(rng):
    return bursts([two_tones(1 - z_wave_with_parity(rng), 40e3, 20e3, 1) for _ in range(5)], 6000)


@transmits("Z-Wave", "100 kbit/s")
def fast_z_wave(rng):
    frames = [highest_first(z_wave_frame(rng, 2)) for _ in range(3)]
    frames = [
        np.r_[[0, 1] * 96, bits("0xF0"), each, remainder(each, 0x1021, 16, 0x1D0F), [0, 1] * 4] for each in frames
    ]
    return bursts([two_tones(1 - each, 100e3, 29e3, 0.6) for each in frames], 8000)


def m_bus_block(rng):
    block = highest_first([46, 0x44, *rng.bytes(8)])
    return np.r_[block, 1 - remainder(block, 0x3D65, 16), rng.integers(2, size=320)]


@transmits("Wireless M-Bus")
def m_bus(rng):
    codes = np.array([22, 13, 14, 11, 28, 25, 26, 19, 44, 37, 38, 35, 52, 49, 50, 41])
    chips = "".join(f"{code:06b}" for code in codes[m_bus_block(rng).reshape(-1, 4) @ [8, 4, 2, 1]])
    return two_tones(bits("01" * 19 + "0000111101" + chips), 100e3, 50e3, 1)


@transmits("Wireless M-Bus", "mode C")
def compact_m_bus(rng):
    return two_tones(np.r_[[0, 1] * 16, bits("0x543D54CD"), m_bus_block(rng)], 100e3, 45e3, 1)


def squitter(rng):
    message = highest_first([0x8D, *rng.bytes(10)])
    message = np.r_[message, remainder(message, 0xFFF409, 24)]
    chips = np.r_[bits("1010000101000000"), np.c_[message, 1 - message].ravel()].repeat(4)
    return ndimage.gaussian_filter1d(np.pad(chips, 8).astype(float), 1) * np.exp(2j * np.pi * rng.random()), 8e6


transmits("Mode S")(squitter)


@transmits("ACARS")
def acars(rng):
    octets = [
        each | (each.bit_count() + 1) % 2 << 7 for each in [*b"+*\x16\x16\x01", *rng.integers(32, 127, 160).tolist()]
    ]
    is_held = np.diff(np.r_[[1] * 129, lowest_first(octets)]) == 0
    return 1 + 0.8 * swung(np.where(is_held, 2400, 1200).repeat(20), 48e3).imag + 0j, 48e3


@transmits("VDL2")
def vdl2(rng):
    """The preamble is in its bits, through the Gray code."""
    triplets = [0] * 5 + [0, 2, 3, 6, 0, 1, 5, 6, 1, 4, 3, 7, 5, 7, 4, 2, *rng.integers(8, size=900)]
    return psk(np.cumsum(np.argsort([0, 1, 3, 2, 6, 7, 5, 4])[triplets]) / 8, 10500, 0.6)


@transmits("HFDL")
def hfdl(rng):
    preamble = bits("0x5BBC745703D98939F208D536942C32FE")[:127]
    return psk(np.r_[[0] * 448, preamble, preamble, rng.integers(2, size=3500)] / 2, 1800, 0.31)


@transmits("STANAG 4285")
def stanag(rng):
    return psk(framed(rng, 4 * shift_register([0, 1, 0, 1, 1], (3, 5), 80), 256, 12, 8) / 8, 2400, 0.2)


@transmits("Inmarsat Aero")
def aero(rng):
    return offset_qpsk(framed(rng, bits("0xE15AE893").repeat(2), 5252, 2)[:-2], 5250, 1)


@transmits("Inmarsat Aero", "1200 bit/s")
def slow_aero(rng):
    return two_tones(framed(rng, bits("0xE15AE893"), 1200, 3), 1200, 300, 1)


@transmits("AIS")
def ais(rng):
    message = np.r_[[0, 1] * 12, hdlc(rng.bytes(21)), [0] * 4]
    return two_tones(np.cumsum(1 - message) % 2, 9600, 2400, 0.4)


@transmits("NAVTEX")
def navtex(rng):
    return two_tones(rng.permuted(np.tile([1, 1, 1, 1, 0, 0, 0], (120, 1)), axis=1).ravel(), 100, 85, 1, 20)


def multiplex(rng, seconds=0.25, rate=456e3):
    time = np.arange(round(seconds * rate)) / rate
    middle, side = signal.sosfilt(signal.butter(8, 2 * 12e3 / rate, output="sos"), rng.normal(size=(2, len(time))))
    data = shaped(np.outer(rng.choice([-1.0, 1], 600), [1, -1]).ravel(), 1, 192)[: len(time)]
    pilot = 2 * np.pi * 19e3 * time
    sound = 15e3 * (middle + 0.4 * side * np.sin(2 * pilot)) / middle.std()
    return swung(sound + 6750 * np.sin(pilot) + 2500 * data * np.sin(3 * pilot), rate), rate


transmits("FM broadcast")(multiplex)


@transmits("NOAA APT")
def apt(rng):
    lines = ndimage.gaussian_filter1d(rng.random((24, 2080)), 3)
    lines[:, :39] = np.r_[[0] * 4, [1, 1, 0, 0] * 7, [0] * 7]
    picture = ndimage.gaussian_filter1d(0.05 + 0.9 * lines.ravel().repeat(24), 6)
    return on_fm(picture * swung(np.full(len(picture), 2400), 99840).real, 99840, 17e3)


def convolved(message):
    return np.stack([np.convolve(message, bits(taps))[: len(message)] % 2 for taps in ("1111001", "1011011")], 1)


@transmits("Meteor LRPT")
def meteor(rng):
    rails = convolved(framed(rng, bits("0x1ACFFC1D"), 8192, 2))[:12000]
    return shaped((2 * rails - 1) @ [1, 1j], 0.5, 4), 288e3


@transmits("Meteor LRPT", "OQPSK")
def later_meteor(rng):
    return offset_qpsk(convolved(np.cumsum(framed(rng, bits("0x1ACFFC1D"), 8192, 2))[:5000] % 2).ravel(), 72e3, 0.5)


@transmits("RS41")
def rs41(rng):
    header = lowest_first([0x10, 0xB6, 0xCA, 0x11, 0x22, 0x96, 0x12, 0xF8])
    return two_tones(np.r_[[0, 1] * 160, header, rng.integers(2, size=2496)], 4800, 2400)


@transmits("DFM")
def dfm(rng):
    message = framed(rng, bits("0x45CF"), 280, 6)
    return two_tones(np.c_[message, 1 - message].ravel(), 2500, 2400, 1, 16)


@transmits("Morse")
def morse(rng):
    """By a hand that is 10% out on every element."""
    units = []
    for _ in range(45):
        for dash in rng.integers(2, size=rng.integers(1, 5)):
            units += [3 if dash else 1, 1]
        units[-1] = rng.choice([3, 3, 3, 7])
    keyed = np.resize([1.0, 0], len(units)).repeat(
        np.round(np.array(units) * rng.normal(100, 10, len(units))).astype(int)
    )
    return ndimage.gaussian_filter1d(keyed, 5) + 0j, 2000


@transmits("PSK31")
def psk31(rng):
    letters = ["11", "101", "1011", "111", "1101", "1111", "10111", "101011", "10101", "101101", "11011", "1"]
    message = bits("0" * 32 + "00".join(rng.choice(letters, 110)))
    return np.convolve(np.kron((-1.0) ** np.cumsum(1 - message), np.eye(1, 32)[0]), np.hanning(65)) + 0j, 1000


@transmits("ALE")
def ale(rng):
    words = np.tile(np.c_[rng.integers(2, size=(8, 48)), np.zeros(8, int)], 3)
    tones = np.argsort([0, 1, 3, 2, 6, 7, 5, 4])[words.reshape(-1, 3) @ [4, 2, 1]]
    return fsk(tones - 3.5, 125, 250, 4, 64)


@transmits("SSTV")
def sstv(rng, rate=8000):
    """Martin 2, with a picture that has no pattern."""
    line = np.arange(6 * rate) / rate % 0.226798
    picture = 1900 + (2500 * ndimage.gaussian_filter1d(rng.normal(size=len(line)), 30)).clip(-400, 400)
    return swung(np.where(line < 0.004862, 1200, picture) - 1750, rate), rate
