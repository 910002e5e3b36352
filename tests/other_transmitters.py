"""Systems as other people's programs send them. Each takes a folder to work in."""

import shutil
import subprocess

import numpy as np
import pytest
import soundfile
from gnuradio import blocks, digital, dtv, gr
from modulators import (
    fsk,
    on_fm,
    qpsk_grid,
    shaped,
)
from reference import through
from scipy import signal
from transmitters import transmits

OTHERS = {}


def program(name, *arguments, folder, text=None):
    if not shutil.which(name):
        pytest.skip(f"{name} is not installed")
    return subprocess.run([name, *arguments], cwd=folder, input=text, text=True, capture_output=True, check=True).stdout


def analytic(path):
    sound, rate = soundfile.read(path)
    return signal.hilbert(sound), rate


def packets(folder, baud):
    program("gen_packets", "-B", str(baud), "-r", "48000", "-o", "packets.wav", folder=folder)
    return folder / "packets.wav"


@transmits("AX.25", "on FM", OTHERS)
def aprs(folder):
    return on_fm(*soundfile.read(packets(folder, 1200)))


transmits("AX.25", "300 Bd", OTHERS)(lambda folder: analytic(packets(folder, 300)))
transmits("AX.25", "1200 Bd", OTHERS)(lambda folder: analytic(packets(folder, 1200)))
transmits("AX.25", "9600 Bd", OTHERS)(lambda folder: on_fm(*soundfile.read(packets(folder, 9600))))


@transmits("RTTY", "", OTHERS)
def rtty(folder):
    text = "THE QUICK BROWN FOX JUMPS OVER THE LAZY DOG, AND FIVE BOXING WIZARDS JUMP QUICKLY 1234567890"
    program("minimodem", "--tx", "-R", "8000", "-f", "rtty.wav", "rtty", folder=folder, text=text)
    return analytic(folder / "rtty.wav")


def channel_symbols(name, message, count, folder):
    """WSJT-X's encoders print them last."""
    said = (
        program(name, message, folder=folder).partition("Channel symbols")[2].partition("\n")[2].partition("Decoded")[0]
    )
    tones = [int(each) for each in said if each.isdigit()]
    assert len(tones) == count
    return np.array(tones)


@transmits("FT8", "", OTHERS)
def ft8(folder):
    return fsk(channel_symbols("ft8code", "CQ K1ABC FN42", 79, folder) - 3.5, 6.25, 6.25, 2, 160)


@transmits("FT4", "", OTHERS)
def ft4(folder):
    return fsk(channel_symbols("ft4code", "K1ABC W9XYZ EN37", 105, folder) - 1.5, 125 / 6, 125 / 6, 1, 48)


@transmits("WSPR", "", OTHERS)
def wspr(folder):
    return fsk(channel_symbols("wsprcode", "W9XYZ EN37 30", 162, folder) - 1.5, 375 / 256, 375 / 256, 4, 256)


def random_bytes(count, below):
    return np.random.default_rng(0).integers(below, size=count).tolist()


def dvb_t(mode, size, carriers, rate):
    points = qpsk_grid(np.random.default_rng(0), 140_000 // size, carriers).ravel()
    settings = dtv.MOD_QPSK, dtv.NH, dtv.C2_3, dtv.C2_3, dtv.GI_1_8, mode, 1, 0
    framer = dtv.dvbt_reference_signals(gr.sizeof_gr_complex, carriers, size, *settings)
    prefixer = digital.ofdm_cyclic_prefixer(size, size + size // 8, 0, "")
    iq = through(blocks.vector_source_c(points, False, carriers), [framer, prefixer], blocks.vector_sink_c())
    return signal.resample_poly(iq, 3, 2), 1.5 * rate


transmits("DVB-T", "2k", OTHERS)(lambda folder: dvb_t(dtv.T2k, 2048, 1512, 64e6 / 7))
transmits("DVB-T", "8k", OTHERS)(lambda folder: dvb_t(dtv.T8k, 8192, 6048, 64e6 / 7))
transmits("DVB-T", "8k in 7 MHz", OTHERS)(lambda folder: dvb_t(dtv.T8k, 8192, 6048, 8e6))


def dvb_s2(constellation, width, pilots):
    mapper = dtv.dvbs2_modulator_bc(dtv.FECFRAME_SHORT, dtv.C3_4, constellation, dtv.INTERPOLATION_OFF)
    framer = dtv.dvbs2_physical_cc(dtv.FECFRAME_SHORT, dtv.C3_4, constellation, pilots, 0)
    source = blocks.vector_source_b(random_bytes(4 * 16200 // width, 1 << width))
    return shaped(through(source, [mapper, framer], blocks.vector_sink_c())[::2], 0.25, 3), 3e6


transmits("DVB-S2", "QPSK", OTHERS)(lambda folder: dvb_s2(dtv.MOD_QPSK, 2, dtv.PILOTS_OFF))
transmits("DVB-S2", "8PSK", OTHERS)(lambda folder: dvb_s2(dtv.MOD_8PSK, 3, dtv.PILOTS_ON))
transmits("DVB-S2", "16APSK", OTHERS)(lambda folder: dvb_s2(dtv.MOD_16APSK, 4, dtv.PILOTS_ON))
