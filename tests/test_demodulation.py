"""Symbols and bits, and what cannot be demodulated."""

from dataclasses import replace

import numpy as np
import pytest
from demodulating import longest, text_of, told
from gnuradio import modclass
from links import bit_errors, link, needed_db
from reference import RATE, modulated, noise, tone


@pytest.mark.parametrize(
    ("kind", "allowed_db"),
    [
        ("BPSK", 1),
        ("QPSK", 1),
        ("8PSK", 1),
        ("16QAM", 1),
        ("GFSK, index 1", 1.5),
        ("CPFSK, index 2", 1.5),
        ("GMSK", 1.5),
    ],
)
def test_the_error_rate_is_near_theorys(model, kind, allowed_db):
    """Long enough for two pieces, whose phases must agree."""
    sent = link(kind, 24_000, needed_db(kind, 1e-3) + allowed_db, seed=7)
    wrong, bits = bit_errors(sent, modclass.demodulate(sent.iq, longest(sent.iq, model)))
    assert wrong / bits < 1e-3


def test_echoes_that_close_the_eye_are_equalised(model):
    sent = link("16QAM", 6000, 22, seed=1, echoes=(1, 0.45j, -0.2))
    found = replace(longest(sent.iq, model), label="16QAM")
    result = modclass.demodulate(sent.iq, found)
    assert bit_errors(sent, result)[0] == 0
    assert result.mer_db > 22


def test_a_carrier_is_followed_as_doppler_sweeps_it_by_half_the_symbol_rate(model):
    sent = link("QPSK", 60_000, 12, seed=2)
    found = longest(sent.iq, model)
    sweep = np.cumsum(np.linspace(-0.25, 0.25, len(sent.iq))) * found.symbol_rate_hz / RATE
    assert bit_errors(sent, modclass.demodulate(sent.iq * np.exp(2j * np.pi * sweep), found))[0] == 0


@pytest.mark.parametrize(
    ("label", "sps", "width"),
    [(label, 8, 1.3) for label in ("4PAM", "OQPSK", "PI4QPSK", "32QAM", "64QAM", "256QAM", "16APSK", "32APSK")]
    + [("OOK", 8, 2), ("4FSK", 16, 5), ("8FSK", 32, 9)],
)
@pytest.mark.parametrize("symbols", [400, 18_000])
def test_every_modulation_falls_on_its_points(label, sps, width, symbols):
    iq = modulated(label, symbols * sps) * tone(symbols * sps, 0.1) + noise(symbols * sps, level=0.03)
    deviation = {"4FSK": 1.5 / sps, "8FSK": 3.5 / sps}.get(label)
    found = told(label, iq, None, 0.1 + 0.01 / sps, width / sps, symbol_rate_hz=1.001 / sps, deviation_hz=deviation)
    result = modclass.demodulate(iq, found)
    assert len(result.soft) == pytest.approx(symbols, abs=2)
    assert np.diff(result.instants) == pytest.approx(sps, rel=0.2)
    assert result.mer_db > {"64QAM": 28, "256QAM": 30}.get(label, 20)
    assert result.bits.dtype == np.uint8
    assert result.audio is None


def test_the_bits_of_pi_4_dqpsk_are_its_steps():
    iq = modulated("PI4QPSK", 8 * 20_000)
    steps = np.random.default_rng(0).choice([-3, -1, 1, 3], 20_013)[20:-20]
    bits = modclass.demodulate(iq, told("PI4QPSK", iq, None, 0, 0.16, symbol_rate_hz=1 / 8)).bits
    assert "".join({1: "00", 3: "01", -3: "11", -1: "10"}[step] for step in steps) in text_of(bits)


def test_fsk_that_keeps_no_clock_is_timed_by_its_edges():
    runs = np.random.default_rng(0).integers(1, 3, 200)
    swing = np.repeat(np.resize([1, -1], 200), np.where(runs == 1, 15, 35))
    iq = np.exp(0.2j * np.pi * np.cumsum(swing)) + noise(len(swing), level=0.1)
    bits = modclass.demodulate(iq, told("2FSK", iq, None, 0, 0.3, symbol_rate_hz=1 / 15, deviation_hz=0.1)).bits
    assert text_of(np.repeat(np.resize([1, 0], 200), runs)[2:-2]) in text_of(bits)


@pytest.mark.parametrize(
    ("code", "zero", "one"),
    [
        ("PWM", "1110", "1000"),
        ("PWM", "110", "10"),
        ("PPM", "100", "10000"),
        ("Manchester", "10", "01"),
        ("NRZ", "0", "1"),
    ],
)
def test_ook_is_read_in_its_line_code(code, zero, one):
    payload = "1" + text_of(np.random.default_rng(3).integers(2, size=94)) + "1"
    chips = ("0" * 50 + "".join(one if bit == "1" else zero for bit in payload) + "1" * (code == "PPM")) * 3 + "0" * 50
    fading = np.linspace(1, 0.5, 40 * len(chips))
    iq = np.repeat(np.array(list(chips), int), 40) * fading * tone(len(fading), 0.2) + noise(len(fading), level=0.15)
    result = modclass.demodulate(iq, told("OOK", iq, RATE, 2e5, 4e4, symbol_rate_hz=RATE / 40))
    assert result.line_code == code
    assert sum(payload in text_of(row) for row in result.rows) == 3


def test_the_pulses_of_a_stronger_neighbour_are_left_out():
    ours, theirs = np.repeat(np.random.default_rng(0).integers(2, size=(2, 300)), 40, 1)
    smooth = np.convolve(theirs, np.hanning(40) / 20, "same")
    iq = ours + 5 * smooth * tone(len(ours), 4 / 40) + noise(len(ours), level=0.05)
    result = modclass.demodulate(iq, told("OOK", iq, RATE, 0, 4e4, symbol_rate_hz=RATE / 40))
    assert result.pulses.ravel() == pytest.approx(np.flatnonzero(np.diff(ours, prepend=0, append=0)), abs=5)


def test_a_signal_with_no_demodulator_or_no_rate_says_so():
    iq = noise(1000)
    assert modclass.demodulate(iq, told("OFDM", iq, RATE, 0, 1e5)).failure == "there is no demodulator for OFDM"
    assert modclass.demodulate(iq, told("QPSK", iq, RATE, 0, 1e5)).failure == "its symbol rate is not known"
    with pytest.raises(ValueError, match="begins at the sample 1000, but iq holds 1000"):
        modclass.demodulate(iq, replace(told("FM", iq, RATE, 0, 1e5), sample_start=1000))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("label", modclass.LABELS)
def test_noise_silence_and_scraps_give_finite_results(label):
    spoilt = noise(5000)
    spoilt[::97] = np.nan
    for iq in (spoilt, np.zeros(5000), np.ones(5000), noise(90), noise(1), np.pad(noise(3), 2000)):
        for rate, width, baud in ((RATE, 1.5e5, 1e5), (RATE, RATE, RATE / 2), (None, 0.01, 0.002)):
            result = modclass.demodulate(iq, told(label, iq, rate, 0, width, symbol_rate_hz=baud))
            assert np.isfinite(result.soft).all()
            assert result.audio is None or np.abs(result.audio).max(initial=0) <= 1
