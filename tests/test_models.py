import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import yaml
from gnuradio import modclass
from gnuradio.modclass.model import find_model, shipped_models
from reference import modulated, noise, tone

LABELS = ["BPSK", "QPSK", "8PSK", "16QAM", "2FSK", "MSK", "OOK", "AM", "FM"]


def frames(size=4096):
    return np.stack([modulated(label, size) * tone(size, 0.07) + noise(size, level=0.2) for label in LABELS])


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(find_model("default"), tmp_path / "mine")


def edit(folder, **changes):
    card = folder / "model.yaml"
    card.write_text(yaml.safe_dump(yaml.safe_load(card.read_text()) | changes))


@pytest.mark.parametrize("size", [2048, 4096, 100_000])
def test_predict_gives_probabilities_and_the_right_labels(model, size):
    probabilities = model.predict(frames(size))
    assert (probabilities.dtype, probabilities.shape) == (np.float32, (len(LABELS), 25))
    assert probabilities.sum(1) == pytest.approx(1, abs=1e-5)
    assert [model.labels[index] for index in probabilities.argmax(1)] == LABELS


def test_gain_phase_and_batch_change_nothing(model):
    expected = model.predict(frames())
    np.testing.assert_allclose(model.predict(frames() * np.complex64(3e-5 * np.exp(0.7j))), expected, atol=0.02)
    np.testing.assert_allclose(np.concatenate([model.predict(frame[None]) for frame in frames()]), expected, atol=1e-4)


@pytest.mark.parametrize("size", [32, 33, 128, 4096])
def test_frames_that_hold_nothing_are_noise(model, size):
    empty = np.stack([np.zeros(size), np.full(size, np.nan), np.full(size, np.inf)]).astype(np.complex64)
    assert {model.labels[index] for index in model.predict(empty).argmax(1)} == {"NOISE"}
    assert model.predict(empty[:0]).shape == (0, 25)


def test_a_saved_model_predicts_the_same(model, tmp_path):
    model.save(tmp_path)
    assert np.array_equal(modclass.load_model(tmp_path).predict(frames()), model.predict(frames()))


@pytest.mark.parametrize("fault", ["not finite", "larger than the limit"])
def test_a_model_that_could_not_be_loaded_never_replaces_one(folder, fault):
    before, spoiled = {file: file.read_bytes() for file in folder.iterdir()}, modclass.load_model(folder)
    if fault == "not finite":
        next(spoiled.network.parameters()).data[0] = np.nan
    else:
        spoiled.card = replace(spoiled.card, description="long " * 100_000)
    with pytest.raises(modclass.ModclassError, match=f"not saved.*{fault}"):
        spoiled.save(folder)
    assert {file: file.read_bytes() for file in folder.iterdir()} == before


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": 99}, "newer"),
        ({"format": 0}, "never a format 0"),
        ({"input": {"kind": "image", "style": {"gray": "red"}}}, "did you mean 'grey'"),
        ({"input": {"kind": "wavelets"}}, "input: .*wavelets.*features"),
        ({"input": {"kind": "features", "groups": ["wavelets-7"]}}, "lacks the features wavelets-7"),
        ({"architecture": "os.system"}, "unknown architecture"),
        ({"arguments": {"width": 7}}, "does not fit"),
        ({"lables": []}, "did you mean 'labels'"),
        ({"weights_sha256": "0" * 64}, "checksum"),
    ],
)
def test_a_model_that_cannot_be_used_is_refused_with_its_cause(folder, changes, cause):
    edit(folder, **changes)
    with pytest.raises(modclass.ModclassError, match=cause):
        modclass.load_model(folder)


def test_a_folder_with_a_shipped_models_name_is_not_mistaken_for_it(folder, monkeypatch):
    monkeypatch.chdir(folder.rename(folder.with_name("spectrogram")).parent)
    with pytest.raises(modclass.ModclassError, match=r"write \./spectrogram"):
        modclass.load_model("spectrogram")
    assert modclass.load_model("./spectrogram").labels == modclass.LABELS


@pytest.mark.parametrize("name", shipped_models())
def test_each_shipped_model_is_small_and_tells_a_signal_from_noise(name):
    assert sum(file.stat().st_size for file in find_model(name).iterdir()) < 4e6
    shipped = modclass.load_model(name)
    size = max(shipped.card.input.frame_size, 4096)
    signal, nothing = shipped.predict([modulated("BPSK", size) + noise(size, level=0.2), noise(size)])
    column = shipped.labels.index("AM-SSB" if name == "radioml" else "NOISE")  # In RadioML, that is only noise.
    assert nothing[column] > 5 * signal[column]


def test_a_card_cannot_run_code(folder, tmp_path):
    (folder / "model.yaml").write_text(f"format: !!python/object/apply:os.mkdir [{tmp_path / 'ran'}]")
    with pytest.raises(modclass.ModclassError, match="YAML"):
        modclass.load_model(folder)
    assert not (tmp_path / "ran").exists()


def test_a_card_saved_on_windows_loads(folder):
    card = folder / "model.yaml"
    card.write_bytes(b"\xef\xbb\xbf" + card.read_bytes().replace(b"\n", b"\r\n"))
    assert modclass.load_model(folder).labels == modclass.LABELS


@pytest.mark.parametrize(
    "imports",
    [
        "import torch; from gnuradio import gr, modclass",
        "from gnuradio import gr, modclass; modclass.stft; import torch",
    ],
)
def test_the_hosts_torch_is_left_alone(imports):
    script = f"""{imports}
import numpy
torch.set_num_threads(3)
torch.manual_seed(1)
before = torch.get_rng_state()
modclass.load_model().predict(numpy.ones((2, 512), "complex64"))
assert torch.get_num_threads() == 3 and torch.is_grad_enabled() and torch.equal(before, torch.get_rng_state())
"""
    subprocess.run([sys.executable, "-c", script], check=True)
