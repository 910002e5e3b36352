"""Annotating keeps the user's work and earlier results, and writes only what can be read."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
import sigmf
import soundfile
from gnuradio import modclass
from gnuradio.modclass.recordings import Overrides, sigmf_writer
from gnuradio.modclass.recordings.sigmf_writer import annotate
from harness import RELEASED, command
from reference import RATE
from test_recordings import IQ, write


def found(label, start=1000, count=1000, offset=1e5):
    return modclass.Signal(label, "psk", 0.9, 0, True, start, count, None, offset, 5e4, snr_db=20.0, sample_rate=RATE)


def again(path, *signals, out=None, channel=0):
    annotate(modclass.open_recording(path, Overrides(channel=channel)), signals, out or path)
    return annotations(out or path)


def annotations(path):
    return json.loads(path.read_text())["annotations"]


def labels(boxes):
    return [each.get("core:label") for each in boxes]


def correct(path, change):
    metadata = json.loads(path.read_text())
    metadata["annotations"][0].update(change)
    path.write_text(json.dumps(metadata))
    return metadata["annotations"][0]


@pytest.mark.parametrize(
    "change",
    [
        {"core:label": "8PSK"},
        {"core:comment": "The gate opener."},
        {"core:sample_count": 700, "core:freq_upper_edge": 1.3e5},
        {"core:freq_lower_edge": None, "core:freq_upper_edge": None},
        {"modclass:snr_db": 3},
    ],
)
def test_a_correction_stays_in_place_of_the_new_result(tmp_path, change):
    path = write(tmp_path, IQ.tobytes())
    again(path, found("QPSK"), found("FM", 3000))
    corrected = correct(path, change)
    for _ in range(2):
        kept, *others = again(path, found("QPSK", 990), found("OOK", 1500, 20), found("AM", 3000))
        assert (kept, labels(others)) == (corrected, ["OOK", "AM"])


def test_a_correction_hides_no_neighbour_and_outlasts_its_signal(tmp_path):
    path = write(tmp_path, IQ.tobytes())
    again(path, found("QPSK"))
    correct(path, {"core:label": "8PSK"})
    assert labels(again(path, found("FM", offset=2e5))) == ["8PSK", "FM"]
    assert labels(again(path)) == ["8PSK"]


def test_a_file_that_an_editor_only_saved_has_no_corrections(tmp_path):
    path = write(tmp_path, IQ.tobytes())
    again(path, found("QPSK"))
    path.write_text(json.dumps(json.loads(path.read_text()), sort_keys=True).replace(".0,", ","))
    assert labels(again(path, found("BPSK"))) == ["BPSK"]


def test_a_correction_of_a_released_annotation_stays_and_the_command_says_so(tmp_path):
    for name in "annotated.sigmf-data", "annotated.sigmf-meta":
        path = shutil.copyfile(RELEASED / name, tmp_path / name)
    path.write_text(path.read_text().replace("QPSK", "8PSK"))
    before = annotations(path)
    (line,) = command("classify", path, "--annotate", path)[1]
    assert annotations(path) == before
    assert "3 of the signals kept an annotation" in line


def test_each_channel_keeps_its_own_results(tmp_path):
    path = write(tmp_path, IQ.tobytes(), {"core:num_channels": 2})
    again(path, found("QPSK"))
    correct(path, {"core:label": "8PSK"})
    again(path, found("QPSK"), found("FM", 2000, 100))
    again(path, found("AM"), channel=1)
    boxes = again(path, found("BPSK"), channel=1)
    assert [(each["core:label"], each["modclass:channel"]) for each in boxes] == [("8PSK", 0), ("BPSK", 1), ("FM", 0)]
    sigmf.fromfile(path).validate()


def test_channels_can_be_annotated_at_the_same_time(tmp_path):
    path = write(tmp_path, IQ.tobytes(), {"core:num_channels": 4})
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda channel: again(path, *[found("FM")] * 300, channel=channel), range(4)))
    assert len(annotations(path)) == 1200


def test_a_wav_file_can_be_annotated_again_but_not_over_another(tmp_path):
    for name, iq in ("a.wav", IQ), ("b.wav", IQ[::-1].copy()):
        soundfile.write(tmp_path / name, iq.view(np.float32).reshape(-1, 2), int(RATE), "FLOAT")
    again(tmp_path / "a.wav", found("QPSK"), out=(out := tmp_path / "out.sigmf-meta"))
    correct(out, {"core:label": "8PSK"})
    assert labels(again(tmp_path / "a.wav", found("QPSK"), found("FM", 3000), out=out)) == ["8PSK", "FM"]
    with pytest.raises(modclass.ModclassError, match="another file of samples"):
        again(tmp_path / "b.wav", out=out)


def test_a_recording_with_72_000_annotations_opens(tmp_path):
    path = write(tmp_path, IQ.tobytes())
    measured = replace(found("QPSK"), **dict.fromkeys(["power_dbfs", "symbol_rate_hz", "radio_time"], 1e5 / 3))
    annotate(modclass.open_recording(path), [measured] * 72_000, path)
    assert path.stat().st_size > 32 << 20
    assert len(modclass.open_recording(path).metadata["annotations"]) == 72_000


def test_metadata_that_could_not_be_read_is_not_written(tmp_path, monkeypatch):
    monkeypatch.setattr(sigmf_writer, "LARGEST_METADATA", 3000)
    before = (path := write(tmp_path, IQ.tobytes())).read_bytes()
    with pytest.raises(modclass.ModclassError, match=r"20 annotations .* past the limit"):
        again(path, *[found("FM")] * 20)
    assert path.read_bytes() == before


@pytest.mark.parametrize("out", ["a.sigmf-meta", "b.sigmf-meta", "elsewhere/b.sigmf-meta"])
@pytest.mark.parametrize(("header", "trailer"), [(16, 0), (0, 24)])
def test_samples_among_other_bytes_stay_a_non_conforming_data_set(tmp_path, out, header, trailer):
    fields = {"core:dataset": "capture.bin", "core:trailing_bytes": trailer}
    captures = [{"core:sample_start": 0, "core:header_bytes": header}]
    path = write(tmp_path, bytes(header) + IQ.tobytes() + bytes(trailer), fields, captures)
    (tmp_path / "a.sigmf-data").rename(tmp_path / "capture.bin")
    (tmp_path / "elsewhere").mkdir()
    for _ in range(2):
        assert labels(again(path, found("QPSK"), out=tmp_path / out)) == ["QPSK"]
    written = sigmf.fromfile(tmp_path / out)
    written.validate()
    assert written.get_global_field("core:dataset") == "capture.bin"
    assert np.array_equal(written.read_samples(), IQ)
    assert not list(tmp_path.rglob("*.sigmf-data"))
