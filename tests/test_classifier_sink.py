import time

import numpy as np
import pmt
import pytest
from fake_usrp import BOOT_TIME, FakeUsrp
from gnuradio import blocks, gr, modclass
from harness import results, source, stored, tag, wait_until
from reference import RATE, modulated, noise, on_air


class Slow(modclass.Model):
    def logits(self, inputs):
        time.sleep(0.02 * len(inputs))
        return super().logits(inputs)


def test_every_frame_gets_the_models_own_answer(model):
    iq = on_air(150 * 4096 + 100, ("QPSK", 0, 50 * 4096, 0.1, 8), ("2FSK", 100 * 4096, 50 * 4096, -0.2, 8))
    heard = []
    found = results(source(iq), modclass.classifier_sink(sample_rate=RATE, callback=heard.append))
    assert found == heard
    assert [(each.sample_start, each.sample_count) for each in found] == [(4096 * index, 4096) for index in range(150)]
    np.testing.assert_allclose(
        [each.probabilities for each in found], model.predict(iq[:-100].reshape(150, -1)), atol=1e-4
    )
    assert [each.label for each in found[::50]] == ["QPSK", "NOISE", "2FSK"]
    assert (found[0].offset_hz, found[0].symbol_rate_hz) == pytest.approx((0.1 * RATE, RATE / 8), rel=0.05)
    assert found[0].power_dbfs == pytest.approx(10 * np.log10(1e-4 * 200 / 8), abs=0.5)


def test_no_frame_spans_a_gap_or_a_retune_and_tags_reach_the_results():
    radio = FakeUsrp(
        {915.1e6: modulated("QPSK", 50_000)},
        RATE,
        915e6,
        100_000,
        overflows={10_000: 500_000},
        retunes={50_000: 915.3e6},
        lateness=3000,
    )
    found = results(radio, modclass.classifier_sink(settling=0.005))
    assert [each.sample_start for each in found] == [
        *range(0, 10_000 - 4095, 4096),
        *range(10_000, 50_000 - 4095, 4096),
        *range(55_000, 100_000 - 4095, 4096),
    ]
    for each in found:
        assert each.center_hz == pytest.approx(915.1e6, abs=15e3)
        lost = 0.5 if each.sample_start >= 10_000 else 0
        assert each.time.timestamp() == pytest.approx(BOOT_TIME + each.sample_start / RATE + lost, abs=2e-6)


def test_a_clock_that_counts_from_power_up_is_not_given_as_utc():
    (found,) = results(source(noise(4096), [tag(0, "rx_time", (12, 0.5))]), modclass.classifier_sink(sample_rate=RATE))
    assert (found.time, found.radio_time) == (None, 12.5)


def test_pdus_of_other_detectors_are_judged_and_bad_ones_are_passed_over(caplog):
    iq = on_air(20_000, ("8PSK", 0, 20_000, 0.05, 4))
    good = pmt.cons(
        pmt.to_pmt({"sample_rate": 200e3, "center_frequency": 902.5e6}), pmt.init_c32vector(len(iq), iq.tolist())
    )
    sink, debug, flowgraph = modclass.classifier_sink(input="pdu"), blocks.message_debug(), gr.top_block()
    flowgraph.msg_connect(sink, "results", debug, "store")
    flowgraph.start()
    for message in pmt.intern("hello"), pmt.cons(pmt.make_dict(), pmt.init_c32vector(0, [])), good:
        sink.to_basic_block()._post(pmt.intern("pdus"), message)
    wait_until(debug.num_messages)
    flowgraph.stop()
    flowgraph.wait()
    (found,) = map(modclass.read_result, stored(debug))
    assert found.label == "8PSK"
    assert (found.center_hz, found.symbol_rate_hz) == pytest.approx((902.51e6, 50e3), abs=1e3)
    assert caplog.text.count("a PDU was refused") == 2


@pytest.mark.parametrize(
    ("name", "shapes"), [("spectrogram", "1x128x256.*1x64x64"), ("default", r"features of the shape \d+.*1x64x64")]
)
def test_a_model_that_does_not_fit_is_refused_with_both_shapes(name, shapes):
    with pytest.raises(ValueError, match=shapes):
        modclass.classifier_sink(name, "image", image_shape=(64, 64))


@pytest.mark.parametrize(
    "arguments",
    [{"model": "absent"}, {"input": "audio"}, {"frame_size": 8}, {"sample_rate": -1}, {"device": "cuda:99"}],
)
def test_a_bad_argument_is_refused_at_once(arguments):
    with pytest.raises(ValueError, match=next(iter(arguments))):
        modclass.classifier_sink(**arguments)


def test_live_never_holds_up_the_source_and_counts_what_it_sheds(model, caplog):
    sink = modclass.classifier_sink(Slow(model.card, model.network), live=True, frame_size=65536)
    head = blocks.head(gr.sizeof_gr_complex, 500 * 65536)
    found = results(source(noise(65536), repeat=True), head, sink)
    # A source that had been held up would have left the model time for every frame.
    assert sink.shed() > sink.classified() == len(found) > 0
    assert sink.classified() + sink.shed() == sink.offered() == 500
    assert "cannot keep up" in caplog.text


def test_by_default_a_slow_model_drops_nothing(model):
    sink = modclass.classifier_sink(Slow(model.card, model.network), frame_size=65536)
    assert len(results(source(noise(65536), repeat=True), blocks.head(gr.sizeof_gr_complex, 50 * 65536), sink)) == 50
    assert sink.shed() == 0


def test_the_model_and_the_frequency_change_while_running():
    heard = []
    sink, flowgraph = (
        modclass.classifier_sink(sample_rate=RATE, center_freq=1e9, callback=heard.append),
        gr.top_block(),
    )
    flowgraph.connect(source(on_air(4096, ("BPSK", 0, 4096, 0, 8)), repeat=True), sink)
    flowgraph.start()
    wait_until(lambda: heard)
    sink.set_center_freq(2e9)
    wait_until(lambda: heard[-1].center_hz > 1.5e9)
    sink.to_basic_block()._post(pmt.intern("command"), pmt.to_pmt({"freq": 3e9, "gain": 10}))
    wait_until(lambda: heard[-1].center_hz > 2.5e9)
    sink.set_model("spectrogram_five")
    wait_until(lambda: len(heard[-1].probabilities) == 6)
    flowgraph.stop()
    flowgraph.wait()
    assert heard[0].center_hz == pytest.approx(1e9, abs=1e4)
