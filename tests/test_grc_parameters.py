"""What Companion offers in each block's dialog."""

import pytest
import yaml
from gnuradio import modclass
from gnuradio.modclass.labels import names_in
from gnuradio.modclass.systems.loading import shipped_systems
from harness import ROOT

PARAMETERS = {
    (path.name.removeprefix("modclass_").partition(".")[0], each["id"]): each
    for path in (ROOT / "grc").glob("*.yml")
    for each in yaml.safe_load(path.read_text())["parameters"]
}
PLAIN_NUMBERS = {("signal_source", "signals"), ("signal_source", "seed")}


@pytest.mark.parametrize("block", ["label_gate", "auto_demodulator", "signal_source"])
def test_the_list_has_every_name_and_the_block_takes_each(block):
    parameter = PARAMETERS[block, "labels"]
    assert parameter["dtype"] == "string", "an enum would refuse a typed list, which released flowgraphs hold"
    wanted = {*modclass.LABELS, *(() if block == "signal_source" else [*modclass.FAMILIES, *shipped_systems()])}
    assert {name for each in parameter["options"] for name in names_in(each)} >= wanted - {"NOISE", "noise"}
    made = modclass.signal_source("FM") if block == "signal_source" else getattr(modclass, block)(1e6, "FM")
    for each in parameter["options"]:
        made.set_labels(each)


def test_every_quantity_shows_its_unit():
    quantities = {
        key: each["label"]
        for key, each in PARAMETERS.items()
        if each.get("dtype") in ("int", "real", "raw", "int_vector") and key[1] != "callback"
    }
    assert {key for key, label in quantities.items() if not label.endswith(")")} == PLAIN_NUMBERS
