import subprocess
import sys
import time

import numpy as np
import pmt
import pytest
from fake_usrp import BOOT_TIME, FakeUsrp
from gnuradio import blocks, gr, modclass
from gnuradio.modclass.analysis.pipeline import in_order
from harness import TIMEOUT, boxes, finals, messages, results, source, tag, wait_until
from reference import RATE, SCENE, modulated, noise, on_air, scene

STATION = {915.2e6: modulated("QPSK", 100_000, 16)}


@pytest.mark.parametrize("live", [False, True])
def test_the_final_records_are_those_of_classify(live):
    assert boxes(results(source(scene()), modclass.monitor(RATE, live=live))) == boxes(modclass.classify(scene(), RATE))


def test_real_recordings_give_the_same_in_a_flowgraph(real_recordings):
    for path in sorted(real_recordings.glob("*.sigmf-meta")):
        recording = modclass.open_recording(path)
        tuning = recording.stretches[0].tuning
        expected = modclass.classify(recording.read(), tuning.sample_rate, tuning.center_hz)
        heard = in_order(results(modclass.recording_source(path), modclass.monitor(1)))
        assert boxes(heard) == boxes(expected), path.name


def test_a_continuous_signal_is_reported_while_it_lasts():
    found = results(FakeUsrp(STATION, RATE, 915e6, 2_000_000), modclass.monitor(RATE))
    assert {(each.id, each.label, each.sample_start) for each in found} == {(0, "QPSK", 0)}
    assert [each.final for each in found] == [False] * (len(found) - 1) + [True]
    assert np.diff([each.sample_count for each in found]).max() <= 0.15 * RATE
    assert found[-1].sample_count == 2_000_000


def test_the_detector_sends_one_tuned_and_decimated_pdu_for_each_burst():
    pdus = messages(
        source(on_air(200_000, *SCENE[1:2], ("BPSK", 20_000, 30_000, -0.3, 24))),
        modclass.signal_detector(RATE, 1e9),
        port="pdus",
    )
    bursts = sorted(
        ((pmt.to_python(pmt.car(pdu)), np.array(pmt.c32vector_elements(pmt.cdr(pdu)))) for pdu in pdus),
        key=lambda pair: pair[0]["offset_hz"],
    )
    for (fields, iq), (offset, count, sps) in zip(bursts, [(-0.3, 30_000, 24), (0.1, 40_000, 20)], strict=True):
        assert fields["center_frequency"] == pytest.approx(1e9 + offset * RATE, abs=3e3)
        assert 2 <= fields["sample_rate"] / fields["bandwidth_hz"] < 3
        assert len(iq) / fields["sample_rate"] == pytest.approx(count / RATE, rel=0.02)
        assert np.mean(np.abs(iq) ** 2) == pytest.approx(1e-4 * 200 / sps, rel=0.1)
        assert abs(np.angle(np.vdot(iq[:-1], iq[1:]))) < 0.2


def test_the_detector_sends_nothing_for_noise():
    assert messages(source(noise(1_000_000)), modclass.signal_detector(RATE), port="pdus") == []


def test_an_overflow_ends_a_signal_and_moves_the_clock():
    monitor = modclass.monitor(1)
    before, after = finals(results(FakeUsrp(STATION, RATE, 915e6, 200_000, overflows={80_000: 3_000_000}), monitor))
    assert (before.sample_start, before.sample_end, after.sample_start) == (0, 80_000, 80_000)
    assert after.time.timestamp() == pytest.approx(BOOT_TIME + 3.08, abs=2e-6)
    assert (after.center_hz, after.symbol_rate_hz) == pytest.approx((915.2e6, RATE / 16), abs=2e3)
    assert monitor.detector.gaps() == 1


def test_tags_that_repeat_what_is_known_break_nothing():
    monitor = modclass.monitor(RATE)
    (only,) = finals(results(FakeUsrp(STATION, RATE, 915e6, 200_000, retunes={70_001: 915e6}), monitor))
    assert (only.sample_count, monitor.detector.gaps()) == (200_000, 0)


def test_a_radio_with_no_clock_marks_an_overflow_by_repeating_its_tags():
    monitor = modclass.monitor(1)
    tags = [tag(at, key, value) for at in (0, 80_000) for key, value in (("rx_rate", RATE), ("rx_freq", 915e6))]
    found = finals(results(source(on_air(200_000, ("QPSK", 0, 200_000, 0.2, 16)), tags), monitor))
    assert [each.sample_start for each in found] == [0, 80_000]
    assert monitor.detector.gaps() == 1


def test_a_retune_is_no_gap_whatever_the_clock_says():
    monitor = modclass.monitor(RATE)
    tags = [
        tag(at, key, value)
        for at, freq in ((0, 915e6), (50_000, 916e6))
        for key, value in (("rx_time", (0, 2 * at / RATE)), ("rx_rate", RATE), ("rx_freq", freq))
    ]
    results(source(noise(100_000), tags), monitor)
    assert monitor.detector.gaps() == 0


@pytest.mark.parametrize("block", [modclass.monitor, modclass.classifier_sink])
@pytest.mark.parametrize(
    ("live", "radio_time", "clock"),
    [(True, None, "computer"), (True, 12, "computer"), (True, BOOT_TIME, "radio"), (False, 12, None)],
)
def test_the_computer_dates_a_live_stream_whose_radio_cannot(model, block, live, radio_time, clock):
    tags = [] if radio_time is None else [tag(0, "rx_time", (radio_time, 0))]
    iq, began = on_air(50_000, ("QPSK", 0, 50_000, 0.2, 10)), time.time()
    found = results(source(iq, tags), block(sample_rate=RATE, model=model, live=live))[0]
    assert (found.clock, found.radio_time) == (clock, radio_time)
    if clock == "computer":
        assert began - 0.05 < found.time.timestamp() < time.time()
    else:
        assert (found.time and found.time.timestamp()) == (clock and BOOT_TIME)


def test_a_late_retune_puts_no_signal_at_a_wrong_frequency():
    found = finals(
        results(
            FakeUsrp(STATION, RATE, 915e6, 300_000, retunes={100_000: 915.5e6}, lateness=9000), modclass.monitor(RATE)
        )
    )
    assert [each.center_hz for each in found] == pytest.approx([915.2e6] * 2, abs=2e3)
    assert [each.sample_start for each in found] == [0, 110_000]


def test_a_retune_that_is_not_tagged_can_be_sent_as_a_command():
    heard = []
    radio, monitor = (
        FakeUsrp(STATION, RATE, 915e6, untagged=True, paced=True),
        modclass.monitor(RATE, callback=heard.append, settling=0.2),
    )
    flowgraph = gr.top_block()
    flowgraph.connect(radio, monitor)
    flowgraph.start()
    wait_until(lambda: heard)
    monitor.suspend()
    monitor.detector._post(pmt.intern("command"), pmt.cons(pmt.intern("freq"), pmt.from_double(radio.tune(915.5e6))))
    wait_until(lambda: heard[-1].offset_hz < 0)
    flowgraph.stop()
    flowgraph.wait()
    monitor.flush()
    assert [each.center_hz for each in heard] == pytest.approx([915.2e6] * len(heard), abs=2e3)
    assert len(finals(heard)) == 2


def test_ppm_corrects_the_frequency_on_the_air():
    monitor = modclass.monitor(RATE, 1e9)
    monitor.set_ppm(50)
    (found,) = results(source(on_air(50_000, ("QPSK", 0, 50_000, 0.2, 10))), monitor)
    assert found.center_hz - found.offset_hz == pytest.approx(1e9 + 50e3)


def test_a_live_detector_that_is_outrun_skips_and_says_how_much():
    monitor = modclass.monitor(RATE, live=True)
    found = results(source(scene(), repeat=True), blocks.head(gr.sizeof_gr_complex, 30_000_000), monitor)
    assert 0 < monitor.detector.shed_samples() < monitor.detector.samples() == 30_000_000
    assert {each.id for each in found} == {each.id for each in finals(found)} != set()


def test_a_live_detector_that_sheds_logs_a_warning():
    program = """
import time
from gnuradio import analog, blocks, gr, modclass
flowgraph, source = gr.top_block(), analog.fastnoise_source_c(analog.GR_GAUSSIAN, 1)
detector = modclass.signal_detector(1e6, live=True)
flowgraph.connect(blocks.vector_source_c(source.samples(), True), detector)
flowgraph.start()
while not detector.shed_samples():
    time.sleep(0.01)
flowgraph.stop()
flowgraph.wait()
"""
    said = subprocess.check_output([sys.executable, "-c", program], stderr=subprocess.STDOUT, timeout=TIMEOUT)
    assert said.count(b"the detector cannot keep up: it has shed") == 1
