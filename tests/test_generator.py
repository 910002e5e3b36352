import re
from itertools import pairwise

import numpy as np
import pytest
from gnuradio import analog, blocks, digital, filter, modclass
from gnuradio.modclass.synth import Conditions, Truth, capture, scene, solo, transmit
from gnuradio.modclass.synth.analogue import broadcast_multiplex
from gnuradio.modclass.synth.captures import radiate
from gnuradio.modclass.synth.channel import ionosphere
from gnuradio.modclass.synth.data import hdlc, teleprinter
from gnuradio.modclass.synth.keyed import gmsk_slots
from gnuradio.modclass.synth.linear import constellation
from gnuradio.modclass.synth.on_off import morse_timing, replies
from gnuradio.modclass.synth.pulses import Clock, raised_cosine
from gnuradio.modclass.synth.speech import voice
from harness import source
from hypothesis import given
from hypothesis import strategies as st
from reference import CONSTELLATIONS, modulated, through
from scipy import signal, stats

MODULATED = [label for label in modclass.LABELS if label not in ("NOISE", "CW")]


def rng(seed=0):
    return np.random.default_rng(seed)


def draws(label, bandwidth=0.16, count=16384):
    return [transmit(rng(seed), label, count, bandwidth) for seed in range(31)]


def discriminated(iq):
    return through(source(iq), [analog.quadrature_demod_cf(1 / (2 * np.pi))], blocks.vector_sink_f())[1:]


def text(bits):
    return "".join(str(int(bit)) for bit in bits)


@pytest.mark.parametrize("label", [*modclass.LABELS, "UNKNOWN"])
@given(count=st.integers(64, 6000), seed=st.integers(0, 1 << 30))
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
    deviations = [np.quantile(np.abs(discriminated(each.iq)), 0.85) / each.symbol_rate for each in draws("MSK", 0.05)]
    assert np.median(deviations) == pytest.approx(0.25, rel=0.04)


@pytest.mark.parametrize("label", ["FM", "MSK", "CHIRP"])
def test_angle_modulation_has_a_constant_envelope(label):
    """But for those that are gated or filtered."""
    assert np.median([np.ptp(np.abs(each.iq)) for each in draws(label, count=5000)]) < 1e-3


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


def lines(iq):
    """The amplitude of the strongest line in the signal and in its 2nd, 4th and 8th powers, each at unit power."""
    powers = iq ** np.array([[1], [2], [4], [8]])
    return np.abs(np.fft.fft(powers, 2 * len(iq))).max(1) / np.linalg.norm(powers, axis=1) / np.sqrt(len(iq))


@pytest.mark.parametrize("label", sorted(set(modclass.LABELS) - {"NOISE", "OOK", "2FSK", "4FSK", "8FSK"}))
def test_a_label_has_the_spectral_lines_of_its_reference(label):
    """Those of FSK depend on its index, and those of OOK on its edges."""
    typical = np.median([lines(each.iq) for each in draws(label)], axis=0)
    assert typical == pytest.approx(lines(modulated(label, 16384)), abs=0.12)


@pytest.mark.parametrize("label", sorted(set(modclass.LABELS) - {"NOISE", "SSB", "OOK"}))
def test_a_label_has_the_envelope_of_its_reference(label):
    typical = np.median([np.mean(np.abs(each.iq) ** 4) for each in draws(label)])
    assert typical == pytest.approx(np.mean(np.abs(modulated(label, 16384)) ** 4), rel=0.1)


def test_on_off_keying_leaves_as_much_in_its_carrier_as_its_reference():
    typical = np.median([lines(each.iq)[0] for each in draws("OOK")])
    assert typical == pytest.approx(lines(modulated("OOK", 16384))[0], abs=0.12)


def test_noise_is_as_gaussian_and_as_white_as_gnu_radios():
    ours, theirs = solo(rng(), "NOISE", 20_000, 0, 1).iq, modulated("NOISE", 20_000)
    assert stats.ks_2samp(np.abs(ours), np.abs(theirs)).pvalue > 0.01
    assert abs(np.vdot(ours[1:], ours[:-1])) < 4 * np.sqrt(len(ours))


@pytest.mark.parametrize("label", CONSTELLATIONS)
def test_some_draw_of_a_constellation_is_the_reference_but_for_a_turn(label):
    def distances(points):
        return np.sort(np.abs(np.subtract.outer(points, points)).ravel()) / np.sqrt(np.mean(np.abs(points) ** 2))

    theirs = distances(np.array(CONSTELLATIONS[label]().points()))
    assert min(np.abs(distances(constellation(rng(seed), label)) - theirs).max() for seed in range(40)) < 0.02


@pytest.mark.parametrize(("label", "tones"), [("2FSK", 2), ("4FSK", 4), ("8FSK", 8)])
def test_hard_keyed_fsk_dwells_on_evenly_spaced_tones_out_to_its_deviation(label, tones):
    def miss(iq, deviation):
        """From the nearest tone, in spacings. A frequency that kept to no tones would miss by 0.25."""
        number = (discriminated(iq) / deviation + 1) * (tones - 1) / 2
        return np.median(np.abs(number - np.clip(np.rint(number), 0, tones - 1)))

    assert miss(modulated(label, 16384), (tones - 1) / tones / 8) < 0.02
    # Only about half of the draws are keyed hard. The rest glide between their tones.
    assert np.quantile([miss(each.iq, each.deviation) for each in draws(label, 0.05)], 0.25) < 0.02


def test_a_chirp_sweeps_its_band_evenly_as_lora_does():
    def quartiles(iq):
        return np.quantile(discriminated(iq), (0.25, 0.5, 0.75))

    typical = np.median([quartiles(each.iq) for each in draws("CHIRP", 1 / 8)], axis=0)
    assert typical == pytest.approx(quartiles(modulated("CHIRP", 16384)), abs=0.002)


def test_one_sideband_is_lopsided_as_its_reference_is_and_two_are_not():
    def balance(iq):
        """The likeness of the spectrum to its mirror image."""
        spectrum = np.abs(np.fft.fft(iq))[1:]
        return spectrum @ spectrum[::-1] / (spectrum @ spectrum)

    for label, (low, high) in {"SSB": (0, 0.5), "DSB": (0.999, 1.001)}.items():
        assert low < balance(modulated(label, 16384)) < high
        assert low < np.median([balance(each.iq) for each in draws(label)]) < high


@pytest.mark.parametrize("seed", range(5))
def test_hdlc_has_six_ones_in_a_row_only_in_its_flags(seed):
    bits = text(np.diff(hdlc(rng(seed), 6000)) == 0)
    assert "01111110" in bits
    assert "1111111" not in bits
    assert re.search("0111110", bits)


@pytest.mark.parametrize("seed", range(8))
def test_a_uart_finds_a_stop_bit_after_every_character(seed):
    halves = text(teleprinter(rng(seed), 3000))
    characters = (f"[01]{{0,22}}(00(00|11){{{width}}}11+){{30,}}[01]{{0,22}}" for width in (5, 7, 8))
    assert any(re.fullmatch(pattern, halves) for pattern in characters)


def test_gmsk_slots_repeat_their_training_sequence_in_every_slot():
    slots = []
    for seed in range(15):
        waveform = gmsk_slots(rng(seed), 60_000, 0.25)
        steps = np.sign(discriminated(waveform.iq))
        likeness = signal.correlate(steps, steps)[len(steps) - 1 :] / len(steps)
        lags = np.arange(len(steps)) * waveform.symbol_rate
        slots.append(likeness[(lags > 80) & (lags < 510)].max())
    assert min(slots) > 0.1  # Random bits would reach about 0.03.


def test_morse_by_machine_keeps_to_the_standard_and_a_hand_only_comes_near():
    exact, hand = (morse_timing(rng(), 2000, by_hand) for by_hand in (False, True))
    assert set(exact[::2]) == {1, 3}
    assert {1, 3, 7} <= set(exact[1::2])
    dots, dashes = hand[::2][hand[::2] < 1.9], hand[::2][hand[::2] > 1.9]
    assert 2 < dashes.mean() / dots.mean() < 5
    assert 0.02 < dots.std() / dots.mean() < 0.3


def test_a_transponders_reply_has_one_pulse_in_each_bit_after_its_preamble():
    waveform = replies(rng(), 3000, 0.1)
    envelope = np.abs(waveform.iq)
    edge = np.flatnonzero(envelope < envelope[: int(1 / waveform.symbol_rate)].max() / 2)[0]
    chips = envelope[np.rint(edge + (np.arange(63) + 0.5) / waveform.symbol_rate).astype(int)]
    assert re.fullmatch("010000101000000(01|10){24}", text(chips > chips.max() / 2))


@pytest.mark.parametrize("seed", range(5))
def test_broadcast_fm_has_its_pilot_at_19_khz_and_8_to_10_percent(seed):
    kilohertz = 1 / 400
    deviation = broadcast_multiplex(rng(seed), 40_000, kilohertz) / (75 * kilohertz)
    assert 0.075 < 2 * abs(np.fft.rfft(deviation)[1900]) / 40_000 < 0.105
    assert np.abs(deviation).max() < 1.15


def test_a_voice_has_a_human_pitch_and_syllables():
    pitches, rhythms = [], []
    for seed in range(15):
        sound = voice(rng(seed), 48_000, 8000, 3000, pauses=0.1)
        loudest = max(sound.reshape(-1, 400), key=np.linalg.norm)
        pitches.append(8000 / (20 + signal.correlate(loudest, loudest)[399 + 20 :].argmax()))
        f, density = signal.welch(np.abs(sound).reshape(-1, 160).mean(1), 50, nperseg=100)
        rhythms.append(f[(f * density).argmax()])
    assert 85 < np.median(pitches) < 260
    assert 2 < np.median(rhythms) < 7  # The modulation spectrum of speech peaks near 4 Hz.


def test_the_ionosphere_fades_a_carrier_nearly_as_rayleigh_says():
    heard = np.array([ionosphere(rng(seed), np.ones(20_000, np.complex64), 1)[::500] for seed in range(150)])
    power = np.abs(heard) ** 2
    assert np.mean(power < power.mean() / 10) == pytest.approx(1 - np.exp(-0.1), abs=0.025)


def test_what_lies_over_the_edge_of_the_band_is_lost_and_does_not_fold_back():
    iq = np.zeros(16384, np.complex64)
    radiate(rng(), Truth("OFDM", 0, len(iq), 0.47, 0.2, 0), False, iq)
    f, density = signal.welch(iq, return_onesided=False, detrend=False)
    assert density[(f > -0.46) & (f < -0.44)].mean() < density[(f > 0.4) & (f < 0.45)].mean() / 100
