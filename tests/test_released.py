"""What users stored with an earlier release opens whole, and means the same. released/README.md lists the files."""

import csv
import json
import runpy
import shutil

import numpy as np
import pytest
import torch
import yaml
from gnuradio import modclass
from gnuradio.modclass import modclass_python as native
from gnuradio.modclass.model import card, read_card
from gnuradio.modclass.model.inputs.kinds import FeatureInput
from gnuradio.modclass.training.datasets import read_frames
from gnuradio.modclass.training.recipe import read_recipe
from harness import RELEASED, ROOT, command, compile_flowgraphs, log_of, records

GROUPS = {"spectrum-1": 105, "envelope-1": 135, "frequency-1": 211, "powers-1": 86, "symbols-1": 177}
STORED = dict(np.load(RELEASED / "frames.npz"))
FRAMES = np.split(STORED["rails"].astype(np.float32).view(np.complex64)[None], np.cumsum(STORED["sizes"])[:-1], 1)
PROBABILITIES = dict(np.load(RELEASED / "probabilities.npz"))


def predicted(model):
    return np.concatenate([model.predict(frame) for frame in FRAMES])


def edited(name, folder, change):
    path = shutil.copytree(RELEASED / "models" / name, folder / name) / "model.yaml"
    change(content := yaml.safe_load(path.read_text()))
    path.write_text(yaml.safe_dump(content))
    return path.parent


@pytest.mark.parametrize("group", GROUPS)
def test_each_feature_keeps_its_value_when_its_group_is_computed_alone(group):
    columns = np.repeat(list(GROUPS), list(GROUPS.values())) == group
    for frame, band, blind, given in zip(
        FRAMES, *map(STORED.get, ("band", "features", "features_in_band")), strict=True
    ):
        np.testing.assert_allclose(native.describe(frame, [group])[0][0], blind[columns], atol=0.01)
        np.testing.assert_allclose(native.describe(frame, [group], native.Band(*band))[0][0], given[columns], atol=0.01)


def test_a_group_that_is_not_named_is_not_computed():
    qpsk = FRAMES[list(STORED["label"]).index("QPSK")]
    (unnamed,), (named,) = (native.describe(qpsk, [group], measure=True)[1] for group in ("spectrum-1", "symbols-1"))
    assert len(named.symbols) > len(unnamed.symbols) == 0
    assert unnamed.fourth_carrier == named.fourth_carrier != 0
    assert native.describe(qpsk, ["spectrum-1"])[1][0].symbol_clock.strength == 0


@pytest.mark.parametrize("name", PROBABILITIES)
def test_each_model_gives_the_answers_that_it_gave(name):
    folder = RELEASED / "models" / name
    network = runpy.run_path(str(folder / "mine.py"))["Mine"] if name == "own" else None
    np.testing.assert_allclose(predicted(modclass.load_model(folder, network=network)), PROBABILITIES[name], atol=5e-3)


@pytest.mark.skipif(torch.__version__ < "2.13", reason="PyTorch reads no program that a later PyTorch exported")
def test_an_exported_program_gives_the_answers_that_it_gave():
    model = modclass.load_model(RELEASED / "models/own/network.pt2")
    np.testing.assert_allclose(predicted(model), PROBABILITIES["own"], atol=5e-3)


def test_a_taught_class_is_still_found():
    (found,) = modclass.classify(FRAMES[-1][0], model=RELEASED / "models/adapted")
    assert found.label == STORED["label"][-1] == "3PSK"


def test_a_card_that_names_no_groups_means_the_first_five_whatever_is_added(tmp_path, monkeypatch):
    monkeypatch.setitem(native.FEATURE_GROUPS, "wavelets-1", 10)
    model = modclass.load_model(edited("adapted", tmp_path, lambda content: content["input"].pop("groups")))
    assert model.card.input == FeatureInput(groups=tuple(GROUPS))
    np.testing.assert_allclose(predicted(model), PROBABILITIES["adapted"], atol=5e-3)


def test_an_older_format_is_upgraded_on_loading(monkeypatch):
    monkeypatch.setattr(card, "FORMAT", 2)
    monkeypatch.setitem(card.UPGRADES, 1, lambda content: content | {"description": "upgraded"})
    upgraded = modclass.load_model(RELEASED / "models/cart").card
    assert (upgraded.format, upgraded.description) == (2, "upgraded")


@pytest.mark.parametrize("name", ["adapted", "lightgbm_stack", "input-image"])
def test_a_card_that_is_saved_again_says_all_that_it_said(name, tmp_path):
    modclass.load_model(RELEASED / "models" / name).save(tmp_path)
    again, stored = (
        yaml.safe_load((each / "model.yaml").read_text()) for each in (tmp_path, RELEASED / "models" / name)
    )
    assert again == stored


def test_a_recipe_means_what_it_meant():
    recipe = read_recipe(str(RELEASED / "recipe.yaml"))
    assert recipe == read_recipe(str(RELEASED / "models/adapted"))
    written = recipe.card().recipe
    for source in written["data"]["sources"]:
        assert source.pop("untuned") is False  # The one newer key.
    assert written == read_card(RELEASED / "models/adapted").recipe


def test_a_data_set_opens():
    frames = read_frames([RELEASED / "data_set.npz"], 256)
    assert frames.label.tolist() == ["BPSK", "FM", "NOISE"] * 2
    assert np.array_equal(frames.read().real, np.load(RELEASED / "data_set.npz")["iq"][:, 0])


def test_an_annotated_recording_opens_and_its_annotations_agree_with_todays_results():
    stored = modclass.open_recording(RELEASED / "annotated").metadata["annotations"]
    found = records(command("classify", RELEASED / "annotated", "--json")[0])
    for signal, box in zip(found, [each for each in stored if "core:label" in each], strict=True):
        assert signal["label"] == box["core:label"]
        assert box["core:freq_lower_edge"] < signal["center_hz"] < box["core:freq_upper_edge"]
        assert signal["symbol_rate_hz"] == pytest.approx(box["modclass:symbol_rate_hz"], rel=0.01)
    assert set(read_frames([RELEASED / "annotated.sigmf-meta"], 128).label) == {"OOK", "QPSK", "2FSK"}


@pytest.mark.parametrize("name", ["log.csv", "log.jsonl", "log.sigmf-meta"])
def test_a_log_keeps_its_records_and_takes_more(name, tmp_path):
    def read(path):
        if path.suffix == ".sigmf-meta":
            return json.loads(path.read_text())["annotations"]
        lines = path.read_text().splitlines()
        return list(csv.DictReader(lines) if path.suffix == ".csv" else map(json.loads, lines))

    shutil.copy(RELEASED / name, tmp_path)
    log_of(modclass.recording_source(RELEASED / "annotated"), modclass.monitor(1), tmp_path / name)
    before, after = read(RELEASED / name), read(tmp_path / name)
    assert len(after) == 2 * len(before) == 6
    assert all(any(old.items() <= each.items() for each in after) for old in before)
    assert all(any(old.keys() <= each.keys() for old in before) for each in after)


def test_every_flowgraph_compiles(tmp_path):
    flowgraphs = sorted((RELEASED / "flowgraphs").iterdir())
    compile_flowgraphs(flowgraphs, tmp_path)
    assert all("modclass" in (tmp_path / f"{each.stem}.py").read_text() for each in flowgraphs)


def test_every_grc_parameter_and_option_is_still_there():
    """Companion drops without a word what a flowgraph says of a parameter that its block has lost."""
    for block, released in yaml.safe_load((RELEASED / "grc_parameters.yaml").read_text()).items():
        parameters = yaml.safe_load((ROOT / "grc" / f"{block}.block.yml").read_text())["parameters"]
        options = {each["id"]: each.get("options", []) for each in parameters}
        assert all(set(wanted) <= set(options[name]) for name, wanted in released.items()), block
