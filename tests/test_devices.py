"""What runs on a GPU where there is one, against NumPy and the processor."""

import numpy as np
import pytest
import torch
from gnuradio import modclass
from gnuradio.modclass.common.arrays import as_rails
from gnuradio.modclass.model.inputs.forms import FORMS
from gnuradio.modclass.model.inputs.kinds import SampleInput
from gnuradio.modclass.model.inputs.pieces import pieces_of
from gnuradio.modclass.synth.frames import Rails
from gnuradio.modclass.training.feeds import FrameFeed
from gnuradio.modclass.training.recipe import Data, Recipe, Schedule
from gnuradio.modclass.training.sampling import sampler
from gnuradio.modclass.training.scoring import score
from gnuradio.modclass.training.shards import Workshop
from gnuradio.modclass.training.trainer import train
from reference import easy, noise

needs_cuda = pytest.mark.skipif(not torch.cuda.is_available(), reason="no GPU")
DEVICES = ["cpu", pytest.param("cuda", marks=needs_cuda)]


def drawn(iq, kind, augment, device, count):
    """Training inputs of the second frame."""
    torch.manual_seed(0)
    feed = FrameFeed(iq, np.array([1]), np.array([0]), kind, augment)
    return sampler(feed, torch.device(device))(torch.zeros(count, dtype=torch.long, device=device)).cpu().numpy()


def assert_same_rows(inputs, expected):
    gaps = np.abs(inputs[:, None] - expected).max((2, 3))
    assert max(gaps.min(0).max(), gaps.min(1).max()) < 1e-3


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("scale", ["rms", "sum", "none"])
def test_training_shows_a_network_the_views_that_prediction_does(device, form, scale):
    frames, kind = 7 * noise(128).reshape(2, 64), SampleInput(64, form, scale)
    expected = pieces_of(kind, frames, augment="rotation_flip")[0][1]
    for iq in frames, Rails(as_rails(frames)):
        assert_same_rows(drawn(iq, kind, "rotation_flip", device, 100), expected)


@pytest.mark.parametrize("device", DEVICES)
def test_a_long_frame_is_cut_at_every_place_and_a_short_one_is_repeated(device):
    frames, kind = noise(140).reshape(2, 70), SampleInput(64, scale="none")
    runs = np.stack([frames[1, start : start + 64] for start in range(7)])
    assert_same_rows(drawn(frames, kind, "none", device, 100), as_rails(runs))
    assert_same_rows(drawn(frames[:, :32], kind, "none", device, 2), as_rails(np.tile(frames[1:, :32], 2)))


@needs_cuda
@pytest.mark.parametrize("name", ["default", "spectrogram", "resnet", "lstm", "radioml", "svm", "cart"])
def test_a_shipped_model_gives_the_same_probabilities_on_a_gpu(name):
    frames = easy(30, samples=1024).iq
    here, there = (modclass.load_model(name, device).predict(frames) for device in ("cpu", "cuda"))
    np.testing.assert_allclose(there, here, atol=0.02)  # cuDNN multiplies with ten bits.


@needs_cuda
@pytest.mark.parametrize("architecture", ["small_kernel_cnn", "clp"])
def test_a_run_on_a_gpu_resumes_and_its_model_runs_on_the_processor(architecture, tmp_path, easy_frames):
    recipe = Recipe(
        architecture=architecture,
        input=SampleInput(64),
        data=Data(files=(str(easy_frames),), held_out=0.2),
        schedule=Schedule(epochs=4, batch=32, learning_rate=0.005),
    )

    def interrupt(stage, done, total):
        if done > 0.6 * total:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        train(recipe, Workshop(tmp_path, 1, interrupt), "cuda")
    shares = []
    model, _ = train(recipe, Workshop(tmp_path, 1, lambda stage, done, total: shares.append(done / total)), "cuda")
    model.save(tmp_path / "model")
    assert min(shares) > 0.5
    assert score(modclass.load_model(tmp_path / "model"), easy(90, seed=1)).right.mean() > 0.85
