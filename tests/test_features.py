"""The feature groups that no release has frozen, against what theory says of GNU Radio's modulators."""

import numpy as np
import pytest
from gnuradio.modclass import modclass_python as native
from gnuradio.modclass.synth import Capture, Truth
from gnuradio.modclass.training.degrading import noisier, redetected
from reference import audio, modulated, noise, tone

SIZE, SPS = 4096, 8
BAND = native.Band(0.1, 0.16, 30)
CONSTELLATIONS = ("QPSK", "8PSK", "16QAM", "32QAM", "64QAM", "256QAM", "16APSK", "32APSK")
LOG_SNR, ROLL_OFF, IS_EQUALISED, LOG_LIKELIHOODS = 3, 4, 9, slice(119, 127)
MOST_AM, MOST_FM = -2, -1
BY_SIZE, COMB, LEAN = 21, slice(2, 11), slice(16, 21, 2)


def received(iq, snr_db, seed=0):
    """Frames. The SNR is of the symbols, or in as wide a band."""
    level = np.sqrt(SPS * 10 ** (-snr_db / 10))
    return (iq * tone(len(iq), BAND.center) + noise(len(iq), seed, level)).astype(np.complex64).reshape(-1, SIZE)


def features(group, frames, band=None):
    return native.describe(frames, [group], band)[0]


@pytest.mark.parametrize("label", CONSTELLATIONS)
def test_the_constellation_that_was_sent_is_the_likeliest(label):
    found = features("constellation-1", received(modulated(label, 20 * SIZE), 13))
    alike = {"64QAM", "256QAM"} if label in ("64QAM", "256QAM") else {label}  # Noise hides both grids.
    assert np.mean([CONSTELLATIONS[best] in alike for best in found[:, LOG_LIKELIHOODS].argmax(1)]) >= 0.85


@pytest.mark.parametrize("snr_db", [4, 12, 20])
def test_the_matched_filter_finds_the_pulse_and_the_snr(snr_db):
    found = np.median(features("constellation-1", received(modulated("16QAM", 20 * SIZE), snr_db)), 0)
    assert 10 * np.log10(np.exp(found[LOG_SNR])) == pytest.approx(snr_db, abs=0.7)
    assert found[ROLL_OFF] == pytest.approx(0.35, abs=0.1)


def test_an_echo_is_equalised_and_noise_is_not():
    iq = modulated("16QAM", 20 * SIZE)
    plain, echoed = (features("constellation-1", received(iq + gain * np.roll(iq, 10), 18)) for gain in (0, 0.45j))
    assert plain[:, IS_EQUALISED].mean() < 0.15 and echoed[:, IS_EQUALISED].mean() > 0.85
    assert np.mean(echoed[:, LOG_LIKELIHOODS].argmax(1) == CONSTELLATIONS.index("16QAM")) > 0.8


def test_sidebands_under_the_noise_tell_am_from_fm_and_from_a_carrier():
    message = 0.35 * audio(10 * SIZE, 0.1, 0)
    carrier, am, fm = (
        np.median(features("sidebands-1", received(iq, 6)), 0)
        for iq in (1 + 0 * message, 1 + message, 1 + 1j * message)
    )
    three_deviations = np.log1p(3 / 2)
    assert am[MOST_AM] > three_deviations > max(fm[MOST_AM], carrier[MOST_AM])
    assert -fm[MOST_FM] > three_deviations > max(-am[MOST_FM], -carrier[MOST_FM])


def test_the_spectrogram_shows_a_voices_comb_and_a_chirps_lean():
    voice, chirp, ofdm = (
        features("texture-1", received(modulated(label, 10 * SIZE), 10), BAND)[:, 1:].reshape(-1, 3, BY_SIZE).mean(0)
        for label in ("SSB", "CHIRP", "OFDM")
    )
    assert voice[2, COMB].max() > 0.15 > 2 * ofdm[2, COMB].max()
    assert chirp[0, LEAN].max() > 0.15 > 2 * ofdm[0, LEAN].max()


@pytest.mark.parametrize(("group", "label"), [("spectrum", "SSB"), ("frequency", "CHIRP")])
def test_a_folded_group_hardly_changes_in_a_mirror(group, label):
    frames, mirrored = received(modulated(label, 20 * SIZE), 20), native.Band(-BAND.center, BAND.width, BAND.snr)
    plain, folded = (
        np.abs((features(name, frames, BAND) - features(name, frames.conj(), mirrored)).mean(0)).max()
        for name in (f"{group}-1", f"{group}-2")
    )
    assert folded < plain / 4


def snr_of(iq, width):
    """Of a signal at 0 Hz, with the noise from the outer half of the spectrum."""
    density, place = np.abs(np.fft.fft(iq)) ** 2, np.abs(np.fft.fftfreq(len(iq)))
    return (density.mean() / density[place > 0.25].mean() - 1) / width


def test_a_worse_copy_has_the_snr_that_it_claims():
    rng, count = np.random.default_rng(0), 8 * SIZE
    iq = modulated("QPSK", count) * np.sqrt(BAND.width * 1000) + noise(count)
    frames = list(noisier(rng, Capture(iq, (Truth("QPSK", 0, count, 0, BAND.width, 30),)), -10))
    excerpts = [copy for _ in range(4) for copy in redetected(rng, iq, native.Band(0, BAND.width, 1000))]
    assert len(frames) == 2 and min(band.snr for _, band in excerpts) < 300
    for copy in frames:
        assert snr_of(copy.iq, BAND.width) == pytest.approx(10 ** (copy.signals[0].snr_db / 10), rel=0.15)
    for part, band in excerpts:
        assert snr_of(part, band.width) == pytest.approx(band.snr, rel=0.15)
    assert not list(noisier(rng, Capture(iq, (Truth("QPSK", 0, count, 0, BAND.width, 30),)), 20))
