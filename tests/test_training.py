from dataclasses import replace

import numpy as np
import pytest
import sigmf
import torch
from gnuradio import modclass
from gnuradio.modclass.model.inputs.kinds import SampleInput
from gnuradio.modclass.synth import Conditions
from gnuradio.modclass.synth.frames import Frames, synthesise
from gnuradio.modclass.training import precision
from gnuradio.modclass.training.data import feeds_for
from gnuradio.modclass.training.feeds import Examples
from gnuradio.modclass.training.loop import fit, mean_loss
from gnuradio.modclass.training.recipe import Data, Recipe, Schedule, read_recipe, recipe_on_files
from gnuradio.modclass.training.scoring import score
from gnuradio.modclass.training.shards import Workshop
from gnuradio.modclass.training.trainer import train
from harness import command
from reference import SCENE, noise, scene, tone
from scipy.signal import resample_poly

EASY = Conditions(snr_db=(10, 20), bandwidth=(0.1, 0.4), impaired=0, bursts=0)
SMALL = """
labels: [NOISE, BPSK, FM]
arguments: {width: 32, depth: 2}
data:
  examples: 600
  shard: 300
  sources:
    - {samples: [1024, 2048], conditions: {snr_db: [10, 20], bandwidth: [0.1, 0.4]}}
    - {samples: [2048, 2048], detect: true, favour: {UNKNOWN: 0.1}}
schedule: {epochs: 8, batch: 32, learning_rate: 1e-2}
"""
SMALL_IMAGES = """
labels: [NOISE, BPSK]
architecture: pooled_image_cnn
arguments: {depth: 2, width: 4, kernel: 3}
input: {kind: image, fft_size: 32, hop: 32, rows: 32}
data:
  examples: 600
  shard: 300
  sources: [{samples: [1024, 1024], conditions: {snr_db: [10, 20], bandwidth: [0.1, 0.4], impaired: 0}}]
schedule: {epochs: 6, batch: 32, learning_rate: 1e-2}
"""


@pytest.mark.parametrize("text", [SMALL, SMALL_IMAGES], ids=["features", "images"])
def test_the_command_trains_a_model_that_has_learned(tmp_path, text):
    (tmp_path / "recipe.yaml").write_text(text)
    _, progress = command("train", tmp_path / "recipe.yaml", "--out", tmp_path / "model")
    assert any(line.startswith("training") for line in progress)
    model = modclass.load_model(tmp_path / "model")
    assert score(model, synthesise(99, model.labels, 90, 1024, EASY)).right.mean() > 0.9
    assert read_recipe(str(tmp_path / "model")) == read_recipe(str(tmp_path / "recipe.yaml"))

    _, (complaint,) = command("train", tmp_path / "recipe.yaml", "--out", tmp_path / "model", status=1)
    assert "--force" in complaint


def test_adapting_adds_a_class_from_recordings_and_keeps_the_old_ones(tmp_path):
    def three_psk(seed):
        symbols = np.exp(2j * np.pi / 3 * np.random.default_rng(seed).integers(3, size=5000))
        return resample_poly(symbols, 8 + seed, 1)[:40_000].astype(np.complex64) * tone(40_000, 0.1) + noise(
            40_000, seed, 0.2
        )

    for seed in range(3):
        recording = sigmf.fromarray(three_psk(seed))
        recording.add_annotation(0, 40_000, {"core:label": "3PSK"})
        recording.tofile(tmp_path / f"take{seed}")
    output, _ = command("train", "--from", "default", *tmp_path.glob("take*"), "--out", tmp_path / "mine")
    assert "1 held-out recordings: 0.0% before, 100.0% after" in output
    adapted = modclass.load_model(tmp_path / "mine")
    assert adapted.labels == (*modclass.LABELS, "3PSK")
    assert [signal.label for signal in modclass.classify(three_psk(5), model=adapted)] == ["3PSK"]
    assert [signal.label for signal in modclass.classify(scene(), model=adapted)] == [label for label, *_ in SCENE]


def test_an_interrupted_run_resumes_and_ends_the_same(tmp_path):
    (tmp_path / "recipe.yaml").write_text(SMALL)
    recipe = read_recipe(str(tmp_path / "recipe.yaml"))
    recipe = replace(recipe, schedule=replace(recipe.schedule, epochs=4))
    whole, _ = train(recipe, Workshop(tmp_path, 2))
    next(tmp_path.glob("*.checkpoint")).unlink()

    def interrupt(stage, done, total):
        if done > 0.6 * total:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(recipe, Workshop(tmp_path, 2, interrupt))
    steps = []
    resumed, _ = train(recipe, Workshop(tmp_path, 2, lambda stage, done, total: steps.append(done / total)))
    assert min(steps) > 0.5
    torch.testing.assert_close(resumed.network.state_dict(), whole.network.state_dict())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("schedule: {epoch: 3}", "did you mean 'epochs'"),
        ("labels: [QPSK, LTE]", "no LTE"),
        ("data: {sources: [{}, {conditions: {snr: [0, 1]}}]}", "sources: 1: conditions: .*did you mean 'snr_db'"),
        ("pretraining: {colour: red}", "the keys are epochs, batch"),
        ("seed: one", "whole number"),
        ("data: [", "YAML"),
        ("data: {sources: [{favour: {LTE: 2}}]}", "no LTE"),
    ],
)
def test_a_mistake_in_a_recipe_is_named(tmp_path, text, cause):
    (tmp_path / "recipe.yaml").write_text(text)
    with pytest.raises(modclass.ModclassError, match=cause):
        read_recipe(str(tmp_path / "recipe.yaml"))


def test_patience_stops_a_run_that_only_memorises_and_keeps_its_best_epoch(tmp_path):
    labels = np.random.default_rng(0).choice(["A", "B"], 200)
    Frames(noise(200 * 64).reshape(200, 64), labels, np.zeros(200)).save(tmp_path / "random.npz")
    recipe = Recipe(
        architecture="small_kernel_cnn",
        data=Data(files=(str(tmp_path / "random.npz"),), held_out=0.5),
        input=SampleInput(1024),
        schedule=Schedule(epochs=40, batch=20, patience=3),
    )
    model, _ = train(recipe, Workshop(tmp_path))
    losses = model.card.losses.held_out
    assert len(losses) == np.argmin(losses) + 4 < 40
    assert model.card.input.samples == 64
    held_out = feeds_for(recipe, Workshop(tmp_path))[2]
    assert mean_loss(model.network, held_out, "cpu") == pytest.approx(min(losses), abs=1e-3)


@pytest.mark.parametrize(("steps", "arithmetic"), [(1, torch.float32), (2, torch.bfloat16)])
def test_bfloat16_is_not_used_where_a_stride_oversteps_its_input(monkeypatch, steps, arithmetic):
    monkeypatch.setattr(precision, "has_bfloat16", lambda device: True)
    network, used = torch.nn.Sequential(torch.nn.Conv1d(48, 48, 3, 2, 1), torch.nn.Flatten()), set()
    network[0].register_forward_hook(lambda layer, _, output: used.add(output.dtype) if layer.training else None)
    padding_taps = network[0].weight[..., 0].detach().clone()
    examples = Examples(noise(32 * 24 * steps).view(np.float32).reshape(32, 48, steps), np.arange(32))
    fit(network, examples, Schedule(epochs=2, batch=8, weight_decay=0), 0, None, lambda *_: None)
    assert used == {arithmetic}
    assert torch.equal(network[0].weight[..., 0], padding_taps)


def test_weights_that_stop_being_finite_end_the_run_though_the_loss_is_finite(tmp_path):
    network = torch.nn.Linear(4, 2)
    network.weight.register_hook(lambda gradient: gradient * np.nan)
    examples, checkpoint = Examples(np.ones((8, 4), np.float32), np.arange(8) % 2), tmp_path / "checkpoint"
    with pytest.raises(modclass.ModclassError, match="no longer finite"):
        fit(network, examples, Schedule(epochs=1, batch=8), 0, checkpoint, lambda *_: None)
    assert not checkpoint.exists()


def test_a_shipped_schedule_is_fitted_to_a_users_files_and_their_own_is_kept(tmp_path):
    (tmp_path / "own.yaml").write_text("schedule: {epochs: 2, batch: 1024}")
    shipped, own = (recipe_on_files(name, ("a.npz",)).schedule for name in ("clp", str(tmp_path / "own.yaml")))
    assert (shipped.epochs, shipped.batch, shipped.epoch_size) == (10, 128, 0)
    assert (own.epochs, own.batch) == (2, 1024)
