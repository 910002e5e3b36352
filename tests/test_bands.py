"""Whole bands, made from GNU Radio's modulators and textbook formulas."""

import json
import shutil
import subprocess

import numpy as np
import pytest
from gnuradio import blocks, gr, modclass
from harness import boxes, command, run, source
from reference import RATE, audio, modulated, noise, on_air, through, tone
from scipy import signal


def station(label, count, sps, offset, snr_db, seed=0):
    """Over noise of unit power. A narrow one is made at a low rate and interpolated."""
    factor = max(sps // 8, 1)
    iq = signal.resample_poly(modulated(label, count // factor + 1, sps // factor, seed), factor, 1)[:count]
    return (iq * tone(count, offset) * np.sqrt(10 ** (snr_db / 10) / sps)).astype(np.complex64)


def voice(count, rate, seed=0):
    """Narrow FM, at unit power."""
    return np.exp(2j * np.pi * np.cumsum(1500 / rate * audio(count, 2500 / rate, seed))).astype(np.complex64)


def named(signals):
    return [(each.label, each.offset_hz) for each in sorted(signals, key=lambda each: each.offset_hz)]


def test_narrow_neighbours_in_a_wide_band_stay_apart():
    rate, count, levels = 20e6, 5_000_000, (20, 45, 22, 35)
    iq = noise(count)
    for index, snr_db in enumerate(levels):
        iq += station("QPSK", count, 2400, (3e6 + 12.5e3 * index) / rate, snr_db, index)
    found = modclass.classify(iq, rate)
    assert named(found) == [("QPSK", pytest.approx(3e6 + 12.5e3 * index, abs=600)) for index in range(len(levels))]


def test_a_station_at_the_mirror_of_a_stronger_one_is_no_image():
    iq = noise(400_000) + station("FM", 400_000, 40, 0.2, 42) + station("QPSK", 400_000, 48, -0.2, 20)
    assert [label for label, _ in named(modclass.classify(iq, RATE))] == ["QPSK", "FM"]


@pytest.mark.parametrize("taps", [signal.firwin(31, 0.85), signal.firwin(301, 0.2), signal.firwin(1001, 0.06)])
def test_an_empty_passband_gives_no_report(taps):
    assert modclass.classify(signal.oaconvolve(noise(1 << 19), taps, "same") + noise(1 << 19, 1, 1e-3), 250e3) == []


def test_a_signal_in_a_receivers_audio_has_its_true_snr():
    rate, count = 48e3, 480_000
    heard = (noise(count) + station("BPSK", count, 480, 1500 / rate, 15)).real
    passband = signal.firwin(1001, (300, 2800), fs=rate, pass_zero=False)
    (found,) = modclass.classify(
        signal.oaconvolve(heard, passband, "same") + 1e-3 * noise(count, 1).real, rate, is_real=True
    )
    assert (found.label, found.offset_hz) == ("BPSK", pytest.approx(1500, abs=10))
    # Taking the real part folds the noise of both sides together.
    assert found.snr_db == pytest.approx(15 - 3 + 10 * np.log10(100 / found.bandwidth_hz), abs=1)


def test_a_track_follows_doppler_over_several_of_its_widths():
    rate, count = 48e3, 1_000_000
    sweep = np.exp(2j * np.pi * np.cumsum(np.linspace(2000, -2000, count) / rate))
    (found,) = modclass.classify(noise(count) + station("BPSK", count, 40, 0.2, 15) * sweep, rate)
    assert (found.label, found.sample_count) == ("BPSK", pytest.approx(count, rel=0.01))
    assert found.bandwidth_hz < 2500


@pytest.mark.parametrize("gain", [0.2, 4])
def test_a_step_of_gain_neither_splits_a_signal_nor_prolongs_it(gain):
    iq = on_air(1_500_000, ("QPSK", 100_000, 1_000_000, 0.1, 16))
    iq[600_000:] *= gain
    (found,) = modclass.classify(iq, RATE)
    assert (found.sample_start, found.sample_end) == pytest.approx((100_000, 1_100_000), abs=0.1 * RATE)


@pytest.mark.parametrize("rate", [16e3, 48e3, 250e3, 2.4e6])
def test_a_voice_channel_is_reported_within_three_tenths_of_a_second(rate):
    start, count = int(0.37 * rate), int(0.3 * rate)
    iq = noise(start + count)
    own = signal.resample(voice(4800, 16e3), count)
    iq[start:] += own * tone(count, 2e3 / rate) * np.sqrt(300 * 8e3 / rate)
    pipeline = modclass.Pipeline()
    pipeline.begin(modclass.Tuning(rate))
    assert "FM" in [record.label for record, _ in pipeline.push(iq)]


def test_the_fm_gate_opens_behind_a_channel_filter():
    iq = noise(144_000)
    iq[48_000:120_000] += 8 * voice(72_000, 48e3)
    iq = signal.oaconvolve(iq, signal.firwin(101, 6250, fs=48e3), "same").astype(np.complex64)
    out = through(source(iq), [modclass.label_gate(48e3, "FM")], blocks.vector_sink_c())
    assert np.array_equal(out[48_000:120_000], iq[48_000:120_000])
    assert not out[:46_000].any()


def test_a_detector_wired_by_hand_hears_what_classify_does():
    iq, heard = noise(400_000, level=0.05), []
    for first in range(30_000, 350_000, 40_000):
        pitch = np.linspace(120, 150, 20_000) / 48e3
        word = sum(np.exp(2j * np.pi * k * np.cumsum(pitch)) / np.sqrt(k) for k in range(3, 20))
        iq[first : first + 20_000] += 0.2 * word * np.hanning(20_000) * tone(20_000, 0.1)
    flowgraph, detector = gr.top_block(), modclass.signal_detector(48e3)
    sink = modclass.classifier_sink(input="pdu", callback=heard.append)
    flowgraph.connect(source(iq), detector)
    flowgraph.msg_connect(detector, "pdus", sink, "pdus")
    run(flowgraph)
    assert len(boxes(heard)) == 1
    assert boxes(heard) == boxes(modclass.classify(iq, 48e3))


@pytest.mark.parametrize("quiet", [100_000, 1_700_000])
def test_a_call_that_begins_with_a_bare_carrier_is_one_extract_with_a_lead_in(tmp_path, quiet):
    rate, start, count = 96e3, 96_000, 240_000
    iq = noise(start + quiet + count + 48_000, level=0.05)
    sent = np.r_[np.ones(quiet), signal.resample(voice(count // 2, rate / 2), count)]
    iq[start : start + len(sent)] += sent * tone(len(sent), 0.2)
    iq.tofile(tmp_path / "call.cf32")
    command("classify", tmp_path / "call.cf32", "--rate", rate, "--extract", tmp_path / "iq")
    (path,) = (tmp_path / "iq").glob("*.sigmf-meta")
    metadata, envelope = (
        json.loads(path.read_text()),
        np.abs(np.fromfile(path.with_suffix(".sigmf-data"), np.complex64)),
    )
    (box,), own_rate = metadata["annotations"], metadata["global"]["core:sample_rate"]
    first, length = box["core:sample_start"], box["core:sample_count"]
    assert (box["core:label"], length / own_rate) == ("FM", pytest.approx(len(sent) / rate, abs=0.2))
    assert first >= 1024
    assert np.median(envelope[:first]) < 0.1
    assert np.quantile(envelope[first : first + length], [0.03, 0.97]) == pytest.approx(1, abs=0.15)


@pytest.mark.skipif(not shutil.which("rtl_433"), reason="needs rtl_433")
def test_rtl_433_decodes_the_extract_of_a_sensor(tmp_path):
    # Nexus: pulses of 0.5 ms, with 1 ms after a 0 and 2 ms after a 1. Its id, flags, tenths of a degree and humidity.
    rate, bits = 250_000, f"{181:08b}1000{215:012b}1111{48:08b}"
    row = np.concatenate([np.r_[1, np.zeros(gap)] for gap in [2 + 2 * int(bit) for bit in bits] + [8]])
    keyed = np.pad(np.tile(row, 6).repeat(rate // 2000), 50_000)
    iq = 0.5 * keyed * tone(len(keyed), 0.2) + noise(len(keyed), level=0.02)
    iq.astype(np.complex64).tofile(tmp_path / "sensor.cf32")
    command("classify", tmp_path / "sensor.cf32", "--rate", rate, "--extract", tmp_path / "iq")
    (path,) = (tmp_path / "iq").glob("*.sigmf-meta")
    own_rate = json.loads(path.read_text())["global"]["core:sample_rate"]
    shutil.copy(path.with_suffix(".sigmf-data"), copy := tmp_path / "extract.cf32")
    said = subprocess.run(["rtl_433", "-F", "json", "-s", f"{own_rate:.0f}", "-r", copy], capture_output=True).stdout
    readings = {(each["id"], each["temperature_C"], each["humidity"]) for each in map(json.loads, said.splitlines())}
    assert readings == {(181, 21.5, 48)}
