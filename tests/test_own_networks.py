import runpy

import numpy as np
import onnx
import pytest
import torch
from gnuradio import modclass
from harness import accuracy_in_a_flowgraph, command, trained
from onnx.helper import make_graph, make_model, make_node, make_opsetid, make_tensor_value_info
from reference import easy

NETWORK = """
from pathlib import Path
from torch import nn

Path(__file__).with_name("ran").touch()

class Mine(nn.Sequential):
    def __init__(self, shape, labels, width):
        super().__init__(
            nn.Conv1d(shape[0], width, 8), nn.ReLU(), nn.AdaptiveAvgPool1d(1), nn.Flatten(), nn.Linear(width, labels)
        )
"""
RECIPE = """
arguments: {width: 16}
input: {kind: phase_difference, samples: 64}
schedule: {epochs: 12, batch: 32, learning_rate: 0.02}
"""
CARD = "format: 1\narchitecture: exported\nlabels: [A, B]\ninput: {kind: iq, samples: 64}\n"


def test_a_users_class_trains_in_the_same_loop_and_runs_only_when_named(tmp_path, easy_frames):
    (tmp_path / "mine.py").write_text(NETWORK)
    (tmp_path / "recipe.yaml").write_text(RECIPE)
    command("train", "recipe.yaml", easy_frames, "--network", "mine.py:Mine", "--out", "model", cwd=tmp_path)
    (tmp_path / "ran").unlink()
    frames, folder = easy(60, seed=1), tmp_path / "model"
    assert accuracy_in_a_flowgraph(folder / "network.pt2", frames) > 0.85

    with pytest.raises(modclass.ModclassError, match="name the file that you trust"):
        modclass.load_model(folder)
    _, (complaint,) = command("train", "model", "--out", "again", status=1, cwd=tmp_path)
    assert "--network" in complaint
    with pytest.raises(modclass.ModclassError, match="only the built-in"):
        trained(
            tmp_path / "team", easy_frames, architecture="average", members=[{"model": str(folder / "network.pt2")}]
        )
    assert not (tmp_path / "ran").exists()

    own = modclass.load_model(folder, network=runpy.run_path(str(tmp_path / "mine.py"))["Mine"])
    exported = modclass.load_model(folder / "network.pt2")
    for count in 1, 60:
        np.testing.assert_allclose(own.predict(frames.iq[:count]), exported.predict(frames.iq[:count]), atol=1e-5)


WEIGHTS = np.random.default_rng(0).normal(0, 0.1, (128, 2)).astype(np.float32)


def expected(frames, channels="first"):
    frames = frames / np.sqrt(np.mean(np.abs(frames) ** 2, 1, keepdims=True))
    odds = np.exp(np.stack([frames.real, frames.imag], 1 if channels == "first" else 2).reshape(-1, 128) @ WEIGHTS)
    return odds / odds.sum(1, keepdims=True)


def save_onnx(path, shape, last):
    nodes = [
        make_node("Flatten", ["x"], ["flat"]),
        make_node("MatMul", ["flat", "w"], ["y"]),
        make_node(last, ["y"], ["z"]),
    ]
    ports = [[make_tensor_value_info(name, onnx.TensorProto.FLOAT, size)] for name, size in (("x", shape), ("z", None))]
    graph = make_graph(nodes, "linear", *ports, [onnx.numpy_helper.from_array(WEIGHTS, "w")])
    onnx.save(make_model(graph, ir_version=8, opset_imports=[make_opsetid("", 17)]), path)


@pytest.mark.parametrize(
    ("shape", "channels", "last"),
    [(["n", 2, 64], "first", "Identity"), ([1, 1, 2, 64], "first", "Identity"), ([4, 64, 2], "last", "Softmax")],
)
def test_an_onnx_file_with_a_small_card_runs_in_the_sink(tmp_path, shape, channels, last):
    save_onnx(tmp_path / "net.onnx", shape, last)
    output = "probabilities" if last == "Softmax" else "logits"
    (tmp_path / "model.yaml").write_text(f"{CARD}arguments: {{channels: {channels}, output: {output}}}")
    frames = easy(9)
    np.testing.assert_allclose(
        modclass.load_model(tmp_path).predict(frames.iq), expected(frames.iq, channels), atol=1e-5
    )
    frames.label[:] = np.array(["A", "B"])[expected(frames.iq, channels).argmax(1)]
    assert accuracy_in_a_flowgraph(tmp_path, frames) == 1


@pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::FutureWarning")
@pytest.mark.parametrize("name", ["net.pt", "net.pt2"])
def test_a_pytorch_file_that_was_exported_for_one_frame_runs_on_many(tmp_path, name):
    network = torch.nn.Sequential(torch.nn.Flatten(), torch.nn.Linear(128, 2, bias=False))
    network[1].weight.data = torch.from_numpy(WEIGHTS.T.copy())
    if name == "net.pt":
        torch.jit._trace.trace(network, torch.ones(1, 2, 64)).save(tmp_path / name)
    else:
        torch.export.save(torch.export.export(network, (torch.ones(1, 2, 64),)), tmp_path / name)
    (tmp_path / "model.yaml").write_text(CARD)
    np.testing.assert_allclose(
        modclass.load_model(tmp_path / name).predict(easy(9).iq), expected(easy(9).iq), atol=1e-5
    )


@pytest.mark.parametrize(("old", "new", "cause"), [("64", "32", "cannot run it"), ("A, B", "A, B, C", "3 labels")])
def test_a_card_that_does_not_fit_its_file_is_refused(tmp_path, old, new, cause):
    save_onnx(tmp_path / "net.onnx", ["n", 2, 64], "Identity")
    (tmp_path / "model.yaml").write_text(CARD.replace(old, new))
    with pytest.raises(modclass.ModclassError, match=cause):
        modclass.load_model(tmp_path)
