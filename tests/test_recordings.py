import json

import numpy as np
import pytest
import sigmf
from gnuradio import modclass
from gnuradio.modclass.recordings import Overrides
from gnuradio.modclass.recordings.sigmf_writer import annotate
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from reference import RATE, noise, on_air

COMPLEX_TYPES = [
    f"c{kind}_{order}" for kind in ("f32", "f64", "i32", "i16", "u32", "u16") for order in ("le", "be")
] + ["ci8", "cu8"]
IQ = noise(5000, level=0.2)


def encoded(iq, datatype):
    kind, bits = datatype[1], int(datatype[2:].split("_")[0])
    rails = iq.view(np.float32).astype(float)
    if kind != "f":
        rails = np.round(rails * 2 ** (bits - 1) + (2 ** (bits - 1) - 0.5 if kind == "u" else 0))
    return rails.astype(f"{'>' if datatype.endswith('be') else '<'}{kind}{bits // 8}").tobytes()


def write(folder, data, fields=(), captures=(), annotations=()):
    fields = {"core:datatype": "cf32_le", "core:version": "1.2.0", "core:sample_rate": RATE, **dict(fields)}
    (folder / "a.sigmf-meta").write_text(
        json.dumps({"global": fields, "captures": captures, "annotations": annotations})
    )
    (folder / "a.sigmf-data").write_bytes(data)
    return folder / "a.sigmf-meta"


@pytest.mark.parametrize("datatype", COMPLEX_TYPES)
def test_every_complex_datatype_reads_as_the_sigmf_library_reads_it(tmp_path, datatype):
    path = write(tmp_path, encoded(IQ, datatype), {"core:datatype": datatype})
    ours = modclass.open_recording(path).read()
    step = 1 / 128 if "8" in datatype else 1e-4
    np.testing.assert_allclose(ours, IQ, atol=step)
    np.testing.assert_allclose(ours, sigmf.fromfile(path).read_samples(), atol=step)


@pytest.mark.parametrize(
    ("name", "datatype"),
    [
        ("a.cf32", "cf32_le"),
        ("a.CFILE", "cf32_le"),
        ("a.cs16", "ci16_le"),
        ("a.cs8", "ci8"),
        ("a.cu8", "cu8"),
        ("a.complex16s", "ci8"),
    ],
)
def test_a_raw_file_is_read_by_its_suffix(tmp_path, name, datatype):
    (tmp_path / name).write_bytes(encoded(IQ, datatype))
    np.testing.assert_allclose(modclass.open_recording(tmp_path / name).read(), IQ, atol=1 / 128)


@pytest.mark.parametrize("name", ["g001_433.92M_250k.cu8", "gqrx_20240101_120000_433920000_250000_fc.raw"])
def test_what_is_taken_from_a_name_is_said(tmp_path, name):
    (tmp_path / name).write_bytes(bytes(800))
    recording = modclass.open_recording(tmp_path / name)
    assert recording.stretches[0].tuning.on_air(0) == 433.92e6
    assert "250000" in recording.notes[0]


@pytest.mark.parametrize("name", ["a", "a.sigmf-data", "a.sigmf-meta"])
def test_either_file_of_the_pair_or_their_name_opens_it(tmp_path, name):
    write(tmp_path, IQ.tobytes())
    assert np.array_equal(modclass.open_recording(tmp_path / name).read(), IQ)


def test_headers_trailers_and_other_channels_are_left_out(tmp_path):
    both = np.stack([-IQ, IQ], 1)
    data = b"head" + both[:2000].tobytes() + b"hd" + both[2000:].tobytes() + b"the end"
    captures = [{"core:sample_start": 0, "core:header_bytes": 4}, {"core:sample_start": 2000, "core:header_bytes": 2}]
    recording = modclass.open_recording(
        write(tmp_path, data, {"core:num_channels": 2, "core:trailing_bytes": 7}, captures), Overrides(channel=1)
    )
    assert len(recording.stretches) == 1
    assert np.array_equal(recording.read(), IQ)


def test_each_capture_has_its_own_frequency_and_time(tmp_path):
    captures = [
        {"core:sample_start": 0, "core:frequency": 100e6, "core:datetime": "2026-03-04T05:06:07.5Z"},
        {"core:sample_start": 50_000, "core:frequency": 200e6, "core:datetime": "2026-03-04T05:06:09.123456789Z"},
    ]
    recording = modclass.open_recording(
        write(tmp_path, on_air(100_000, ("QPSK", 0, 100_000, 0.2, 10)).tobytes(), captures=captures)
    )
    pipeline = modclass.Pipeline()
    first, second = (
        signal for each in recording.stretches for signal, _ in pipeline.run(recording.chunks(each), each.tuning)
    )
    assert (first.center_hz, second.center_hz) == pytest.approx((100.2e6, 200.2e6), abs=3e3)
    assert (first.sample_start, first.sample_end, second.sample_start) == (0, 50_000, 50_000)
    assert (first.record()["time"], second.record()["time"]) == (
        "2026-03-04T05:06:07.500000Z",
        "2026-03-04T05:06:09.123457Z",
    )


def test_a_file_cut_within_a_sample_is_read_with_a_note(tmp_path):
    recording = modclass.open_recording(write(tmp_path, IQ.tobytes()[:-3]))
    assert np.array_equal(recording.read(), IQ[:-1])
    assert "cut off" in recording.notes[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_metadata_saved_on_windows_is_read(tmp_path, encoding):
    path = write(tmp_path, IQ.tobytes())
    path.write_bytes(path.read_text().replace(",", ",\r\n").encode(encoding))
    assert modclass.open_recording(path).stretches[0].tuning.sample_rate == RATE


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"core:datatype": "cq7"}, "unknown sample type"),
        ({"core:sample_rate": "fast"}, "not a number"),
        ({"core:sample_rate": -1}, "negative"),
        ({"core:dataset": "gone.bin"}, "no gone.bin"),
        ({"core:num_channels": 0}, "num_channels"),
    ],
)
def test_bad_metadata_is_refused_with_its_cause(tmp_path, fields, cause):
    with pytest.raises(modclass.ModclassError, match=cause):
        modclass.open_recording(write(tmp_path, IQ.tobytes(), fields))


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8), st.lists, max_leaves=3
)
KEYS = [
    "datatype",
    "sample_rate",
    "num_channels",
    "offset",
    "trailing_bytes",
    "dataset",
    "sample_start",
    "header_bytes",
    "frequency",
    "datetime",
    "global_index",
]
FIELDS = st.dictionaries(st.sampled_from([f"core:{key}" for key in KEYS]), JSON, max_size=2)


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(FIELDS, st.lists(FIELDS, max_size=3))
def test_any_metadata_is_read_or_refused(tmp_path, fields, captures):
    try:
        samples = modclass.open_recording(write(tmp_path, IQ.tobytes(), fields, captures)).read()
    except modclass.ModclassError as error:
        assert "\n" not in str(error)
    else:
        assert 0 < len(samples) <= len(IQ)


@pytest.mark.parametrize("out", ["a.sigmf-meta", "elsewhere/b.sigmf-meta"])
def test_annotations_join_the_users_own_and_are_valid_sigmf(tmp_path, out):
    iq = on_air(50_000, ("QPSK", 10_000, 30_000, 0.2, 10))
    theirs = {"core:sample_start": 20_000, "core:sample_count": 5, "core:label": "mine"}
    path = write(
        tmp_path, iq.tobytes(), captures=[{"core:sample_start": 0, "core:frequency": 1e9}], annotations=[theirs]
    )
    (tmp_path / "elsewhere").mkdir()
    for _ in range(2):
        annotate(modclass.open_recording(path), modclass.classify(iq, RATE, 1e9), tmp_path / out)
    written = sigmf.fromfile(tmp_path / out)
    written.validate()
    ours, kept = written.get_annotations()
    assert kept == theirs
    assert ours["core:label"] == "QPSK"
    assert ours["core:freq_lower_edge"] < 1e9 + 0.2 * RATE < ours["core:freq_upper_edge"]
    assert np.array_equal(written.read_samples(), iq)


def test_annotating_never_replaces_another_recording(tmp_path):
    other = write(tmp_path, IQ.tobytes())
    before = other.read_bytes()
    (tmp_path / "b.cf32").write_bytes(IQ.tobytes())
    with pytest.raises(modclass.ModclassError, match="another file of samples"):
        annotate(modclass.open_recording(tmp_path / "b.cf32"), [], other)
    assert other.read_bytes() == before
