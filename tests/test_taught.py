"""A taught class keeps its family and its measurements, and leaves its neighbours alone."""

from dataclasses import replace

import pytest
import sigmf
import torch
from gnuradio import modclass
from gnuradio.modclass.model.card import Taught
from gnuradio.modclass.training.adapting import widened
from gnuradio.modclass.training.annotations import annotations_of
from gnuradio.modclass.training.taught import taught_from
from reference import RATE, on_air


def sent(sps):
    return on_air(60_000, ("2FSK", 10_000, 40_000, 0.2, sps), seed=sps)


def recordings(folder, speeds, rate):
    for number, sps in enumerate(speeds):
        recording = sigmf.fromarray(sent(sps))
        if rate:
            recording.set_global_field("core:sample_rate", rate)
        recording.add_annotation(10_000, 40_000, {"core:label": "Meter"})
        recording.tofile(folder / f"take{number}")
        yield from annotations_of(modclass.open_recording(folder / f"take{number}"))


def greedy(taught):
    """A network that takes all 2FSK for the new class, as one must that cannot see the scale."""
    model = widened(modclass.load_model(), (*modclass.LABELS, "Meter"))
    output, old = model.network.head[-1], modclass.LABELS.index("2FSK")
    with torch.no_grad():
        output.weight[-1], output.bias[-1] = output.weight[old], output.bias[old] + 5
    model.card = replace(model.card, taught={"Meter": taught})
    return model


def test_a_class_with_one_rate_is_measured_and_yields_at_another_rate(tmp_path):
    greedy(taught_from(modclass.load_model(), list(recordings(tmp_path, [20, 20], RATE)))).save(tmp_path / "mine")
    (own,), (neighbour,) = (modclass.classify(sent(sps), RATE, model=tmp_path / "mine") for sps in (20, 22))
    assert (own.label, own.family, neighbour.label) == ("Meter", "fsk", "2FSK")
    assert (own.symbol_rate_hz, own.deviation_hz) == pytest.approx((RATE / 20, RATE / 40), rel=0.03)
    assert neighbour.confidence > 0.9


@pytest.mark.parametrize(("speeds", "rate"), [([16, 20, 22], RATE), ([20, 20], None), ([20], RATE)])
def test_a_class_is_not_tied_to_a_rate_that_its_recordings_do_not_show(tmp_path, speeds, rate):
    assert taught_from(modclass.load_model(), list(recordings(tmp_path, speeds, rate))) == Taught("2FSK")


def test_a_card_may_not_tie_a_class_to_a_label_that_it_lacks():
    with pytest.raises(ValueError, match="'Meter' and its modulation"):
        greedy(Taught("3FSK"))
