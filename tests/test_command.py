import json

import numpy as np
import pytest
import sigmf
from gnuradio import modclass
from gnuradio.modclass.common.units import parse_hertz, printable
from harness import command, records
from matplotlib.image import imread
from reference import RATE, SCENE, noise, scene

FIELDS = """label family confidence id final sample_start sample_count time offset_hz bandwidth_hz center_hz
power_dbfs snr_db symbol_rate_hz file"""
LABELS = [label for label, *_ in SCENE]


@pytest.fixture(scope="module")
def raw(tmp_path_factory):
    path = tmp_path_factory.mktemp("raw") / "scene.cf32"
    scene().tofile(path)
    return path


def test_json_holds_what_python_gives_and_nothing_else(raw):
    output, complaints = command("classify", raw, "--json", "--rate", "1M", "--freq", "433.92M")
    assert complaints == []
    assert set(FIELDS.split()) <= set(records(output)[0])
    for printed, signal in zip(records(output), modclass.classify(scene(), RATE, 433.92e6), strict=True):
        expected = signal.record() | {"file": str(raw)}
        assert printed == {
            key: pytest.approx(value, rel=1e-4) if isinstance(value, float) else value
            for key, value in expected.items()
        }


def test_the_table_the_plot_and_the_annotations(raw, tmp_path):
    output, _ = command("classify", raw, "--rate", "1e6", "--plot", tmp_path / "a.png", "--annotate", tmp_path / "a")
    assert [line.split()[0] for line in output.splitlines()] == ["Label", *LABELS]
    assert "62.50 kBd" in output
    pixels = (imread(tmp_path / "a.png")[..., :3] * 255).round().reshape(-1, 3)
    assert (pixels == [0x5E, 0xFF, 0x9C]).all(1).sum() > 100, "no box in the colour of FSK"
    assert [each["core:label"] for each in sigmf.fromfile(tmp_path / "a.sigmf-meta").get_annotations()] == LABELS


def test_standard_input_in_8_bits_and_an_unknown_rate():
    data = np.round(scene().view(np.float32) * 500 + 127.5).astype(np.uint8).tobytes()
    output, (note,) = command("classify", "-", "--format", "cu8", "--json", stdin=data)
    assert sorted(each["label"] for each in records(output)) == sorted(LABELS)
    assert "cycles per sample" in note


def test_each_bad_file_gets_one_line_and_the_rest_still_run(raw, tmp_path):
    for name, content in {"empty.cu8": b"", "broken.sigmf-meta": b"{", "what.bin": b"1234"}.items():
        (tmp_path / name).write_bytes(content)
    causes = {
        "missing.cf32": "No such file",
        "empty.cu8": "empty",
        "broken.sigmf-meta": "JSON",
        "what.bin": "--format",
        ".": "folder",
    }
    output, complaints = command("classify", *causes, raw, "--json", "--rate", "1M", status=1, cwd=tmp_path)
    assert len(records(output)) == len(SCENE)
    for (name, cause), line in zip(causes.items(), complaints, strict=True):
        assert line.startswith(f"modclass: {name}: ")
        assert cause in line


def test_a_log_in_place_of_a_recording_and_a_file_in_place_of_a_folder_are_named(raw, tmp_path):
    (log := tmp_path / "night.jsonl").write_text("{}\n")
    assert "modclass survey" in command("classify", log, status=1)[1][0]
    assert "is a file" in command("demodulate", raw, "--rate", "1M", "--out", log, status=2)[1][-1]


def test_no_signal_is_no_line_and_no_failure(tmp_path):
    noise(100_000).tofile(tmp_path / "quiet.cf32")
    assert command("classify", tmp_path / "quiet.cf32", "--rate", "1M") == ("", [])


@pytest.mark.parametrize(
    "arguments",
    [
        "classify",
        "classify a --rate fast",
        "classify a --rate 0",
        "classify a --format cq3",
        "monitor",
        "monitor --zmq a --scan 1M:2M",
        "synth frames a --labels LTE",
    ],
)
def test_a_wrong_call_exits_with_2(arguments):
    assert "Error" in command(*arguments.split(), status=2)[1][-1]


def test_each_extract_is_its_own_signal_in_full(raw, tmp_path):
    command("classify", raw, "--rate", "1M", "--freq", "100M", "--extract", tmp_path)
    extracts = {}
    for path in tmp_path.glob("*.sigmf-meta"):
        extract = sigmf.fromfile(path)
        extract.validate()
        extracts[extract.get_annotations()[0]["core:label"]] = extract
    for label, _, count, offset, _ in SCENE:
        iq, rate = extracts[label].read_samples(), extracts[label].get_global_field("core:sample_rate")
        (box,) = extracts[label].get_annotations()
        iq = iq[box["core:sample_start"] :][: box["core:sample_count"]]
        assert len(iq) / rate == pytest.approx(count / RATE, rel=0.02)
        assert extracts[label].get_captures()[0]["core:frequency"] == pytest.approx(100e6 + offset * RATE, abs=5e3)
        assert modclass.LABELS[modclass.load_model().predict(iq[None, :8192]).argmax()] == label


def test_a_synthesised_scene_is_classified_as_annotated(tmp_path):
    command("synth", "scene", tmp_path / "scene")
    truth = sigmf.fromfile(tmp_path / "scene.sigmf-meta")
    truth.validate()
    found = records(command("classify", tmp_path / "scene", "--json")[0])
    assert sorted(each["label"] for each in found) == sorted(each["core:label"] for each in truth.get_annotations())
    assert "--force" in command("synth", "scene", tmp_path / "scene", status=1)[1][0]


def test_synthesised_frames_are_evaluated(tmp_path, model):
    command("synth", "frames", tmp_path / "frames.npz", "--count", 200, "--snr", "-10:20")
    figures = json.loads(command("evaluate", tmp_path / "frames.npz", "--json", "--plot", tmp_path / "scores.png")[0])
    data = np.load(tmp_path / "frames.npz")
    guesses = np.array(model.labels)[model.predict(data["iq"][:, 0] + 1j * data["iq"][:, 1]).argmax(1)]
    assert (
        figures["accuracy"] == pytest.approx(np.mean(guesses == data["label"])) == np.trace(figures["confusion"]) / 200
    )
    assert figures["by_snr"]["16.0"] > figures["by_snr"]["-8.0"]
    assert imread(tmp_path / "scores.png").std() > 0.05


def test_explain_draws_the_signal_that_is_asked_for(raw, tmp_path):
    wanted = next(signal for signal in modclass.classify(scene(), RATE) if signal.label == "2FSK")
    output, _ = command("explain", raw, "--rate", "1M", "--id", wanted.id, "--plot", tmp_path / "why.png")
    assert output.startswith("2FSK")
    assert "deviation 2" in output
    assert imread(tmp_path / "why.png").std() > 0.05


def test_models_lists_what_ships():
    output, _ = command("models")
    assert all(name in output for name in ("default", "spectrogram", "feature_mlp", "image_cnn"))


@pytest.mark.parametrize(
    ("text", "hertz"),
    [("2.4M", 2.4e6), ("250k", 250e3), ("2.4e6", 2.4e6), ("433.92 MHz", 433.92e6), ("1g", 1e9), ("-12", -12)],
)
def test_frequencies_as_people_type_them(text, hertz):
    assert parse_hertz(text) == hertz


def test_a_name_cannot_steer_the_terminal():
    assert printable("a\x1b[2J\nü") == "a\\x1b[2J\\nü"
