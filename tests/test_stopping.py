"""Every signal reaches the log once, however the flowgraph stops."""

import time

import numpy as np
import pmt
import pytest
from gnuradio import blocks, gr, modclass, pdu
from gnuradio.modclass.blocks.results import result_pdu
from gnuradio.modclass.blocks.signal_detector import signal_detector
from harness import records, run, source, wait_until
from reference import RATE, on_air


class Tap(gr.sync_block):
    """A source that never ends, and gives only what is poured into it."""

    def __init__(self):
        super().__init__("tap", None, [np.complex64])
        self.left = np.zeros(0, np.complex64)

    def work(self, inputs, outputs):
        if not (count := min(len(self.left), len(outputs[0]))):
            time.sleep(0.002)
        else:
            outputs[0][:count], self.left = self.left[:count], self.left[count:]
        return count

    def pour(self, iq, detector):
        goal, self.left = detector.samples() + len(iq) - 1, iq
        wait_until(lambda: detector.samples() >= goal)


def steady(label, count=700_000):
    return on_air(count, (label, 0, count, 0.2, 16))


def logged(flowgraph, path, *senders):
    sink = modclass.log_sink(path)
    for sender in senders:
        flowgraph.msg_connect(sender, "results", sink, "results")
    return lambda: records(path.read_text())


def halt(flowgraph):
    flowgraph.stop()
    flowgraph.wait()


@pytest.mark.parametrize("wired_by_hand", [False, True])
@pytest.mark.parametrize("live", [False, True])
def test_bursts_that_the_detector_still_holds_reach_the_log_and_the_callback(tmp_path, model, live, wired_by_hand):
    flowgraph, tap, heard = gr.top_block(), Tap(), []
    if wired_by_hand:
        first = detector = signal_detector(250e3, live=live)
        last = modclass.classifier_sink(model, "pdu", live=live, callback=heard.append)
        flowgraph.msg_connect(detector, "pdus", last, "pdus")
    else:
        first = last = modclass.monitor(250e3, model=model, live=live, callback=heard.append)
        detector = first.detector
    flowgraph.connect(tap, first)
    log = logged(flowgraph, tmp_path / "a.jsonl", last)
    starts = range(20_000, 500_000, 60_000)
    flowgraph.start()
    tap.pour(on_air(500_000, *(("QPSK", start, 15_000, 0.2, 10) for start in starts)), detector)
    halt(flowgraph)
    assert sorted(each["sample_start"] for each in log()) == pytest.approx(starts, abs=1000)
    assert log() == [each.record() for each in heard if each.final]


@pytest.mark.parametrize("pause", ["stop", "lock"])
def test_a_signal_that_is_on_at_each_pause_is_logged_once_and_whole(tmp_path, model, pause):
    flowgraph, tap, monitor = gr.top_block(), Tap(), modclass.monitor(RATE, model=model)
    flowgraph.connect(tap, monitor)
    log = logged(flowgraph, tmp_path / "a.jsonl", monitor)
    flowgraph.start()
    for cycle in range(4):
        tap.pour(steady("QPSK"), monitor.detector)
        if pause == "stop":
            halt(flowgraph)
            assert len(log()) == cycle + 1
            flowgraph.start()
        else:
            flowgraph.lock()
            flowgraph.unlock()
    halt(flowgraph)
    assert [(each["label"], each["final"]) for each in log()] == 4 * [("QPSK", True)]
    assert [each["sample_count"] for each in log()] == pytest.approx(4 * [700_000], rel=0.02)


def test_two_monitors_share_a_log(tmp_path, model):
    flowgraph = gr.top_block()
    chains = {label: (Tap(), modclass.monitor(RATE, model=model)) for label in ("QPSK", "2FSK")}
    for chain in chains.values():
        flowgraph.connect(*chain)
    log = logged(flowgraph, tmp_path / "a.jsonl", *(monitor for _, monitor in chains.values()))
    flowgraph.start()
    for label, (tap, monitor) in chains.items():
        tap.pour(steady(label), monitor.detector)
    halt(flowgraph)
    assert sorted(each["label"] for each in log()) == ["2FSK", "QPSK"]


def test_a_shared_log_outlasts_the_input_that_ends_first(tmp_path, model):
    flowgraph, short, long = gr.top_block(), modclass.monitor(RATE, model=model), modclass.monitor(RATE, model=model)
    flowgraph.connect(source(steady("2FSK", 50_000)), short)
    flowgraph.connect(source(steady("QPSK")), blocks.throttle(gr.sizeof_gr_complex, RATE), long)
    log = logged(flowgraph, tmp_path / "a.jsonl", short, long)
    run(flowgraph)
    assert sorted((each["label"], each["final"]) for each in log()) == [("2FSK", True), ("QPSK", True)]


def test_final_records_that_another_block_holds_back_are_not_logged_twice(tmp_path):
    flowgraph = gr.top_block()
    sink, between = modclass.log_sink(path := tmp_path / "a.jsonl"), pdu.pdu_set(pmt.intern("site"), pmt.PMT_T)
    flowgraph.msg_connect(between, "pdus", sink, "results")
    for final in False, True:
        flowgraph.start()
        for sender, label in enumerate(["AM", "FM"]):
            sink._post(pmt.intern("results"), result_pdu(modclass.Signal(label, None, 1, 0, final, 0, 9), sender))
        halt(flowgraph)
        assert [each["label"] for each in records(path.read_text())] == ["AM", "FM"]
