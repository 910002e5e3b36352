import numpy as np
import pytest
import torch
from gnuradio import modclass
from gnuradio.modclass.model.inputs.augmentation import VIEWS
from gnuradio.modclass.synth.frames import Frames
from gnuradio.modclass.training.sampling import augmenter
from gnuradio.modclass.training.scoring import score
from harness import command, records, results, source, trained
from reference import easy, modulated, noise, scene


def test_the_views_of_a_point():
    def seen(kind):
        return {complex(view.of(np.complex64([[2 + 1j]])).item()) for view in VIEWS[kind]}

    assert seen("rotation") == {2 + 1j, -1 + 2j, -2 - 1j, 1 - 2j}
    assert seen("flip") == {2 + 1j, -2 + 1j, 2 - 1j, -2 - 1j}
    assert seen("rotation_flip") == seen("rotation") | {point.conjugate() for point in seen("rotation")}


def test_noise_is_in_proportion_to_the_frame():
    torch.manual_seed(0)
    rails = torch.full((400, 2, 500), 30.0)
    added = (augmenter("noise", rails.device)(rails) - rails).std((1, 2)) / 30
    assert np.quantile(added, [0.1, 0.38, 0.62, 0.9]) == pytest.approx([0, 0.09, 0.18, 0.36], abs=0.01)


def test_rotation_in_training_teaches_phases_that_the_data_lacks(tmp_path):
    def axes(seed, turn):
        """BPSK on one axis, against noise of the same spectrum on the other."""
        hiss = np.convolve(noise(19_200, seed).real, np.hanning(7), "same")
        iq = np.r_[modulated("BPSK", 19_200, 4, seed), 1j * hiss].reshape(600, 64) * turn
        return Frames(iq.astype(np.complex64), np.repeat(["BPSK", "DSB"], 300), np.zeros(600, np.float32))

    axes(0, 1).save(tmp_path / "axes.npz")
    plain, rotated = (
        score(
            trained(tmp_path / kind, tmp_path / "axes.npz", architecture="small_kernel_cnn", augment=kind), axes(1, 1j)
        )
        for kind in ("none", "rotation")
    )
    assert plain.right.mean() < 0.6 < 0.85 < rotated.right.mean()


def test_fusing_makes_a_verdict_blind_to_the_views_in_python_the_sink_and_the_command(tmp_path, easy_frames):
    model = trained(tmp_path / "model", easy_frames, architecture="mrnet", schedule={"epochs": 1, "batch": 64})
    frames, fused = easy(30, seed=1), model.augmented("rotation_flip")
    expected = fused.predict(frames.iq)
    np.testing.assert_allclose(fused.predict(1j * frames.iq.conj()), expected, atol=1e-4)
    assert np.abs(model.predict(frames.iq) - expected).max() > 1e-3

    sent = results(source(frames.iq.ravel()), modclass.classifier_sink(tmp_path / "model", augment="rotation_flip"))
    np.testing.assert_allclose([each.probabilities for each in sent], expected, atol=1e-4)
    frames.save(tmp_path / "test.npz")
    output, _ = command(
        "evaluate", tmp_path / "test.npz", "--model", tmp_path / "model", "--augment=rotation_flip", "--json"
    )
    assert records(output)[0]["log_loss"] == pytest.approx(score(fused, frames).log_loss(), rel=1e-3)


def test_fusing_leaves_the_measurements_alone(model):
    plain, fused = (modclass.classify(scene(), model=each) for each in (model, model.augmented("flip")))
    assert [(each.label, each.offset_hz, each.symbol_rate_hz) for each in fused] == [
        (each.label, each.offset_hz, each.symbol_rate_hz) for each in plain
    ]


def test_a_flip_is_refused_where_labels_tell_sidebands_apart(tmp_path):
    Frames(noise(640).reshape(10, 64), np.resize(["USB", "LSB"], 10), np.zeros(10)).save(tmp_path / "ssb.npz")
    with pytest.raises(modclass.ModclassError, match="mirrors the spectrum"):
        trained(tmp_path / "model", tmp_path / "ssb.npz", architecture="mrnet", augment="flip")
