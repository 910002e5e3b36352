import csv
import json
from dataclasses import replace

import numpy as np
import pmt
import pytest
import sigmf
from gnuradio import blocks, gr, modclass
from gnuradio.modclass.recordings.logs import CsvLog
from harness import log_of, results, run, source, tag, wait_until
from reference import RATE, SCENE, on_air, scene, through

BURSTS = (
    ("2FSK", 100_000, 30_000, 0.1, 10),
    ("QPSK", 300_000, 50_000, 0.1, 10),
    ("2FSK", 520_000, 400_000, 0.1, 10),
    ("2FSK", 1_180_000, 20_000, 0.1, 10),
)
IQ = on_air(1_200_000, *BURSTS)
WANTED = np.zeros(len(IQ), bool)
for label, first, count, *_ in BURSTS:
    WANTED[first : first + count] = label == "2FSK"


@pytest.mark.parametrize("labels", ["2FSK", "AM, fsk"])
def test_the_gate_passes_each_wanted_burst_whole_and_in_place(labels):
    sink = blocks.vector_sink_c()
    out = through(source(IQ, [tag(777_777, "mark", 1)]), [modclass.label_gate(RATE, labels)], sink)
    assert len(out) == len(IQ)
    assert np.array_equal(out[WANTED], IQ[WANTED])
    assert np.count_nonzero(out[~WANTED]) < 5 * 400
    marks = {key: [each.offset for each in sink.tags() if str(each.key) == key] for key in ("mark", "modclass_label")}
    assert marks == {
        "mark": [777_777],
        "modclass_label": pytest.approx([100_000 - 256, 520_000 - 256, 1_180_000 - 256], abs=50),
    }


def test_the_gate_can_drop_the_rest():
    sink = blocks.vector_sink_c()
    out = through(source(IQ, [tag(310_000, "mark", 1)]), [modclass.label_gate(RATE, "QPSK", drop=True, margin=0)], sink)
    assert len(out) == pytest.approx(50_000, abs=100)
    assert out[next(each.offset for each in sink.tags() if str(each.key) == "mark")] == IQ[310_000]


def test_the_gate_refuses_a_label_that_cannot_come():
    with pytest.raises(ValueError, match="no label or family 'WFM'"):
        modclass.label_gate(RATE, "WFM")


@pytest.mark.parametrize("suffix", [".jsonl", ".csv", ".sigmf-meta"])
def test_a_log_gets_the_final_records_and_keeps_what_it_held(tmp_path, suffix):
    path = tmp_path / f"log{suffix}"
    for _ in range(2):
        log_of(source(scene()), modclass.monitor(RATE, 915e6), path)
    if suffix == ".sigmf-meta":
        sigmf.validate.validate(metadata := json.loads(path.read_text()))
        assert metadata["captures"] == [{"core:sample_start": 0, "core:frequency": 915e6}]
        labels = [each["core:label"] for each in metadata["annotations"]]
    else:
        lines = path.read_text().splitlines()
        labels = [each["label"] for each in (csv.DictReader(lines) if suffix == ".csv" else map(json.loads, lines))]
    assert sorted(labels) == sorted(2 * [label for label, *_ in SCENE])


def test_a_signal_that_is_on_at_the_stop_is_logged(tmp_path):
    flowgraph, monitor, log = (gr.top_block(), modclass.monitor(RATE), modclass.log_sink(tmp_path / "log.jsonl"))
    flowgraph.connect(source(on_air(160_000, ("QPSK", 0, 160_000, 0.25, 16)), repeat=True), monitor)
    flowgraph.msg_connect(monitor, "results", log, "results")
    flowgraph.start()
    wait_until(lambda: log.unlogged)
    flowgraph.stop()
    flowgraph.wait()
    assert json.loads((tmp_path / "log.jsonl").read_text())["label"] == "QPSK"


def test_a_label_stays_text_in_a_spreadsheet(tmp_path):
    log = CsvLog(tmp_path / "log.csv")
    log.write(replace(modclass.classify(scene(), RATE)[0], label="=1+1"))
    log.close()
    (row,) = csv.DictReader((tmp_path / "log.csv").read_text().splitlines())
    assert row["label"] == "'=1+1"
    assert float(row["offset_hz"]) < 0


def test_the_source_tags_what_it_plays():
    sink = blocks.vector_sink_c()
    iq = through(
        modclass.signal_source("BPSK,2FSK,OFDM,CHIRP", dwell=16384, snr_db=30),
        [blocks.head(gr.sizeof_gr_complex, 12 * 16384)],
        sink,
    )
    tags = [each for each in sink.tags() if str(each.key) == "modclass_label"]
    truths = [pmt.to_python(each.value) for each in sink.tags() if str(each.key) == "modclass_truth"]
    found = results(source(iq), modclass.classifier_sink(frame_size=16384))
    assert [each.offset for each in tags] == [each.sample_start for each in found]
    assert [str(each.value) for each in tags] == [each["label"] for each in truths] == [each.label for each in found]
    assert np.abs(iq).max() < 1


@pytest.mark.parametrize(("heard_seed", "low", "high"), [(0, 0.95, 1), (1, 0, 0.65)])
def test_accuracy_is_scored_across_an_unknown_delay(heard_seed, low, high):
    flowgraph, classifier, scorer = (gr.top_block(), modclass.classifier_sink(), modclass.accuracy_sink(100_000, 0))
    sent, heard = (
        modclass.signal_source("BPSK,FM,OOK,2FSK", dwell=32768, snr_db=30, seed=seed) for seed in (0, heard_seed)
    )
    flowgraph.connect(sent, blocks.head(gr.sizeof_gr_complex, 1 << 20), scorer)
    flowgraph.connect(
        heard, blocks.head(gr.sizeof_gr_complex, 1 << 20), blocks.delay(gr.sizeof_gr_complex, 50_000), classifier
    )
    classifier.set_callback(scorer.score.hear)
    run(flowgraph)
    assert low <= scorer.accuracy() <= high
