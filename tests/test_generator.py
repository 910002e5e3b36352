from itertools import pairwise

import numpy as np
import pytest
from gnuradio import analog, blocks, digital, filter, modclass
from gnuradio.modclass.synth import Conditions, capture, scene, solo, transmit
from gnuradio.modclass.synth.linear import constellation
from gnuradio.modclass.synth.pulses import Clock, raised_cosine
from harness import source
from hypothesis import given
from hypothesis import strategies as st
from reference import through
from scipy import signal

MODULATED = [label for label in modclass.LABELS if label not in ("NOISE", "CW")]


def rng(seed=0):
    return np.random.default_rng(seed)


@pytest.mark.parametrize("label", [*modclass.LABELS, "UNKNOWN"])
@given(count=st.integers(256, 6000), seed=st.integers(0, 1 << 30))
def test_a_capture_is_finite_and_depends_on_the_seed_alone(label, count, seed):
    first, again = (capture(rng(seed), label, count, Conditions(bandwidth=(0.01, 1.15))) for _ in range(2))
    assert first.iq.dtype == np.complex64
    assert first.iq.shape == (count,)
    assert np.isfinite(first.iq).all()
    assert np.array_equal(first.iq, again.iq)


@pytest.mark.parametrize("label", MODULATED)
def test_the_power_lies_in_the_band_that_was_asked_for(label):
    shares = []
    for seed in range(9):
        f, density = signal.periodogram(transmit(rng(seed), label, 16384, 0.1).iq, detrend=False, return_onesided=False)
        shares.append(density[np.abs(f) < 0.06].sum() / density.sum())
    assert np.median(shares) > 0.95


@pytest.mark.parametrize("snr_db", [-5, 10, 40])
def test_the_snr_is_over_the_noise_in_the_signals_own_band(snr_db):
    made = solo(rng(), "QPSK", 200_000, snr_db, 0.25)
    assert 10 * np.log10((np.mean(np.abs(made.iq) ** 2) - 1) / 0.25) == pytest.approx(snr_db, abs=0.5)


# The mean fourth power at unit power, as tabulated for blind equalisers and cumulant classifiers.
@pytest.mark.parametrize(
    ("label", "fourth"),
    [("BPSK", 1), ("8PSK", 1), ("16QAM", 1.32), ("32QAM", 1.31), ("64QAM", 1.381), ("256QAM", 1.395), ("OOK", 2)],
)
def test_constellations_have_their_textbook_moments(label, fourth):
    assert np.median([np.mean(np.abs(constellation(rng(seed), label)) ** 4) for seed in range(15)]) == pytest.approx(
        fourth, abs=0.002
    )


def test_gnu_radios_matched_filter_and_slicer_recover_the_symbols():
    qam, clock = digital.constellation_16qam(), Clock(1000, 8000)
    sent = rng().integers(16, size=1000)
    iq = clock.shape(np.array(qam.points())[sent], raised_cosine(0.35, root=True), delay=0)
    matched = filter.fir_filter_ccf(8, filter.firdes.root_raised_cosine(1, 8, 1, 0.35, 161))
    heard = through(source(iq), [matched, digital.constellation_decoder_cb(qam.base())], blocks.vector_sink_b())
    assert np.array_equal(heard[20:], sent[10:-10])


def test_gnu_radios_discriminator_finds_msk_at_a_quarter_of_the_bit_rate():
    deviations = []
    for seed in range(15):
        waveform = transmit(rng(seed), "MSK", 20_000, 0.05)
        frequency = through(source(waveform.iq), [analog.quadrature_demod_cf(1 / (2 * np.pi))], blocks.vector_sink_f())
        deviations.append(np.quantile(np.abs(frequency), 0.85) / waveform.symbol_rate)
    assert np.median(deviations) == pytest.approx(0.25, rel=0.04)


@pytest.mark.parametrize("label", ["FM", "MSK", "CHIRP"])
def test_angle_modulation_has_a_constant_envelope(label):
    assert np.abs(transmit(rng(), label, 5000, 0.1).iq) == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize("label", ["BPSK", "16QAM", "32APSK"])
def test_the_envelope_beats_at_the_stated_symbol_rate(label):
    errors = []
    for seed in range(7):
        waveform = transmit(rng(seed), label, 50_000, 0.1)
        f, density = signal.periodogram(np.abs(waveform.iq) ** 2)
        near = np.abs(f / waveform.symbol_rate - 1) < 0.2
        errors.append(abs(f[near][density[near].argmax()] / waveform.symbol_rate - 1))
    assert np.median(errors) < 1e-3


def test_ofdm_is_gaussian_and_repeats_its_prefix():
    peaks, fourths = [], []
    for seed in range(7):
        iq = transmit(rng(seed), "OFDM", 60_000, 0.5).iq
        peaks.append(np.abs(np.fft.ifft(np.abs(np.fft.fft(iq)) ** 2) / len(iq))[30:10_000].max())
        fourths.append(np.mean(np.abs(iq) ** 4))
    assert np.median(peaks) > 0.05
    assert np.median(fourths) == pytest.approx(2, abs=0.35)


def test_the_signals_of_a_scene_do_not_overlap():
    signals = sorted(scene(rng(), MODULATED[:12], 100_000).signals, key=lambda truth: truth.offset)
    assert len(signals) == 12
    assert all(low.offset + low.bandwidth / 2 < high.offset - high.bandwidth / 2 for low, high in pairwise(signals))
