"""Numbers that a demodulator can use, on signals made from the textbook."""

import numpy as np
import pytest
from gnuradio.modclass import modclass_python as native
from gnuradio.modclass.analysis.measurements import Measured, read
from gnuradio.modclass.labels import LABELS
from reference import modulated, noise, tone
from scipy import signal

RNG = np.random.default_rng


def fsk(levels, sps, deviation, bt=None):
    """`levels` lie from -1 to 1, and frequencies are in cycles per sample."""
    frequency = np.asarray(levels, float)[(np.arange(int(len(levels) * sps)) / sps).astype(int)]
    if bt:
        bell = signal.windows.gaussian(int(6 * sps) | 1, np.sqrt(np.log(2)) / (2 * np.pi * bt) * sps)
        frequency = np.convolve(frequency, bell / bell.sum(), "same")
    return np.exp(2j * np.pi * deviation * np.cumsum(frequency))


def reading(label, sent, width, snr_db=20):
    """Of a signal that lies a little off the middle of its band."""
    snr = 10 ** (snr_db / 10)
    iq = (sent * tone(len(sent), 0.02 * width) + noise(len(sent), level=(snr * width) ** -0.5)).astype(np.complex64)
    (found,) = native.describe(iq[None], (), native.Band(0, width, snr), measure=True)[1]
    return read(label, [Measured(found, len(iq), excerpt=iq)], 1)


def teleprinter():
    """In half bits, with one and a half stop bits."""
    characters = RNG(0).choice([-1, 1], (40, 5)).repeat(2, 1)
    return np.c_[np.full((40, 2), -1), characters, np.ones((40, 3))].ravel()


def packet_radio():
    """HDLC flags, and then a short frame, in NRZI."""
    bits = np.r_[np.tile([0, 1, 1, 1, 1, 1, 1, 0], 60), RNG(0).integers(2, size=250)]
    return 1 - 2 * (np.cumsum(1 - bits) % 2)


@pytest.mark.parametrize(
    ("label", "sent", "width", "rate", "deviation"),
    [
        ("2FSK", fsk(teleprinter(), 22, 0.0425), 0.14, 1 / 44, 0.0425),
        ("2FSK", fsk(packet_radio(), 9.19, 0.0453), 0.2, 1 / 9.19, 0.0453),
        ("MSK", fsk(RNG(0).choice([-1, 1], 148), 4.6, 0.25 / 4.6, 0.3), 0.2, 1 / 4.6, 0.25 / 4.6),
        ("4FSK", fsk(RNG(0).choice([-1, -1 / 3, 1 / 3, 1], 132), 10, 0.0405, 0.5), 0.17, 0.1, 0.0405),
        ("8FSK", fsk(RNG(0).choice(np.linspace(-1, 1, 8), 300), 30, 0.1, 0.4), 0.25, 1 / 30, 0.1),
        ("2FSK", fsk(np.r_[np.zeros(150), RNG(0).choice([-1, 1], 400)], 8, 0.06), 0.25, 1 / 8, 0.06),
    ],
    ids=["stop bits", "flags", "GSM burst", "DMR slot", "smooth tones", "bare carrier first"],
)
def test_fsk_gives_its_rate_its_deviation_and_its_middle(label, sent, width, rate, deviation):
    found = reading(label, sent, width)
    assert found.symbol_rate == pytest.approx(rate, rel=0.005)
    assert found.deviation == pytest.approx(deviation, rel=0.05)
    assert found.carrier == pytest.approx(0.02 * width, abs=0.01 * width)


def test_a_preamble_does_not_halve_the_rate_of_psk():
    symbols = np.r_[np.tile([1, 1, -1, -1], 100), RNG(0).choice([-1, 1], 1000)]
    sent = signal.upfirdn(5 * signal.firwin(41, 0.2), symbols, 5)
    assert reading("BPSK", sent, 0.24).symbol_rate == pytest.approx(0.2, rel=0.002)


@pytest.mark.parametrize("label", ["2FSK", "4FSK", "QPSK"])
def test_a_signal_with_no_symbols_is_given_no_rate_and_no_deviation(label):
    found = reading(label, modulated("FM", 8000, 5), 0.25)
    assert found.symbol_rate is found.deviation is None


@pytest.mark.parametrize("count", [32, 33, 100, 1001])
@pytest.mark.parametrize("width", [1e-4, 0.03, 1])
def test_samples_that_hold_nothing_give_no_number_that_is_not_finite(count, width):
    for iq in noise(count), tone(count, 0.1), np.zeros(count, np.complex64), np.full(count, np.nan, np.complex64):
        (found,) = native.describe(iq[None], (), native.Band(0, width, 50), measure=True)[1]
        for label in LABELS:
            clock, *values, sweep = read(label, [Measured(found, count, excerpt=iq)], 1)
            assert np.isfinite([*clock, *filter(None, values), *(sweep or ())]).all(), label


def test_a_chirp_has_the_width_of_its_sweep_however_wide_its_box():
    shifts = RNG(0).integers(128, size=30).repeat(1280)
    low, high = reading("CHIRP", fsk((np.arange(len(shifts)) / 10 + shifts) % 128 / 64 - 1, 1, 0.05), 0.3).sweep
    assert (high - low, (high + low) / 2) == pytest.approx((0.1, 0.006), abs=0.004)


@pytest.mark.parametrize("cutoff", [0.36, 0.42])
def test_gmsk_keeps_its_deviation_behind_a_filter_that_narrows_its_eye(cutoff):
    sent = fsk(RNG(0).choice([-1, 1], 2000), 4, 1 / 16, bt=0.25)
    found = reading("MSK", np.convolve(sent, signal.firwin(101, cutoff / 4, fs=1), "same"), cutoff / 2)
    assert (found.symbol_rate, found.deviation) == pytest.approx((1 / 4, 1 / 16), rel=0.01)
