import json
import shutil
import subprocess
from dataclasses import replace
from functools import cache

import numpy as np
import pmt
import pytest
import soundfile
import transmitters
from gnuradio import analog, blocks, gr, modclass
from gnuradio.modclass.signals import Signal
from harness import command, records, run, source, stored
from links import bit_errors, link, needed_db
from reference import RATE, audio, modulated, noise, on_air, through, tone
from scipy import signal as scipy_signal


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"needs {program}")


def longest(iq, model, rate=RATE):
    return max(modclass.classify(iq, rate, model=model), key=lambda signal: signal.sample_count)


def told(label, iq, rate, offset, width, **measured):
    """A signal that fills its samples, for tests that should not hang on a verdict."""
    return Signal(label, None, 1, 0, True, 0, len(iq), None, offset, width, sample_rate=rate, **measured)


def likeness(one, other):
    """Their correlation at the best delay."""
    return np.abs(scipy_signal.correlate(one, other)).max() / np.linalg.norm(one) / np.linalg.norm(other)


def text_of(bits):
    return "".join(map(str, bits))


def rtl_433(path, *options):
    said = subprocess.run(["rtl_433", "-F", "json", *options, "-r", path], capture_output=True, check=True).stdout
    return [json.loads(line) for line in said.splitlines()]


# Symbols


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


# Audio


@cache
def speech(rate=48_000):
    said = subprocess.run(
        ["espeak-ng", "--stdout", "Is anybody listening on this frequency? Over."], capture_output=True
    )
    samples = scipy_signal.resample_poly(np.frombuffer(said.stdout[44:], "<i2") / 2**15, rate, 22_050)
    return np.convolve(samples, scipy_signal.firwin(801, [250, 2800], pass_zero=False, fs=rate), "same")


def narrow_fm(message):
    modulator = analog.frequency_modulator_fc(2 * np.pi * 3000 / 48_000)
    return through(blocks.vector_source_f(message), [modulator], blocks.vector_sink_c())


@pytest.mark.parametrize("label", ["AM", "DSB", "FM"])
def test_audio_is_what_was_sent_though_the_box_is_too_narrow(label):
    """Long enough for two pieces."""
    message = audio(12 * 48_000, 3000 / 48_000, 0) / 3
    sent = {"AM": 1 + 0.8 * message, "DSB": message, "FM": narrow_fm(message)}[label]
    iq = sent * tone(len(sent), 0.25) + noise(len(sent), level=0.02)
    result = modclass.demodulate(iq, told(label, iq, 48_000, 12_020, 1500))
    assert (result.audio_rate, len(result.audio), len(result.bits)) == (48_000, len(message), 0)
    assert abs(np.corrcoef(result.audio, message)[0, 1]) > 0.98


def test_broadcast_fm_loses_its_pre_emphasis():
    message = audio(24_000, 10_000 / 48_000, 0) / 12
    iq = through(blocks.vector_source_f(message), [analog.wfm_tx(48_000, 480_000, 50e-6)], blocks.vector_sink_c())
    assert likeness(modclass.demodulate(iq, told("FM", iq, 480_000, 0, 120_000)).audio, message) > 0.95


@needs("espeak-ng")
@pytest.mark.parametrize("sideband", ["USB", "LSB"])
def test_the_sideband_and_the_carrier_of_a_voice_are_found(model, sideband):
    upper = scipy_signal.hilbert(speech())
    iq = (upper if sideband == "USB" else upper.conj()) * tone(len(upper), 0.2) + noise(len(upper), level=0.01)
    result = modclass.demodulate(iq, replace(found := longest(iq, model, 48_000), label="SSB"))
    assert result.sideband == sideband
    heard, said = (
        np.abs(scipy_signal.stft(each, nperseg=4096)[2])
        for each in (result.audio, speech()[found.sample_start :][: len(result.audio)])
    )
    assert np.corrcoef(heard.ravel(), said.ravel())[0, 1] > 0.9  # An error of 20 Hz would give less.


# What cannot be demodulated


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


# Other people's decoders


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


# The command and the block


def test_the_command_gives_what_the_library_does_from_a_pipe_too(model):
    iq = on_air(100_000, ("QPSK", 10_000, 60_000, -0.3, 16), ("2FSK", 30_000, 40_000, 0.1, 20))
    output, _ = command("demodulate", "-", "--format", "cf32", "--rate", "1M", "--json", stdin=iq.tobytes())
    found = {signal.id: modclass.demodulate(iq, signal) for signal in modclass.classify(iq, RATE, model=model)}
    assert {each["id"]: each["bits"] for each in records(output)} == {
        key: text_of(each.bits) for key, each in found.items()
    }
    assert [len(each["soft"]) for each in records(output)] == pytest.approx([3750, 2000], rel=0.02)


def through_the_block(iq, block):
    flowgraph, sound, symbols, bits = (
        gr.top_block(),
        blocks.vector_sink_f(),
        blocks.message_debug(),
        blocks.message_debug(),
    )
    flowgraph.connect(source(iq), block, sound)
    flowgraph.msg_connect(block, "symbols", symbols, "store")
    flowgraph.msg_connect(block, "bits", bits, "store")
    run(flowgraph)
    return np.array(sound.data()), stored(symbols), stored(bits)


@pytest.mark.parametrize(
    ("settings", "played"),
    [({}, [0, 1]), ({"labels": "FM"}, [1]), ({"center_freq": 1e8, "frequency": 1e8 - 12_000}, [0])],
)
def test_the_block_plays_the_wanted_voices_in_their_places(model, settings, played):
    """AM in the second and third seconds, and FM in the fifth and sixth."""
    messages, expected = [audio(96_000, 2500 / 48_000, seed) / 3 for seed in (0, 1)], np.zeros((7, 48_000))
    iq = noise(expected.size, level=0.02)
    iq[48_000:144_000] += (1 + 0.8 * messages[0]) * tone(96_000, -0.25)
    iq[192_000:288_000] += narrow_fm(1.5 * messages[1]) * tone(96_000, 0.2)
    heard, *_ = through_the_block(iq, modclass.auto_demodulator(48_000, model=model, **settings))
    assert len(heard) == len(iq)
    for number, first in enumerate((48_000, 192_000)):
        part = heard[first : first + 96_000]
        assert np.corrcoef(part, messages[number])[0, 1] > 0.95 if number in played else not part.any()
    assert not heard[:40_000].any()
    assert heard[150_000:186_000].std() < 0.1 > heard[294_000:].std()  # No blast of noise as a carrier drops.


def test_the_blocks_pdus_join_into_the_symbols_that_were_sent(model):
    sent = link("QPSK", 12_000, 14, seed=3)
    _, symbols, bits = through_the_block(sent.iq, modclass.auto_demodulator(24_000, "psk", model=model))
    assert len(symbols) > 2
    assert pmt.to_python(pmt.car(symbols[0]))["label"] == "QPSK"
    soft, bits = (np.concatenate([pmt.to_python(pmt.cdr(pdu)) for pdu in each]) for each in (symbols, bits))
    assert bit_errors(sent, modclass.Demodulated("QPSK", soft, bits=bits))[0] == 0


def test_the_block_takes_a_systems_name_and_its_symbols_hold_the_sync_word(model):
    sent, rate = transmitters.OWN["DMR", "base station"](np.random.default_rng(1))
    iq = transmitters.received(sent)
    assert not through_the_block(iq, modclass.auto_demodulator(rate, "P25", model=model))[1]
    pdus = through_the_block(iq, modclass.auto_demodulator(rate, "DMR", model=model))[1]
    assert {pmt.to_python(pmt.car(pdu))["system"] for pdu in pdus} == {"DMR"}
    signs = text_of((np.concatenate([pmt.to_python(pmt.cdr(pdu)) for pdu in pdus]) < 0).astype(int))
    assert sum(signs.count(f"{word:048b}"[::2]) for word in (0x755FD7DF75F7, 0xDFF57D75DF5D)) > 3


def test_the_block_refuses_a_name_that_it_does_not_know():
    with pytest.raises(ValueError, match="'WFM'"):
        modclass.auto_demodulator(RATE, "FM,WFM")


@pytest.mark.parametrize(
    ("label", "title"),
    [("QPSK", "Constellation"), ("2FSK", "Eye"), ("OOK", "Pulses"), ("FM", "Audio"), ("OFDM", "Spectrogram")],
)
@pytest.mark.parametrize("rate", [RATE, None])
def test_explain_draws_what_fits_the_modulation(model, label, title, rate):
    from gnuradio.modclass.analysis.pipeline import single_out
    from gnuradio.modclass.presentation.plots.demodulated import draw_demodulated
    from matplotlib.figure import Figure

    iq = on_air(60_000, (label, 10_000, 40_000, 0.1, 20))
    axes = Figure().subplots()
    draw_demodulated(axes, *single_out(modclass.Pipeline(model).run([iq], modclass.Tuning(rate)), None))
    assert axes.get_title().startswith(title)
