import numpy as np
import pytest
import torch
from gnuradio import modclass
from gnuradio.modclass.model import Card
from gnuradio.modclass.model.attribution import attribute
from gnuradio.modclass.model.inputs.kinds import SampleInput
from harness import command
from reference import on_air

METHODS = ["deeplift", "lime", "ablation"]


@pytest.mark.parametrize("method", METHODS)
def test_the_part_that_a_network_reads_gets_all_the_credit(method):
    network = torch.nn.Sequential(torch.nn.Flatten(), torch.nn.ReLU(), torch.nn.Linear(128, 2, bias=False))
    network[2].weight.data.zero_()[1, 20:24] = 1
    model = modclass.Model(Card(1, "own", ("A", "B"), SampleInput(64)), network)
    shares = attribute(model, np.ones((2, 64), np.float32), "B", method).shares
    assert shares.pop("time 6/16") == pytest.approx(2, abs=0.05)
    assert list(shares.values()) == pytest.approx([0] * 15, abs=0.05)


@pytest.mark.parametrize(("method", "model"), [*((each, "default") for each in METHODS), ("deeplift", "spectrogram")])
def test_explain_says_what_the_network_went_by(tmp_path, method, model):
    on_air(40_000, ("16QAM", 0, 40_000, 0.1, 8)).tofile(tmp_path / "one.cf32")
    output, errors = command("explain", "one.cf32", "--rate=1M", "--method", method, "--model", model, cwd=tmp_path)
    assert errors == []
    parts = [line.split(maxsplit=1) for line in output.splitlines()[1:-1]]
    assert len(parts) == (len(modclass.load_model().card.input.groups) if model == "default" else 16)
    assert max(abs(float(share)) for share, _ in parts) > 0.1
    assert (tmp_path / "explain.png").exists()
