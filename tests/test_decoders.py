"""Other people's decoders, given our bits, pulses and audio."""

import json
import shutil
import subprocess

import numpy as np
import pytest
import soundfile
from demodulating import narrow_fm, needs, text_of
from gnuradio import modclass
from harness import command
from reference import noise, tone
from scipy import signal as scipy_signal


def rtl_433(path, *options):
    said = subprocess.run(["rtl_433", "-F", "json", *options, "-r", path], capture_output=True, check=True).stdout
    return [json.loads(line) for line in said.splitlines()]


def ax25_tones(text, repeats=3):
    """Bell 202 at 48 kHz: flags, and a frame with its check sequence, stuffed and in NRZI."""
    frame = bytes(each << 1 for each in b"APRS  0N0CALL") + b"\x61\x03\xf0" + text.encode()
    bits, check = np.unpackbits(np.frombuffer(frame, np.uint8), bitorder="little"), 0xFFFF
    for bit in bits.tolist():
        check = check >> 1 ^ 0x8408 * (check + bit & 1)
    stuffed = (text_of(bits) + f"{check ^ 0xFFFF:016b}"[::-1]).replace("11111", "111110")
    is_space = np.cumsum([bit == "0" for bit in ("01111110" * 20 + stuffed) * repeats + "01111110" * 5]) % 2
    return np.sin(2 * np.pi * np.cumsum(np.repeat(1200 + 1000 * is_space, 40)) / 48_000)


@needs("multimon-ng")
def test_multimon_ng_decodes_afsk_from_our_audio(tmp_path):
    sent = np.pad(scipy_signal.resample_poly(narrow_fm(ax25_tones("The quick brown fox")), 5, 1), 30_000)
    (sent * tone(len(sent), -0.2) + noise(len(sent), level=0.3)).astype(np.complex64).tofile(tmp_path / "aprs.cf32")
    command("demodulate", tmp_path / "aprs.cf32", "--rate", "240k", "--out", tmp_path / "out")
    (path,) = (tmp_path / "out").glob("*.wav")
    heard, rate = soundfile.read(path)
    raw = (scipy_signal.resample_poly(heard, 22_050, rate) * 20_000).astype("<i2").tobytes()
    said = subprocess.run(["multimon-ng", "-q", "-a", "AFSK1200", "-t", "raw", "-"], input=raw, capture_output=True)
    assert said.stdout.count(b"The quick brown fox") == 3


@needs("rtl_433")
def test_rtl_433_decodes_our_pulses_and_no_file_is_replaced(tmp_path):
    # Nexus: pulses of 0.5 ms, with 1 ms after a 0 and 2 ms after a 1. Its id, flags, tenths of a degree and humidity.
    bits = f"{90:08b}1000{187:012b}1111{61:08b}"
    row = "".join("10000" if bit == "1" else "100" for bit in bits) + "100000000"
    keyed = np.pad(np.array(list(row * 6), int).repeat(125), 50_000)
    iq = 0.5 * keyed * tone(len(keyed), 0.2) + noise(len(keyed), level=0.1)
    iq.astype(np.complex64).tofile(path := tmp_path / "sensor.cf32")
    output, _ = command("demodulate", path, "--rate", "250k", "--out", tmp_path)
    assert "PPM" in output
    assert (tmp_path / "sensor-00000.txt").read_text().split() == [bits] * 6
    assert {(each["id"], each["temperature_C"]) for each in rtl_433(tmp_path / "sensor-00000.ook")} == {(90, 18.7)}
    _, (complaint,) = command("demodulate", path, "--rate", "250k", "--out", tmp_path, status=1)
    assert "--force" in complaint


def demodulated_recording(path, model):
    recording = modclass.open_recording(path)
    iq = recording.read()
    signals = modclass.classify(iq, recording.stretches[0].tuning.sample_rate, model=model)
    return [(signal, modclass.demodulate(iq, signal)) for signal in signals]


def said_of_samples(path, folder, *options):
    """rtl_433 takes the format from a file's name."""
    rate = json.loads(path.read_text())["global"]["core:sample_rate"]
    return rtl_433(shutil.copy(path.with_suffix(".sigmf-data"), folder / "samples.cu8"), "-s", f"{rate:.0f}", *options)


@needs("rtl_433")
def test_rtl_433_names_real_devices_from_our_pulses_as_from_their_samples(real_recordings, model, tmp_path_factory):
    from gnuradio.modclass.demodulation.files import Folder

    agreed = []
    for path in sorted(real_recordings.glob("ook_rtl433*.sigmf-meta")):
        out = tmp_path_factory.mktemp("pulses")
        if devices := [each["model"] for each in said_of_samples(path, out)]:
            outcomes = demodulated_recording(path, model)
            folder = Folder(out, "signal", [signal for signal, _ in outcomes])
            for outcome in outcomes:
                folder.write(*outcome)
            ours = {each["model"] for pulses in out.glob("*.ook") for each in rtl_433(pulses)}
            agreed.append(max(devices, key=devices.count) in ours)
    print(sum(agreed), "of", len(agreed))
    assert len(agreed) >= 10
    assert np.mean(agreed) >= 0.9


@needs("rtl_433")
@pytest.mark.parametrize("name", ["danfoss", "efergy-e2-classic", "emontx", "steelmate"])
def test_real_fsk_bits_hold_the_packets_that_rtl_433_finds(real_recordings, model, tmp_path, name):
    """Our bits go back to it as clean FSK, and it must read the same values, which a checksum guards."""
    path = real_recordings / f"fsk2_rtl433_{name}.sigmf-meta"
    swing = np.zeros(0)
    for signal, result in demodulated_recording(path, model):
        for row in result.rows:
            held = (np.arange(len(row) * 1e6 // signal.symbol_rate_hz) * signal.symbol_rate_hz / 1e6).astype(int)
            swing = np.r_[swing, np.zeros(20_000), 2.0 * row[held] - 1, np.zeros(20_000)]
    iq = 0.8 * np.abs(swing) * np.exp(0.1j * np.pi * np.cumsum(swing)) + noise(len(swing), level=0.01)
    iq.astype(np.complex64).tofile(tmp_path / "bits.cf32")
    ours = rtl_433(tmp_path / "bits.cf32", "-s", "1M")
    theirs = said_of_samples(path, tmp_path)
    assert theirs
    assert [each | {"time": 0} for each in ours] == [each | {"time": 0} for each in theirs]
