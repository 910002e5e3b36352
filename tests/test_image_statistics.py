"""What the image chain's network measures, against what theory says of each signal."""

import numpy as np
import pytest
import torch
from gnuradio.modclass.labels import LABELS
from gnuradio.modclass.model.inputs.kinds import ImageInput
from gnuradio.modclass.model.nets.image_statistics import BY_BIN, image_statistics, locate
from gnuradio.modclass.model.nets.zoom_cnn import Vary
from gnuradio.modclass.synth import Conditions
from gnuradio.modclass.synth.untuned import untuned_capture
from reference import modulated, noise, tone

SPAN = 32768
MIRRORED = BY_BIN - 4


def image_of(iq):
    return torch.from_numpy(ImageInput().prepare(iq[None])[0][:, 0])


def on_bin(label, place):
    return image_of(modulated(label, SPAN) * tone(SPAN, (place - 128) / 256) + noise(SPAN, level=0.1))


@pytest.mark.parametrize("place", [40, 170])
def test_the_zoom_lies_about_the_signal(place):
    middle, width = locate((10 ** (8 * on_bin("QPSK", place))).mean(1))
    assert middle.item() == pytest.approx(place, abs=2)
    assert width.item() == pytest.approx(2 * 256 / 8, rel=0.2)


def test_only_a_real_baseband_is_its_own_mirror_image():
    real, quadrature = (image_statistics(on_bin(label, 170), 80).by_bin[0, MIRRORED] for label in ("BPSK", "QPSK"))
    assert real[170] > 0.9
    assert quadrature.max() < 0.3


@pytest.mark.parametrize("level", [0.0, 1.0])
def test_a_blank_image_gives_finite_statistics(level):
    assert all(each.isfinite().all() for each in image_statistics(torch.full((1, 128, 256), level), 80))


def test_training_mirrors_a_tone_about_dc():
    torch.manual_seed(0)
    varied = Vary()(image_of(tone(SPAN, 30 / 256) + noise(SPAN, level=0.1)).expand(20, -1, -1))
    assert set(varied.mean(1).argmax(1).tolist()) == {128 - 30, 128 + 30}


@pytest.mark.parametrize("label", [each for each in LABELS if each != "NOISE"])
def test_an_untuned_signal_lies_where_its_truth_says(label):
    conditions = Conditions(snr_db=(20, 20), bandwidth=(0.02, 0.2), impaired=0, bursts=1)
    made = untuned_capture(np.random.default_rng(LABELS.index(label)), label, SPAN, conditions)
    (truth,) = made.signals
    power = np.abs(np.fft.fft(made.iq[truth.start :][: truth.count])) ** 2
    distance = (np.fft.fftfreq(truth.count) - truth.offset + 0.5) % 1 - 0.5
    assert power[np.abs(distance) < truth.bandwidth].sum() > 0.85 * power.sum()
