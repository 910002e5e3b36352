import os
import pickle
import tracemalloc

import h5py
import numpy as np
import pytest
import sigmf
from gnuradio import modclass
from gnuradio.modclass.common.arrays import as_rails
from gnuradio.modclass.training.datasets import read_frames
from gnuradio.modclass.training.scoring import Scores, score
from harness import command, records, trained
from reference import easy, modulated, noise, tone
from sklearn.metrics import log_loss

# As Python 2 wrote the published file: one frame of two samples, (1, 3) and (2, 4).
PYTHON_2 = (
    b"(dp1\n(S'QPSK'\np2\nI-4\ntp3\ncnumpy.core.multiarray\n_reconstruct\np4\n(cnumpy\nndarray\np5\n(I0\ntS'b'\ntRp6\n"
    b"(I1\n(I1\nI2\nI2\ntcnumpy\ndtype\np7\n(S'f4'\nI0\nI1\ntRp8\n(I3\nS'<'\nNNNI-1\nI-1\nI0\ntbI00\n"
    b"S'\\x00\\x00\\x80?\\x00\\x00\\x00@\\x00\\x00@@\\x00\\x00\\x80@'\ntbs."
)


def test_radioml_2016_as_python_2_pickled_it(tmp_path):
    (tmp_path / "set.pkl").write_bytes(PYTHON_2)
    frames = read_frames([tmp_path / "set.pkl"], 128)
    assert (frames.read().tolist(), frames.label.tolist(), frames.snr.tolist()) == ([[1 + 3j, 2 + 4j]], ["QPSK"], [-4])


@pytest.mark.parametrize("protocol", range(6))
def test_radioml_2016_as_python_3_saves_it_again(tmp_path, protocol):
    iq = noise(640).reshape(5, 128)
    groups = {(b"BPSK", 18): as_rails(iq[:2]), ("WBFM", -2): np.asfortranarray(as_rails(iq[2:]).astype(">f8"))}
    (tmp_path / "set.pkl").write_bytes(pickle.dumps(groups, protocol))
    frames = read_frames([tmp_path / "set.pkl"], 128)
    assert np.array_equal(frames.read(), iq)
    assert list(zip(frames.label, frames.snr, strict=True)) == [("BPSK", 18)] * 2 + [("WBFM", -2)] * 3


def test_a_pickle_runs_nothing(tmp_path):
    class Maker:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    (tmp_path / "set.pkl").write_bytes(pickle.dumps({("BPSK", 0): Maker()}))
    with pytest.raises(modclass.ModclassError, match="mkdir, which was not run"):
        read_frames([tmp_path / "set.pkl"], 128)
    assert not (tmp_path / "ran").exists()


def test_radioml_2018_is_streamed_and_its_classes_start_with_ook(tmp_path):
    frames, count = easy(300), 100_000
    with h5py.File(tmp_path / "set.hdf5", "w") as file:
        file.create_dataset("X", (count, 1024, 2), "f4", chunks=(1, 1024, 2))[:300, :64] = as_rails(frames.iq).swapaxes(
            1, 2
        )
        file["Y"] = np.eye(24, dtype="i1")[np.resize([0, 3, 23], count)]
        file["Z"] = np.full((count, 1), 30)
    tracemalloc.start()
    read = read_frames([tmp_path / "set.hdf5"], 1024)
    assert np.array_equal(read.iq[np.array([7, 2, 7])][:, :64], frames.iq[[7, 2, 7]])
    assert tracemalloc.get_traced_memory()[1] < count * 1024 * 8 / 20
    tracemalloc.stop()
    assert read.label[:3].tolist() == ["OOK", "BPSK", "OQPSK"]
    schedule = {"epochs": 1, "epoch_size": 64, "batch": 32}
    data = {"files": [str(tmp_path / "set.hdf5")], "held_out": 0.001}
    assert trained(tmp_path / "model", None, architecture="mrnet", schedule=schedule, data=data).labels == (
        "BPSK",
        "OOK",
        "OQPSK",
    )


def test_annotations_become_tuned_frames_that_the_command_scores(tmp_path):
    iq = sum(modulated(label, 100_000, 20) * tone(100_000, offset) for label, offset in (("QPSK", 0.2), ("2FSK", -0.3)))
    recording = sigmf.fromarray(iq + noise(100_000, level=0.1))
    recording.set_global_field("core:sample_rate", 1e6)
    for label, middle in ("qpsk", 200e3), ("2FSK", -300e3):
        edges = {"core:freq_lower_edge": middle - 40e3, "core:freq_upper_edge": middle + 40e3}
        recording.add_annotation(0, 100_000, {"core:label": label} | edges)
    recording.tofile(tmp_path / "two")
    output, _ = command("evaluate", *tmp_path.glob("two.*"), "--json", "--plot", tmp_path / "scores.png")
    (figures,) = records(output)
    assert (figures["frames"], figures["accuracy"]) == (12, 1)
    assert (tmp_path / "scores.png").stat().st_size > 10_000


@pytest.fixture(scope="module")
def rebuilt(tmp_path_factory):
    path = tmp_path_factory.mktemp("radioml") / "rebuilt.npz"
    assert command("synth", "preset", "radioml2016", path, "--count", 4400)[0] == ""
    return read_frames([path], 128)


def test_the_rebuilt_radioml_has_the_published_layout_and_defects(rebuilt):
    iq = rebuilt.read()
    assert iq.shape == (4400, 128)
    assert len(set(zip(rebuilt.label, rebuilt.snr, strict=True))) == 11 * 20
    assert np.abs(iq).sum(1) == pytest.approx(1, abs=1e-5)

    def true_snr(label, level):
        """The outer half of the band holds only noise."""
        power = np.abs(np.fft.fft(iq[(rebuilt.label == label) & (rebuilt.snr == level)] * np.hanning(128))) ** 2
        return 10 * np.log10(np.median(power.mean(1) / power[:, 32:96].mean(1)))

    assert true_snr("QPSK", 14) - true_snr("QPSK", 6) == pytest.approx(16, abs=4)
    assert true_snr("QAM64", 6) - true_snr("QPSK", 6) == pytest.approx(10 * np.log10(42), abs=5)
    assert true_snr("AM-SSB", 18) == pytest.approx(0, abs=1)
    for label, step in ("CPFSK", np.pi * 0.5 / 8), ("GFSK", 0.1):
        clean = iq[(rebuilt.label == label) & (rebuilt.snr == 18)]
        assert np.quantile(np.abs(np.angle(clean[:, 4:] / clean[:, :-4])) / 4, 0.75) == pytest.approx(step, rel=0.15)


def test_the_model_of_the_rebuilt_set_names_genuine_frames(real_recordings):
    if not (path := real_recordings.parent / "frames/radioml2016_10a.npz").exists():
        pytest.skip("no genuine RadioML frames beside the real recordings")
    scores = score(modclass.load_model("radioml"), read_frames([path], 128))
    assert scores.right[scores.snr >= 0].mean() > 0.85


def test_radiomls_names_stand_for_ours(model, rebuilt):
    scores = score(model, rebuilt)
    assert scores.skipped == 0
    assert {"16QAM", "MSK", "FM"} <= set(scores.by_class())


def test_the_challenge_score_is_100_over_one_plus_the_log_loss():
    rng = np.random.default_rng(0)
    probabilities, truth = rng.dirichlet([1] * 3, 50), rng.integers(3, size=50)
    scores = Scores(("A", "B", "C"), truth, probabilities, np.resize([0.0, 10], 50), 0)
    assert scores.challenge_score() == pytest.approx(100 / (1 + log_loss(truth, probabilities)))
    rows = (truth == 1) & (scores.snr == 10)
    assert scores.figures()["by_class_and_snr"]["B"][10] == np.mean(probabilities[rows].argmax(1) == 1)
