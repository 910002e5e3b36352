import lightgbm
import numpy as np
import pytest
import torch
import yaml
from gnuradio import modclass
from gnuradio.modclass.model.nets import COMBINERS
from gnuradio.modclass.synth.frames import Frames
from gnuradio.modclass.training.scoring import score
from harness import accuracy_in_a_flowgraph, trained
from reference import easy, noise, tone

SPECTRUM = {"architecture": "cart", "input": {"kind": "spectrum", "samples": 64}, "arguments": {"leaf": 5}}
EXPERT = {"architecture": "svm", "input": {"kind": "expert", "samples": 64}}


def two_clues(count, seed):
    """Four labels. A spectrum shows which side the tone is on, and the expert features whether it is keyed."""
    rng = np.random.default_rng(seed)
    side, keyed = rng.integers(2, size=(2, count, 1))
    iq = np.where(side, tone(64, 0.25), tone(64, -0.25)) * (1 + keyed * rng.choice([-0.5, 0.5], (count, 64)))
    iq = (iq + noise(64 * count, seed, 0.2).reshape(count, 64)).astype(np.complex64)
    return Frames(iq, np.array(list("ABCD"))[(2 * side + keyed).ravel()], np.zeros(count, np.float32))


@pytest.mark.parametrize("method", COMBINERS)
def test_an_ensemble_of_unlike_members_beats_each_and_loads_like_any_model(method, tmp_path):
    two_clues(1000, 0).save(data := tmp_path / "clues.npz")
    recipes = [SPECTRUM | {"arguments": {"leaf": 300}}, EXPERT]
    for number, recipe in enumerate(recipes):
        (tmp_path / f"{number}.yaml").write_text(yaml.safe_dump(recipe))
    rounds = 3 if method == "boosting" else 1
    members = [{"recipe": str(tmp_path / f"{number}.yaml")} for number in [0, 1] * rounds]
    trained(tmp_path / "all", data, architecture=method, members=members)
    alone = [score(trained(tmp_path / "one", data, **each), two_clues(200, 1)).right.mean() for each in recipes]
    assert {file.name for file in (tmp_path / "all").iterdir()} == {"model.yaml", "weights.safetensors"}
    assert accuracy_in_a_flowgraph(tmp_path / "all", two_clues(200, 1)) > max(alone) + 0.15


def test_averaging_trained_models_gives_the_mean_of_their_probabilities(tmp_path, easy_frames):
    short = {"architecture": "mrnet", "input": {"kind": "iq", "samples": 32}, "schedule": {"epochs": 1, "batch": 64}}
    members = [trained(tmp_path / name, easy_frames, **keys) for name, keys in (("a", SPECTRUM), ("b", short))]
    both = trained(
        tmp_path / "both",
        easy_frames,
        architecture="average",
        members=[{"model": str(tmp_path / name)} for name in "ab"],
    )
    frames = easy(30, seed=1).iq
    expected = np.mean([each.predict(frames) for each in members], 0) ** (1 / both.card.calibration.temperature)
    np.testing.assert_allclose(both.predict(frames), expected / expected.sum(1, keepdims=True), atol=1e-3)

    with pytest.raises(modclass.ModclassError, match="its labels are not"):
        trained(tmp_path / "odd", easy_frames, architecture="average", members=[{"model": "default"}])


def test_the_stored_trees_score_as_lightgbm_does(monkeypatch):
    grown, grow = [], lightgbm.train
    monkeypatch.setattr(lightgbm, "train", lambda *given: grown.append(grow(*given)) or grown[0])
    opinions = np.random.default_rng(0).standard_normal((600, 2, 3), np.float32)
    stack = COMBINERS["lightgbm_stack"](2, 3)
    stack.learn(opinions[:400], (opinions[:400, 0] * opinions[:400, 1]).argmax(1))
    expected = grown[0].predict(opinions.reshape(600, 6), raw_score=True) + opinions.mean(1)
    np.testing.assert_allclose(stack(torch.from_numpy(opinions)), expected, atol=1e-5)
