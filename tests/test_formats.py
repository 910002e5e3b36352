"""The same samples, as each program saves them. Other libraries write the files wherever one can."""

import json
import struct
import tarfile
from datetime import UTC, datetime

import numpy as np
import pmt
import pytest
import sigmf
import soundfile
from gnuradio import blocks, gr, modclass
from gnuradio.modclass.analysis import real
from gnuradio.modclass.recordings import Overrides, open_all
from harness import boxes, command, finals, records, results, run, source, tag
from reference import modulated, noise, on_air, tone

IQ = on_air(60_000, ("QPSK", 10_000, 40_000, 0.2, 10), level=0.04)
RAILS = IQ.view(np.float32).reshape(-1, 2)
PCM = np.round(RAILS * 32768).astype("<i2").tobytes()
NOON = datetime(2024, 3, 2, 12, 4, 5, tzinfo=UTC).timestamp()


def chunk(name, data, size=None):
    return name + struct.pack("<I", len(data) if size is None else size) + data + b"\0" * (len(data) % 2)


def wave(*chunks):
    return chunk(
        b"RIFF", b"WAVE" + chunk(b"fmt ", struct.pack("<HHIIHH", 1, 2, 48_000, 192_000, 4, 16)) + b"".join(chunks)
    )


def read(path, **given):
    recording = modclass.open_recording(path, Overrides(**given))
    return recording.read(), recording.stretches[0].tuning, recording.notes


@pytest.mark.parametrize("container", ["WAV", "WAVEX", "RF64"])
@pytest.mark.parametrize("subtype", ["PCM_U8", "PCM_16", "PCM_24", "PCM_32", "FLOAT", "DOUBLE"])
def test_iq_wav_reads_as_libsndfile_reads_it(tmp_path, container, subtype):
    soundfile.write(path := tmp_path / "a.WAV", RAILS, 2_048_000, subtype, format=container)
    iq, tuning, notes = read(path)
    expected = soundfile.read(path, dtype="float32")[0].view(np.complex64).ravel()
    np.testing.assert_allclose(iq, expected, atol=1 / 128 if subtype == "PCM_U8" else 1e-7)
    assert (tuning, notes) == (modclass.Tuning(2_048_000), [])


def test_the_auxi_chunk_gives_the_tuning_and_is_believed_before_the_name(tmp_path):
    auxi = struct.pack("<8H16xI", 2024, 3, 6, 2, 12, 4, 5, 250, 7_100_000).ljust(164, b"\0")
    path = tmp_path / "SDRuno_20240302_120405Z_7099kHz.wav"
    path.write_bytes(wave(chunk(b"auxi", auxi), chunk(b"data", PCM), chunk(b"LIST", b"odd")))
    iq, tuning, notes = read(path)
    np.testing.assert_allclose(iq, IQ, atol=1e-4)
    assert (tuning, notes) == (modclass.Tuning(48_000, 7.1e6, NOON + 0.25), [])


def test_kiwisdrs_thousands_of_chunks_are_one_stream(tmp_path):
    parts = [chunk(b"kiwi", bytes(10)) + chunk(b"data", PCM[at : at + 2048]) for at in range(0, len(PCM), 2048)]
    (path := tmp_path / "20240302T120405Z_77500_somewhere_iq.wav").write_bytes(wave(*parts))
    iq, tuning, _ = read(path)
    np.testing.assert_allclose(iq, IQ, atol=1e-4)
    assert tuning == modclass.Tuning(48_000, 77_500, NOON)


@pytest.mark.parametrize("size", [0, 4000, len(PCM) + 100, 0xFFFFFFFF])
def test_a_wav_whose_header_was_never_closed_is_read_as_far_as_it_goes(tmp_path, size):
    (tmp_path / "a.wav").write_bytes(wave(chunk(b"data", PCM[:-2], size)))
    iq, _, notes = read(tmp_path / "a.wav")
    np.testing.assert_allclose(iq, IQ[:-1], atol=1e-4)
    assert "never closed" in notes[0]


@pytest.mark.parametrize(
    ("name", "rate", "center", "seconds"),
    [
        ("gqrx_20240302_120405_433920000_1800000_fc.raw", 1.8e6, 433.92e6, NOON),
        ("g001_433.92M_250k.CU8", 250e3, 433.92e6, None),
        ("meter_868.625M_2M4_b.cu8", 2.4e6, 868.625e6, None),
        ("a_915MHz_2Msps.cs8", 2e6, 915e6, None),
        ("SDRSharp_20240302_120405Z_100500000Hz_IQ.cs16", None, 100.5e6, NOON),
        ("SDRSharp_20240302_120405_7100kHz_IQ.cs16", None, 7.1e6, None),
        ("baseband_145800000Hz_12-04-05_02-03-2024.cs16", None, 145.8e6, None),
        ("HackRF-20240302_120405-433_92MHz-2_5MSps-2MHz.complex16s", 2.5e6, 433.92e6, None),
        ("g001_250k_433.92M.cu8", 250e3, 433.92e6, None),
        ("2.4Msps-door bell-868300kHz.cu8", 2.4e6, 868.3e6, None),
        ("g001.315m.1024K.cu8", 1024e3, 315e6, None),
        ("a_10kHz_433.92M_250k.cu8", 250e3, 433.92e6, None),
        ("sigdigger_20240302_120405Z_250000_433920000_float32_iq.raw", 250e3, 433.92e6, NOON),
        ("sigdigger_250000_433920000_float32_iq.raw", 250e3, 433.92e6, None),
        ("2024-03-02_12-04-05_6000000SPS_1701300000Hz.cs16", 6e6, 1701.3e6, NOON),
        ("2024-03-02_12-04-05-250_6000000SPS_1701300000Hz.cf32", 6e6, 1701.3e6, NOON + 0.25),
        ("250k_433.92M_868M.cu8", None, None, None),
        ("ax250k_433.92M.cu8", None, None, None),
        ("capture_2.4M.cu8", None, None, None),
        ("tone_1000Hz.cf32", None, None, None),
    ],
)
def test_what_names_tell(tmp_path, name, rate, center, seconds):
    (tmp_path / name).write_bytes(bytes(800))
    _, tuning, notes = read(tmp_path / name)
    assert tuning == modclass.Tuning(rate, center, seconds)
    assert ("its name gives" in notes[0]) == (center is not None)
    assert "Hz" not in "".join(read(tmp_path / name, center_hz=1e6)[2])


@pytest.mark.parametrize(
    "array",
    [
        IQ,
        IQ.astype(">c16"),
        IQ[:, None],
        RAILS,
        np.asfortranarray(RAILS),
        RAILS.T.copy(),
        RAILS.T,
        np.int16(RAILS * 32768),
    ],
    ids=range(8),
)
def test_npy(tmp_path, array):
    np.save(tmp_path / "a.npy", array)
    np.testing.assert_allclose(read(tmp_path / "a.npy")[0], IQ, atol=1e-4)


def test_npy_that_could_be_read_two_ways_asks_which(tmp_path):
    np.save(path := tmp_path / "a.npy", RAILS.ravel())
    with pytest.raises(modclass.ModclassError, match="--format cf32 or rf32"):
        read(path)
    assert np.array_equal(read(path, sample_type="cf32")[0], IQ)
    assert read(path, sample_type="rf32")[1].is_real


def test_urhs_compressed_file(tmp_path):
    IQ.tofile(tmp_path / "plain")
    with tarfile.open(tmp_path / "a.coco", "w:bz2") as archive:
        archive.add(tmp_path / "plain")
    assert np.array_equal(read(tmp_path / "a.coco")[0], IQ)


START = [(0, "rx_time", (int(NOON), 0.5)), (0, "rx_freq", 1e8)]


def write_file_meta(path, is_detached=False, tags=(*START, (35_000, "rx_freq", 2e8)), rate=1e6):
    tags = [tag(*each) for each in sorted(tags, key=lambda each: each[0])]
    sink = blocks.file_meta_sink(8, str(path), rate, 1, blocks.GR_FILE_FLOAT, True, 8000, pmt.make_dict(), is_detached)
    flowgraph = gr.top_block()
    flowgraph.connect(source(IQ, tags), sink)
    run(flowgraph)
    sink.close()


@pytest.mark.parametrize("is_detached", [False, True])
def test_the_file_meta_sink_with_a_retune(tmp_path, is_detached):
    write_file_meta(tmp_path / "a.cfile", is_detached)
    recording = modclass.open_recording(tmp_path / "a.cfile")
    assert np.array_equal(recording.read(), IQ)
    first, second = (each.tuning for each in recording.stretches)
    assert (first, second.center_hz, second.anchor) == (modclass.Tuning(1e6, 1e8, NOON + 0.5), 2e8, 35_000)
    assert second.seconds == pytest.approx(NOON + 0.535, abs=1e-6)


MARKS = [(at, "mark", at) for at in (11_000, 11_001, 12_000, 20_000, 21_000, 40_000, 41_000, 42_000, 43_000, 44_000)]


@pytest.mark.parametrize("is_detached", [False, True])
@pytest.mark.parametrize(("start", "rate"), [(START, 1e6), (START, 48e3), ([], 1e6), ([], 1)])
def test_stream_tags_do_not_break_up_the_file_meta_sinks_samples(tmp_path, is_detached, start, rate):
    write_file_meta(tmp_path / "a.cfile", is_detached, [*start, *MARKS], rate)
    recording = modclass.open_recording(tmp_path / "a.cfile")
    assert len(recording.stretches) == 1
    assert np.array_equal(recording.read(), IQ)


@pytest.mark.parametrize(("lost", "expected"), [(0, [(0, 0.5)]), (0.1, [(0, 0.5), (30_000, 0.63)])])
def test_after_stream_tags_the_radios_time_shows_a_gap_only_where_there_is_one(tmp_path, lost, expected):
    write_file_meta(tmp_path / "a.cfile", tags=[*START, *MARKS, (30_000, "rx_time", (int(NOON), 0.53 + lost))])
    tunings = [each.tuning for each in modclass.open_recording(tmp_path / "a.cfile").stretches]
    assert [(each.anchor, round(each.seconds - NOON, 6)) for each in tunings] == expected


def test_a_glob_gives_each_recording_once(tmp_path):
    sigmf.fromarray(IQ).tofile(tmp_path / "a")
    write_file_meta(tmp_path / "b.cfile", True, START + MARKS)
    (tmp_path / "c.C16").write_bytes(PCM)
    (tmp_path / "c.TXT").write_text("sample_rate=500000")
    for name in "d.bin", "e.cf32":
        IQ.tofile(tmp_path / name)
        fields = {"core:datatype": "cf32_le", "core:dataset": name}
        (tmp_path / name).with_suffix(".sigmf-meta").write_text(json.dumps({"global": fields}))
    names = sorted(each.name for each in tmp_path.iterdir())
    found = records(command("classify", *names, "--json", cwd=tmp_path)[0])
    assert [each["file"] for each in found] == ["a.sigmf-data", "b.cfile", "c.C16", "d.sigmf-meta", "e.sigmf-meta"]


def test_both_files_of_a_pair_make_one_output_or_one_error(tmp_path):
    sigmf.fromarray(IQ).tofile(tmp_path / "a")
    pair = sorted(tmp_path.iterdir())
    command("classify", *pair, "--annotate", tmp_path / "out.sigmf-meta")
    assert len(sigmf.fromfile(tmp_path / "out.sigmf-meta").get_annotations()) == 1
    pair[1].write_text("{")
    assert len(command("classify", *pair, status=1)[1]) == 1


@pytest.mark.parametrize("name", ["a.sigmf", "a.sigmf.gz", "a.sigmf.xz", "a.sigmf.zip"])
def test_sigmf_archives(tmp_path, name):
    sigmf.fromarray(IQ).tofile(tmp_path / name)
    assert np.array_equal(read(tmp_path / name)[0], IQ)


def test_each_recording_of_an_archive_is_classified(tmp_path):
    with tarfile.open(tmp_path / "both.sigmf", "w") as archive:
        for name, iq in ("up", IQ), ("down", IQ.conj()):
            sigmf.fromarray(iq).tofile(tmp_path / name)
            for file in tmp_path.glob(f"{name}.*"):
                archive.add(file, f"./{name}/{file.name}")
    found = records(command("classify", "both.sigmf", "--json", cwd=tmp_path)[0])
    assert [(each["file"], round(each["offset_hz"], 1)) for each in found] == [
        ("both.sigmf/up/up", 0.2),
        ("both.sigmf/down/down", -0.2),
    ]
    assert np.array_equal(read(tmp_path / "both.sigmf/down/down")[0], IQ.conj())
    assert len(open_all(tmp_path / "both")) == 2


def test_every_format_gives_the_same_signals_and_valid_annotations(tmp_path):
    IQ.tofile(tmp_path / "raw.CF32")
    np.save(tmp_path / "numpy.npy", IQ)
    soundfile.write(tmp_path / "sound.wav", RAILS, 48_000, "FLOAT")
    sigmf.fromarray(IQ).tofile(tmp_path / "packed.sigmf")
    files = sorted(tmp_path.iterdir())
    found = records(command("classify", *files, "--rate=48k", "--json", "--annotate", tmp_path / "out")[0])
    assert [each | {"file": 0} for each in found] == [found[0] | {"file": 0}] * 4
    assert found[0]["label"] == "QPSK"
    for file in files:
        written = sigmf.fromfile(tmp_path / "out" / f"{file.stem}.sigmf-meta")
        written.validate()
        assert np.array_equal(written.read_samples(), IQ)
        assert [each["core:label"] for each in written.get_annotations()] == ["QPSK"]


def audio():
    """At 48 kS/s: 2400 Bd at 6 kHz from the sample 40,000, and a whistle at a quarter of the rate."""
    sound = 0.1 * tone(200_001, 0.25) + noise(200_001, level=0.02)
    sound[40_000:160_000] += 0.2 * modulated("BPSK", 120_000, 20) * tone(120_000, 0.125)
    return sound.real


@pytest.mark.parametrize("name", ["mono.wav", "doubled.wav", "real.sigmf-meta"])
def test_a_real_signal_is_found_once_at_its_own_frequency(tmp_path, name):
    if name.endswith("wav"):
        soundfile.write(tmp_path / name, np.tile(audio()[:, None], 1 + (name != "mono.wav")), 48_000)
    else:
        sigmf.fromarray(audio()).tofile(tmp_path / name)
    whistle, keyed = records(
        command("classify", tmp_path / name, "--rate=48k", "--json", "--plot", tmp_path / "a.png")[0]
    )
    assert (whistle["label"], keyed["label"], keyed["sample_rate"]) == ("CW", "BPSK", 48_000)
    assert (whistle["offset_hz"], keyed["carrier_offset_hz"], keyed["symbol_rate_hz"]) == pytest.approx(
        (12_000, 6000, 2400), abs=15
    )
    assert (keyed["sample_start"], keyed["sample_count"]) == pytest.approx((40_000, 120_000), abs=600)
    assert whistle["power_dbfs"] == pytest.approx(-20, abs=1)


def test_real_samples_through_python_and_a_flowgraph(tmp_path):
    soundfile.write(tmp_path / "a.wav", audio(), 48_000, "FLOAT")
    assert [label for label, *_ in boxes(modclass.classify(audio(), 48_000, is_real=True))] == ["CW", "BPSK"]
    found = finals(results(modclass.recording_source(tmp_path / "a.wav"), modclass.monitor(1)))
    assert (found[-1].label, found[-1].center_hz) == ("BPSK", pytest.approx(6000, abs=100))


@pytest.mark.parametrize("count", [5000, 5001])
def test_a_real_sine_becomes_one_tone_however_it_is_cut(count):
    chunks = np.split(tone(count, 0.1).real.astype(np.complex64), [1, 8, 2001, 2001, 4000])
    iq = np.concatenate(list(real.as_complex(chunks)))
    assert len(iq) == count // 2
    np.testing.assert_allclose(iq[300:-300], tone(count // 2, 2 * (0.1 - real.SHIFT))[300:-300], atol=1e-3)


def test_files_as_real_programs_saved_them(real_recordings):
    files = [each for each in (real_recordings.parent / "formats").glob("*") if each.suffix != ".csv"]
    if not files:
        pytest.skip("no folder of formats beside the real recordings")
    output, errors = command("classify", *files, "--json", status=1)
    assert all(".bin: nothing tells the sample type; pass --format" in line for line in errors if ".bin" in line)
    assert {each["file"] for each in records(output)} >= {
        str(each) for each in files if each.suffix in (".cu8", ".coco")
    }
    command("classify", *files, "--format=cs8")
