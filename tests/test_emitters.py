"""The transmissions of one emitter are known as such, and gain from each other."""

from types import SimpleNamespace

import numpy as np
import pytest
from gnuradio import modclass
from gnuradio.modclass import modclass_python as native
from gnuradio.modclass.analysis import classifier, emitters
from gnuradio.modclass.analysis.classifier import Classifier
from gnuradio.modclass.analysis.pipeline import in_order
from harness import results, source
from reference import RATE, modulated, noise, on_air, tone

TUNING = modclass.Tuning(RATE)


def taking_turns(*kinds, turns=8):
    bursts = [
        (label, 50_000 + 150_000 * turn, 16_000, offset, sps)
        for turn in range(turns)
        for label, offset, sps in [kinds[turn % len(kinds)]]
    ]
    return on_air(150_000 * turns + 50_000, *bursts)


def detection(number, label, samples=1024, sps=4, snr_db=20, start=0, center=0.1, final=True, seed=0):
    """What the detector would send of a signal, after a decimation by 16."""
    sent = modulated(label, 60_000, sps)[37 * seed * sps % 50_000 :][:samples]
    snr, width, end = 10 ** (snr_db / 10), 1.3 / sps, 16 * samples * (seed + 1)
    return SimpleNamespace(
        id=number,
        final=final,
        backdrop=False,
        score=1.0,
        sample_start=start,
        sample_count=end - start,
        occupied=native.Band(center, width / 16, snr),
        power=1.0,
        iq=(sent + noise(samples, seed, (snr * width) ** -0.5)).astype(np.complex64),
        iq_start=end - 16 * samples,
        decimation=16,
        shift=center,
        iq_band=native.Band(0, width, snr),
        carries_on_from=lambda earlier: earlier.iq_start + 16 * len(earlier.iq) == end - 16 * samples,
    )


def burst(number, label, samples=1024, **how):
    return detection(number, label, samples, start=16 * samples * number, seed=number, **how)


def judged(detections, batch=1000, judge=None):
    judge = judge or Classifier(modclass.load_model())
    batches = (detections[first : first + batch] for first in range(0, len(detections), batch))
    return [signal for each in batches for signal, _ in judge.judge([(seen, TUNING) for seen in each])]


@pytest.mark.parametrize(
    "kinds",
    [
        [("QPSK", 0.2, 16), ("QPSK", -0.1, 16)],
        [("QPSK", 0.2, 16), ("8PSK", 0.2, 16)],
        [("2FSK", 0.2, 16), ("2FSK", 0.2, 18)],
    ],
    ids=["channels", "modulations", "rates"],
)
def test_two_that_take_turns_stay_apart(kinds):
    found = modclass.classify(taking_turns(*kinds), RATE)
    assert [signal.emitter for signal in found] == [0, 1] * 4
    assert [signal.label for signal in found] == [label for label, *_ in kinds] * 4
    assert [signal.symbol_rate_hz for signal in found] == pytest.approx([RATE / sps for *_, sps in kinds] * 4, 0.002)


def test_a_flowgraph_gives_the_emitter_too():
    heard = results(source(taking_turns(("BPSK", 0.2, 16), ("MSK", -0.2, 16), turns=4)), modclass.monitor(RATE))
    assert [signal.emitter for signal in in_order(heard)] == [0, 1, 0, 1]


def test_short_weak_bursts_get_the_label_and_the_rate_that_they_show_together():
    bursts = [burst(number, "QPSK", 280, snr_db=8) for number in range(40)]

    def share_right(signals):
        return np.mean([s.label == "QPSK" and s.symbol_rate_hz == pytest.approx(RATE / 64, 0.005) for s in signals])

    model = modclass.load_model()
    alone = [signal for seen in bursts for signal in judged([seen], judge=Classifier(model))]
    assert share_right(in_order(judged(bursts))) > share_right(alone) + 0.15


def test_early_bursts_gain_from_later_ones_once_all_is_known():
    heard = judged([burst(0, "BPSK", 200, snr_db=5), *(burst(number, "BPSK", 4096) for number in range(1, 4))])
    exact = pytest.approx(RATE / 64, 1e-4)
    assert heard[0].symbol_rate_hz != exact
    assert in_order(heard)[0].symbol_rate_hz == exact


def test_an_snr_that_no_receiver_could_give_is_not_given():
    assert [signal.snr_db for signal in judged([burst(0, "BPSK", snr_db=99.8)])] == [None]


def test_batches_change_nothing():
    bursts = [burst(number, ("QPSK", "2FSK", "MSK")[number % 3], snr_db=10) for number in range(15)]
    steady = [detection(99, "BPSK", 4096, center=-0.2, final=False, seed=turn) for turn in range(15)]
    mixed = [seen for pair in zip(bursts, steady, strict=True) for seen in pair]
    one, many = ([(s.id, s.emitter, s.label, s.symbol_rate_hz) for s in judged(mixed, size)] for size in (1, 30))
    assert one == many


def test_an_emitter_outlasts_a_retune():
    judge = Classifier(modclass.load_model())
    visits = (0.1, 100e6), (0.1, 101e6), (-0.2, 100.3e6)
    heard = [(burst(k, "QPSK", center=at), modclass.Tuning(RATE, tuned)) for k, (at, tuned) in enumerate(visits)]
    assert [signal.emitter for signal, _ in judge.judge(heard)] == [0, 1, 0]


def test_the_longest_silent_emitters_are_forgotten_and_a_regular_one_is_not(monkeypatch):
    monkeypatch.setattr(emitters, "MOST_EMITTERS", 10)
    judge = Classifier(modclass.load_model())
    heard = judged([burst(k, "BPSK", center=0.01 * k - 0.4 if k % 2 else 0.45) for k in range(60)], judge=judge)
    assert {signal.emitter for signal in heard[::2]} == {0}
    assert len({signal.emitter for signal in heard}) == 31
    assert len(judge.emitters.in_band) == len(judge.emitters.by_id) == 10


def test_a_steady_signal_is_examined_ever_more_rarely_and_its_change_is_still_placed(monkeypatch):
    examined, examine = [], classifier.examine
    monkeypatch.setattr(classifier, "examine", lambda model, some: examined.extend(some) or examine(model, some))
    turns = [detection(0, "BPSK" if k < 110 else "QPSK", 4096, final=k == 149, seed=k) for k in range(150)]
    judge = Classifier(modclass.load_model())
    judged(turns[:100], judge=judge)
    assert len(examined) < 25
    first, second = in_order(judged(turns[100:], judge=judge))
    assert (first.label, second.label) == ("BPSK", "QPSK")
    assert first.sample_end == second.sample_start == turns[110].iq_start
    assert first.emitter != second.emitter


def test_the_repeats_of_a_remote_have_one_width_whatever_their_strength():
    bits = np.random.default_rng(0).integers(2, size=25)
    keying = np.concatenate([np.repeat([1, 0], [300, 100] if bit else [100, 300]) for bit in bits])
    iq = noise(2_000_000, level=0.05)
    for repeat, gain in enumerate((0.05, 1, 0.2, 0.5)):
        iq[100_000 + 480_000 * repeat :][: len(keying)] += gain * keying * tone(len(keying), 0.13)
    found = modclass.classify(iq, RATE)
    assert len(found) == 4
    assert {(s.label, s.emitter, s.bandwidth_hz) for s in found} == {("OOK", 0, found[0].bandwidth_hz)}
    assert found[0].symbol_rate_hz == pytest.approx(10e3, 0.01)
