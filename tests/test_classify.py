import csv
import subprocess
import sys

import numpy as np
import pytest
from gnuradio import modclass
from harness import boxes
from hypothesis import given, settings
from hypothesis import strategies as st
from reference import RATE, SCENE, modulated, noise, on_air, scene, tone

DIGITAL = ["BPSK", "QPSK", "8PSK", "16QAM", "2FSK", "MSK", "OOK"]


@pytest.fixture(scope="module")
def found():
    return modclass.classify(scene(), RATE, center_hz=915e6)


def test_every_signal_of_a_scene_is_found_placed_and_named(found):
    assert [signal.label for signal in found] == [label for label, *_ in SCENE]
    assert len({signal.id for signal in found}) == len(SCENE)
    for signal, (_, first, count, offset, sps) in zip(found, SCENE, strict=True):
        assert signal.final
        assert signal.confidence > 0.8
        assert signal.sample_start == pytest.approx(first, abs=10 * sps)
        assert signal.sample_count == pytest.approx(count, abs=20 * sps)
        assert (
            signal.center_hz - 915e6
            == pytest.approx(signal.offset_hz)
            == pytest.approx(offset * RATE, abs=0.1 * RATE / sps)
        )
        assert 0.9 < signal.bandwidth_hz / (RATE / sps) < 2
        assert signal.power_dbfs == pytest.approx(10 * np.log10(1e-4 * 200 / sps), abs=0.5)
        assert signal.snr_db == pytest.approx(10 * np.log10(200 / sps * RATE / signal.bandwidth_hz), abs=1)


@pytest.mark.parametrize("label", DIGITAL)
@pytest.mark.parametrize("sps", [5, 40])
def test_gnu_radios_modulations_are_named_with_their_rate_and_carrier(label, sps):
    (signal,) = modclass.classify(on_air(4000 * sps, (label, 1000 * sps, 2000 * sps, 0.21, sps)), RATE)
    assert signal.label == label
    assert signal.symbol_rate_hz == pytest.approx(RATE / sps, rel=0.06 if label == "OOK" else 0.002)
    assert signal.carrier_offset_hz == pytest.approx(0.21 * RATE, abs=0.03 * RATE / sps)


@pytest.mark.parametrize("label", ["AM", "FM"])
def test_analogue_signals_have_no_symbol_rate(label):
    (signal,) = modclass.classify(on_air(100_000, (label, 0, 100_000, -0.2, 20)), RATE)
    assert (signal.label, signal.symbol_rate_hz) == (label, None)


def test_the_two_tones_of_a_wide_fsk_are_one_signal_with_their_deviation():
    frequency = 0.1 + 0.05 * np.repeat(np.random.default_rng(0).choice([-1, 1], 400), 200)
    iq = noise(120_000, level=0.05)
    iq[20_000:100_000] += np.exp(2j * np.pi * np.cumsum(frequency))
    (signal,) = modclass.classify(iq, RATE)
    assert signal.label == "2FSK"
    assert signal.deviation_hz == pytest.approx(50e3, rel=0.03)
    assert signal.symbol_rate_hz == pytest.approx(5000, rel=0.01)


def test_a_keyed_packet_is_one_signal_with_its_pulse_and_gap():
    bits = np.random.default_rng(0).integers(2, size=60)
    keying = np.concatenate([np.repeat([1, 0], [300, 150] if bit else [100, 450]) for bit in bits])
    iq = noise(80_000, level=0.05)
    iq[20_000 : 20_000 + len(keying)] += keying * tone(len(keying), -0.13)
    (signal,) = modclass.classify(iq, RATE)
    assert signal.label == "OOK"
    assert (signal.pulse_width_s, signal.gap_width_s) == pytest.approx((100e-6, 150e-6), rel=0.05)


def test_the_words_of_an_ssb_voice_are_one_signal():
    rng, iq = np.random.default_rng(0), noise(900_000, level=0.05)
    for first in range(50_000, 800_000, 60_000):
        pitch = rng.uniform(110, 150) * np.linspace(1, rng.uniform(0.8, 1.2), 30_000) / 96e3
        harmonics = sum(
            np.exp(2j * np.pi * k * np.cumsum(pitch)) * rng.uniform(0.3, 1) / np.sqrt(k) for k in range(3, 20)
        )
        iq[first : first + 30_000] += 0.2 * harmonics * np.hanning(30_000) * tone(30_000, 0.1)
    (signal,) = modclass.classify(iq, 96e3)
    assert signal.label == "SSB"
    assert (signal.sample_start, signal.sample_end) == pytest.approx((50_000, 800_000), abs=15_000)


def test_a_weak_signal_is_found_beside_a_strong_one():
    iq = on_air(200_000, ("BPSK", 0, 200_000, 0.25, 20)) + 3 * modulated("QPSK", 200_000, 10) * tone(200_000, -0.1)
    assert sorted(signal.label for signal in modclass.classify(iq, RATE)) == ["BPSK", "QPSK"]


def test_signals_that_start_together_or_take_over_from_each_other_stay_apart():
    first_shift = ("QPSK", 100_000, 600_000, -0.2, 16), ("8PSK", 100_000, 600_000, 0.1, 16)
    second_shift = ("BPSK", 700_000, 500_000, -0.16, 16), ("QPSK", 700_000, 500_000, 0.3, 24)
    found = modclass.classify(on_air(1_300_000, *first_shift, *second_shift), RATE)
    places = [
        (each.label, round(each.sample_start, -4), round(each.sample_count, -4), round(each.offset_hz / RATE, 2))
        for each in found
    ]
    assert sorted(places) == sorted(burst[:4] for burst in (*first_shift, *second_shift))


def test_signals_that_begin_at_a_step_in_the_gain_are_found():
    bursts = [("QPSK", -0.3, 16), ("2FSK", -0.05, 20), ("BPSK", 0.25, 24)]
    iq = on_air(2_500_000, *[(label, 700_000, 1_800_000, offset, sps) for label, offset, sps in bursts])
    iq[700_000:] *= 2
    lasting = [signal.label for signal in modclass.classify(iq, RATE) if signal.sample_count > 1_400_000]
    assert sorted(lasting) == sorted(label for label, *_ in bursts)


def test_a_signal_that_fills_the_band_is_found():
    (signal,) = modclass.classify(modulated("QPSK", 100_000, 2) + noise(100_000, level=0.05), RATE)
    assert (signal.label, signal.sample_count) == ("QPSK", 100_000)


def test_a_change_of_modulation_begins_a_new_signal_within_a_quarter_second():
    first, second = modclass.classify(
        on_air(2_400_000, ("BPSK", 0, 1_200_000, 0.2, 20), ("8PSK", 1_200_000, 1_200_000, 0.2, 20)), RATE
    )
    assert (first.label, second.label) == ("BPSK", "8PSK")
    assert first.sample_end == second.sample_start == pytest.approx(1_200_000, abs=0.125 * RATE)


@pytest.mark.parametrize("gain", [1e-6, 0.037, 1e4])
def test_gain_changes_only_the_power(found, gain):
    for scaled, plain in zip(modclass.classify(scene() * np.float32(gain), RATE), found, strict=True):
        assert (scaled.label, scaled.sample_start, scaled.sample_count) == (
            plain.label,
            plain.sample_start,
            plain.sample_count,
        )
        assert scaled.bandwidth_hz == pytest.approx(plain.bandwidth_hz)
        assert scaled.confidence == pytest.approx(plain.confidence, abs=0.01)
        assert scaled.power_dbfs == pytest.approx(plain.power_dbfs + 20 * np.log10(gain), abs=0.01)


@settings(max_examples=8)
@given(st.lists(st.integers(0, 700_000), max_size=300))
def test_chunks_change_nothing(found, cuts):
    records = modclass.Pipeline().run(np.split(scene(), sorted(cuts)), modclass.Tuning(RATE))
    assert boxes(signal for signal, _ in records) == boxes(found)


def receiver_alone():
    iq = np.fft.ifft(np.fft.fft(noise(1 << 20)) / (1 + (np.fft.fftfreq(1 << 20) / 0.42) ** 16)) + 3 - 2j
    iq[::70_001] += 40
    return iq


@pytest.mark.parametrize(
    "make",
    [
        lambda: noise(1 << 20),
        receiver_alone,
        lambda: np.zeros(50_000, complex),
        lambda: np.full(50_000, np.nan + 0j),
        lambda: np.full(50_000, 1 + 1j),
        lambda: noise(10),
        lambda: noise(0),
    ],
)
def test_nothing_is_invented(make):
    assert modclass.classify(make(), RATE) == []


def test_the_images_and_harmonics_of_a_clipped_signal_are_not_reported():
    iq = noise(150_000, level=0.01)
    iq[50_000:100_000] += 3 * modulated("2FSK", 50_000, 40) * tone(50_000, 0.07)
    iq = (iq + 0.03 * iq.conj()).view(np.float32).clip(-1, 1).view(np.complex64)
    assert [signal.label for signal in modclass.classify(iq, RATE)] == ["2FSK"]


def test_a_signal_after_samples_that_are_not_numbers_is_still_found():
    iq = on_air(200_000, ("QPSK", 120_000, 50_000, 0.1, 10))
    iq[1000:1100], iq[5000] = np.nan, np.inf
    assert [signal.label for signal in modclass.classify(iq, RATE)] == ["QPSK"]


def test_without_a_rate_frequencies_are_in_cycles_per_sample():
    (signal,) = modclass.classify(on_air(50_000, ("QPSK", 0, 50_000, 0.2, 10)))
    assert (signal.offset_hz, signal.symbol_rate_hz) == pytest.approx((0.2, 0.1), rel=0.02)
    assert signal.sample_rate is signal.center_hz is signal.time is None


@pytest.mark.parametrize(
    ("iq", "rate", "cause"),
    [
        (np.zeros(100), 1, "complex"),
        (np.zeros((2, 100), complex), 1, "shape"),
        (noise(100), -1, "sample_rate"),
        (noise(100), np.nan, "sample_rate"),
    ],
)
def test_a_wrong_call_is_refused_with_its_cause(iq, rate, cause):
    with pytest.raises(ValueError, match=cause):
        modclass.classify(iq, rate)


def test_importing_and_building_blocks_loads_nothing_heavy():
    script = """
import sys
from gnuradio import modclass
modclass.monitor(1e6)
print({"torch", "matplotlib", "PyQt5"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_real_recordings_are_named(real_recordings):
    rows = [
        row
        for row in csv.DictReader((real_recordings / "index.csv").read_text().splitlines())
        if row["label"] != "NOISE"
    ]
    right = 0
    for row in rows:
        recording = modclass.open_recording(real_recordings / row["name"])
        signals = modclass.classify(recording.read(), recording.stretches[0].tuning.sample_rate)
        strongest = max(
            signals, key=lambda signal: signal.power_dbfs + 10 * np.log10(signal.sample_count), default=None
        )
        right += strongest is not None and strongest.label in row["accept"].split()
    assert right / len(rows) >= 0.85


@pytest.mark.parametrize("zeros", [1, 10_000, 90_000])
def test_zeros_at_the_end_of_the_input_change_nothing(model, zeros):
    iq = on_air(60_000, ("QPSK", 0, 60_000, 0, 2), ("CW", 20_000, 40_000, 0.42, 1))
    plain, padded = (modclass.classify(each, RATE, model=model) for each in (iq, np.pad(iq, (0, zeros))))
    assert plain
    assert boxes(padded) == boxes(plain)


def test_ook_is_as_wide_as_the_main_lobe_of_its_pulses(model):
    keyed = np.random.default_rng(0).integers(2, size=400).repeat(200)
    iq = np.pad(keyed * tone(len(keyed), 0.2), 20_000) + noise(len(keyed) + 40_000, level=0.3)
    (found,) = modclass.classify(iq, RATE, model=model)
    assert found.bandwidth_hz == pytest.approx(2 * RATE / 200, rel=0.15)
