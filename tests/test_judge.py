import numpy as np
import pytest
from gnuradio.modclass.synth.bands import Band, band, on_air
from gnuradio.modclass.synth.basics import white_noise
from gnuradio.modclass.synth.front_end import Floor
from gnuradio.modclass.synth.plans import Station
from gnuradio.modclass.training.judge.hearings import hear
from gnuradio.modclass.training.judge.rounds import JudgeRecipe, Round, train_judge
from gnuradio.modclass.training.judge.targets import Boxes, targets
from gnuradio.modclass.training.shards import Workshop

COUNT = 1 << 16


@pytest.fixture(scope="module")
def pair():
    rng, ones = np.random.default_rng(1), np.ones(COUNT, np.float32)
    stations = [Station("QPSK", offset, 0.04, 20, 0.05, is_steady=True) for offset in (0.1, 0.16)]
    air, sent = on_air(rng, stations, COUNT)
    return Band(air + white_noise(rng, COUNT), 1e6, sent, Floor(ones, ones, ones, (-0.5, 0.5)))


def test_a_station_reaches_the_receiver_at_its_snr(pair):
    density = np.abs(np.fft.fft(pair.iq, norm="ortho")) ** 2
    own = density[round(0.07 * COUNT) : round(0.13 * COUNT)]
    assert 10 * np.log10((own - 1).sum() / (0.04 * COUNT)) == pytest.approx(pair.transmissions[0].truth.snr_db, abs=1)


def test_only_a_box_around_one_whole_signal_is_taught_as_one(pair):
    places = {
        "one": (0, COUNT, 0.08, 0.12),
        "both": (0, COUNT, 0.08, 0.18),
        "half its band": (0, COUNT, 0.09, 0.105),
        "half its time": (0, COUNT // 2, 0.08, 0.12),
        "noise": (0, COUNT, -0.2, -0.16),
    }
    whole, part, _, _, noise = targets(
        Boxes(*np.array([(*each, 0, COUNT, 100, 0) for each in places.values()]).T), pair
    ).T
    assert (whole.tolist(), part.tolist()) == ([1, 0, 0, 0, 0], [1, 0, 1, 1, 0])
    assert noise[0] == pytest.approx(-2)


def losses(weights, seeds):
    """The cross-entropy of a judge on new bands, and that of one who knows only how common signals are."""
    heard = [
        (Boxes(*hear(made.iq, made.sample_rate, weights)[0].T), made)
        for made in map(band, map(np.random.default_rng, seeds))
    ]
    said = np.concatenate([boxes.score for boxes, _ in heard]).clip(1e-4, 1 - 1e-4)
    true = np.concatenate([targets(boxes, made)[:, 0] for boxes, made in heard])
    return [-np.mean(true * np.log(p) + (1 - true) * np.log(1 - p)) for p in (said, true.mean())], said, true


def test_a_judge_learns_from_its_recipe(tmp_path):
    weights = train_judge(JudgeRecipe(0, 5000, 0.004, (Round(shards=3, epochs=8, batch=512),)), Workshop(tmp_path))
    (learned, guessed), _, _ = losses(weights, range(20))
    assert learned < 0.9 * guessed


def test_the_shipped_judge_is_calibrated_on_todays_bands():
    (learned, guessed), said, true = losses(None, range(100, 180))
    assert learned < 0.4 * guessed
    assert np.abs(np.bincount((said * 10).astype(int), said - true)).sum() / len(said) < 0.02
