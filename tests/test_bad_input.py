import gzip
import json
import os
import shutil
import subprocess
import tarfile

import numpy as np
import pytest
import pyzstd
import sigmf
import soundfile
from gnuradio import modclass
from gnuradio.modclass.model import find_model
from gnuradio.modclass.recordings.logs import JsonLog
from gnuradio.modclass.training.datasets import read_frames
from gnuradio.modclass.training.recipe import read_recipe
from harness import COMMAND, command, finals, records, results, source
from hypothesis import given, settings
from hypothesis import strategies as st
from reference import noise, on_air
from test_datasets import PYTHON_2
from test_formats import IQ, RAILS, chunk, wave, write_file_meta
from test_programs import SETTINGS, integers, sdrangels_wav, sdriq, write_sdrangels_sigmf, ziq

FUZZ_EXAMPLES = int(os.environ.get("MODCLASS_FUZZ_EXAMPLES", 150))
SEEDS = ["a.wav", "rf64.wav", "kiwi.wav", "a.npy", "a.meta", "a.coco", "a.sigmf", "a.sigmf.zip", "a.pkl", "a.yaml"]
SEEDS += ["a.sdriq", "angel_5.8GHz.wav", "angel.sigmf-meta", "a.TXT", "a.ziq", "plain.ziq", "a.flac", "a.ogg", "a.mp3"]
NAME_PARTS = ["sigdigger_", "_float32_iq", "2024-03-02_12-04-05", "9999-99-99T99_99_99_999", "SPS_", "Hz", "0k", "2M4"]
EDITS = st.lists(
    st.tuples(
        st.integers(0, 160) | st.integers(0, 12_000),
        st.integers(0, 8),
        st.binary(max_size=8) | st.sampled_from([bytes(8), b"\xff" * 4, b"\xff" * 8, b"\x7f\xf8", b"data", b"-", b"["]),
    ),
    min_size=1,
    max_size=3,
)


@pytest.fixture(scope="module")
def seeds(tmp_path_factory):
    folder = tmp_path_factory.mktemp("seeds")
    soundfile.write(folder / "a.wav", RAILS[:100], 8000, "PCM_24", format="WAVEX")
    soundfile.write(folder / "rf64.wav", RAILS[:100], 8000, "FLOAT", format="RF64")
    (folder / "kiwi.wav").write_bytes(
        wave(chunk(b"auxi", bytes(range(68))), *[chunk(b"kiwi", bytes(10)), chunk(b"data", bytes(40))] * 3)
    )
    np.save(folder / "a.npy", RAILS[:100].T.copy())
    write_file_meta(folder / "a.meta")
    with tarfile.open(folder / "a.coco", "w:bz2") as archive:
        archive.add(folder / "a.npy")
    for name in "a.sigmf", "a.sigmf.zip":
        sigmf.fromarray(IQ[:100]).tofile(folder / name)
    samples = integers(24, RAILS[:100])
    (folder / "a.sdriq").write_bytes(sdriq(samples))
    (folder / "angel_5.8GHz.wav").write_bytes(sdrangels_wav(5_805_000_000)[:1000])
    captures = [{"sdrangel:sample_rate": 1_000_000}, {"core:sample_start": 50, "sdrangel:sample_rate": 500_000}]
    write_sdrangels_sigmf(folder / "angel", samples, "ci32_le", 24, captures)
    (folder / "a.TXT").write_text(SETTINGS)
    for name in "damaged-angel.sigmf-data", "damaged-a.C16":
        (folder / name).write_bytes(samples)
    (folder / "a.ziq").write_bytes(ziq(integers(8, RAILS[:5000]), 8))
    (folder / "plain.ziq").write_bytes(ziq(samples, 16, is_compressed=False))
    for name in "a.flac", "a.ogg", "a.mp3":
        soundfile.write(folder / name, RAILS[:5000], 48_000)
    (folder / "a.pkl").write_bytes(PYTHON_2)
    shutil.copy(find_model("spectrogram") / "model.yaml", folder / "a.yaml")
    return folder


@pytest.mark.parametrize("name", SEEDS)
@settings(max_examples=FUZZ_EXAMPLES)
@given(edits=EDITS, length=st.none() | st.integers(0, 3000), overwrites=st.booleans())
def test_any_damage_is_read_or_refused_in_one_line(seeds, name, edits, length, overwrites):
    data = bytearray((seeds / name).read_bytes()[:70_000])
    for place, removed, added in edits:
        place %= len(data)
        data[place : place + (len(added) if overwrites else removed)] = added
    path = seeds / ("model.yaml" if name == "a.yaml" else f"damaged-{name}")
    path.write_bytes(data[:length])
    try:
        if name == "a.yaml":
            modclass.model.read_card(seeds), read_recipe(str(seeds))
        elif name == "a.pkl":
            read_frames([path], 128).read()
        else:
            assert modclass.open_recording(path).read().dtype == np.complex64
    except modclass.ModclassError as error:
        assert "\n" not in str(error)


@settings(max_examples=FUZZ_EXAMPLES)
@given(parts=st.lists(st.sampled_from(NAME_PARTS) | st.text("0123456789_-.,kMGTZ", max_size=12), max_size=8))
def test_any_name_is_read(seeds, parts):
    (path := seeds / f"{''.join(parts)[:200]}x_.cu8").write_bytes(bytes(8))
    assert modclass.open_recording(path).sample_count == 4
    path.unlink()


def spoil(kind, count):
    if kind == "clipped":
        return noise(count, level=30).view(np.float32).clip(-1, 1).view(np.complex64)
    return np.full(count, {"nan": np.nan, "inf": np.inf, "huge": 3e38, "zeros": 0, "stuck": 1 + 1j}[kind], np.complex64)


@pytest.mark.parametrize("kind", ["nan", "inf", "huge", "zeros", "stuck", "clipped"])
@pytest.mark.parametrize("spoiled", [50, 30_000, 400_000])
def test_spoiled_samples_invent_no_signal_and_the_stream_recovers(kind, spoiled):
    iq = np.r_[noise(100_000, 1, 0.01), spoil(kind, spoiled), on_air(200_000, ("QPSK", 100_000, 60_000, 0.2, 10))]
    assert modclass.classify(spoil(kind, spoiled), 1e6) == []
    for found in modclass.classify(iq, 1e6), finals(results(source(iq), modclass.monitor(1e6))):
        assert [(each.label, round(each.sample_start - spoiled, -4)) for each in found] == [("QPSK", 200_000)]


def bomb(path, size, kind=tarfile.REGTYPE):
    """Only the header is there, so a reader that went on would meet another error."""
    header = tarfile.TarInfo("a.sigmf-data")
    header.size, header.type = size, kind
    path.write_bytes(header.tobuf(tarfile.GNU_FORMAT) + bytes(2048))


def sparse(path, size):
    with path.open("wb") as file:
        file.truncate(size)


@pytest.mark.parametrize(
    ("name", "write", "cause"),
    [
        ("a.sigmf", lambda path: bomb(path, 1 << 40), "expands more than"),
        ("a.coco", lambda path: bomb(path, 1 << 32, tarfile.XHDTYPE), "header in the archive"),
        ("a.sigmf-meta", lambda path: sparse(path, 1 << 30), "larger than the limit"),
        ("a.sigmf-meta", lambda path: path.write_text("[" * 1_000_000), "nested deeper"),
        ("a.sigmf-meta", lambda path: path.write_text("[" * 33 + "]" * 33), "nested deeper"),
        ("a.wav", lambda path: path.write_bytes(wave(*[chunk(b"JUNK", b"")] * 2000)), "limit of 1000 chunks"),
        ("a.wav", lambda path: path.write_text("<html>Not found</html>"), "does not begin as a .wav"),
        ("a.wav", lambda path: soundfile.write(path, RAILS, 8000, "ULAW"), "only PCM and float"),
        ("a.npy", lambda path: np.save(path, np.array([print])), "it holds object"),
        ("a.ziq", lambda path: path.write_bytes(ziq(b"", 8) + pyzstd.compress(bytes(1 << 20)) * 999), "expands more"),
        ("a.mp3", lambda path: path.write_text("<html>Not found</html>"), "cannot be decoded as FLAC, Ogg or MP3"),
        ("a.cu8.gz", lambda path: path.write_bytes(gzip.compress(bytes(800))), "unpack or convert it"),
        ("a.iq", lambda path: IQ.tofile(path), "pass --format"),
    ],
)
def test_a_recording_past_a_limit_or_of_another_kind_is_refused_by_name(tmp_path, name, write, cause):
    write(tmp_path / name)
    with pytest.raises(modclass.ModclassError, match=cause):
        modclass.open_recording(tmp_path / name)


LAUGHS = "a0: &a0 [1, 1]\n" + "".join(f"a{k + 1}: &a{k + 1} [*a{k}, *a{k}]\n" for k in range(60))
CARD = "format: 1\narchitecture: feature_mlp\nlabels: [A, B]\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LAUGHS, "past the limit"),
        ("a: &a [*a]", "past the limit"),
        ("a: " + "[" * 100_000, "past the limit"),
        ("#" * 300_000, "larger than the limit"),
        (CARD + "input: {kind: features}\narguments: {depth: 1000000000}", "limit is 64"),
        (CARD + "input: {kind: image, fft_size: 1e9}", "at most"),
        (CARD + "input: {kind: iq, samples: 1e9}", "samples must be"),
        (CARD + "input: {kind: features}", "weights.safetensors: larger than the limit"),
    ],
    ids=range(8),
)
def test_a_model_past_a_limit_is_refused_by_name(tmp_path, text, cause):
    (tmp_path / "model.yaml").write_text(text)
    sparse(tmp_path / "weights.safetensors", 1 << 31)
    with pytest.raises(modclass.ModclassError, match=cause):
        modclass.load_model(tmp_path)


def test_a_recipe_as_it_is_typed_on_windows(tmp_path):
    (tmp_path / "a.yaml").write_bytes(b"\xef\xbb\xbfarguments: {dropout: 1e-1}\r\ndata:\r\n  examples: 2e4\r\n")
    recipe = read_recipe(str(tmp_path / "a.yaml"))
    assert (recipe.arguments, recipe.data.examples) == ({"dropout": 0.1}, 20_000)


def edited_sigmf(folder, old, new):
    recording = sigmf.fromarray(IQ)
    recording.set_global_field("core:sample_rate", 1e6)
    recording.tofile(folder / "a")
    meta = folder / "a.sigmf-meta"
    meta.write_text(json.dumps(json.loads(meta.read_text())).replace(old, new))
    return meta


@pytest.mark.parametrize(
    ("old", "new"),
    [("core:sample_rate", each) for each in ("core:sampel_rate", "sample_rate", "Core:Sample_Rate", "cor:sample_rate")]
    + [("core:datatype", "core:data_type"), ("captures", "capture"), ("global", "Global")],
)
def test_a_mistyped_sigmf_key_is_named(tmp_path, old, new):
    with pytest.raises(modclass.ModclassError, match=f"'{new}'; did you mean '{old}'"):
        modclass.open_recording(edited_sigmf(tmp_path, f'"{old}"', f'"{new}"'))


def test_brackets_in_text_are_not_nesting(tmp_path):
    remark = json.dumps('"' + "[" * 50 + "\\")
    meta = edited_sigmf(tmp_path, '"global": {', f'"global": {{"core:description": {remark}, "core:author": {remark},')
    assert modclass.open_recording(meta).sample_count == len(IQ)


def test_a_wrong_checksum_gets_one_line_and_other_namespaces_none(tmp_path):
    meta = edited_sigmf(tmp_path, '"core:sample_start": 0', '"core:sample_start": 0, "antenna:frequency": [3]')
    assert command("classify", meta)[1] == []
    (IQ * 2).tofile(tmp_path / "a.sigmf-data")
    output, (line,) = command("classify", meta)
    assert "QPSK" in output
    assert "checksum" in line


@pytest.mark.parametrize("arguments", [["classify", "a.cf32", "a.cf32", "--rate=1M"], ["models"]])
def test_a_full_disk_and_a_closed_pipe_get_one_line(tmp_path, arguments):
    IQ.tofile(tmp_path / "a.cf32")
    reader, closed = os.pipe()
    os.close(reader)
    for out, cause in (os.open("/dev/full", os.O_WRONLY), "No space left"), (closed, "was closed"):
        done = subprocess.run([COMMAND, *arguments], stdout=out, stderr=subprocess.PIPE, text=True, cwd=tmp_path)
        os.close(out)
        (line,) = done.stderr.splitlines()
        assert (done.returncode, cause in line) == (1, True)


@pytest.mark.parametrize("call", ["classify a.png --format=cf32 --plot a.png", "explain a.cf32 --plot a.cf32"])
def test_no_picture_replaces_an_input(tmp_path, call):
    IQ.tofile(path := tmp_path / call.split()[1])
    assert len(command(*call.split(), status=1, cwd=tmp_path)[1]) == 1
    assert path.read_bytes() == IQ.tobytes()


@pytest.mark.parametrize("renames", range(3))
def test_a_kill_while_a_model_is_replaced_leaves_one_whole(tmp_path, model, monkeypatch, renames):
    modclass.load_model("spectrogram_five").save(tmp_path)
    allowed, rename = iter(range(renames)), os.replace

    def dying(*paths):
        if next(allowed, None) is None:
            raise KeyboardInterrupt
        rename(*paths)

    monkeypatch.setattr("pathlib.Path.replace", dying)
    with pytest.raises(KeyboardInterrupt):
        model.save(tmp_path)
    assert len(modclass.load_model(tmp_path).labels) == (25 if renames == 2 else 6)


def test_a_log_that_was_cut_within_a_line_goes_on_from_the_next(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"label": "A')
    log = JsonLog(tmp_path / "a.jsonl")
    log.write(modclass.Signal("FM", "fm", 1, 0, True, 0, 1))
    log.close()
    assert records((tmp_path / "a.jsonl").read_text().partition("\n")[2])[0]["label"] == "FM"
