"""`modclass survey` on recordings and logs, and the same table from `monitor`."""

import csv
import fcntl
import json
import os
import pty
import re
import shutil
import signal
import struct
import subprocess
import termios
from contextlib import closing, suppress

import numpy as np
import pytest
import zmq
from fake_usrp import FakeUsrp
from gnuradio import modclass
from gnuradio.modclass.live.radios import Radio, Tuner
from gnuradio.modclass.live.station import Station
from gnuradio.modclass.live.sweep import Sweep
from gnuradio.modclass.recordings.logs import log_kind
from gnuradio.modclass.survey import ROW_FIELDS, Survey
from gnuradio.modclass.synth.land_mobile import CENTER_HZ, SECONDS, STATIONS
from harness import COMMAND, RELEASED, TIMEOUT, command, log_of, records
from logged import MIDNIGHT, burst, run_of, sent, surveyed
from matplotlib.image import imread
from pytest import approx
from reference import RATE, modulated, on_air

SUFFIXES = [".jsonl", ".csv", ".sigmf-meta"]


def survey_of(*inputs, **settings):
    return records(command("survey", "--json", *inputs, **settings)[0])


def nearly(rows, *ignored):
    return [
        {key: approx(value, rel=1e-6) if isinstance(value, float) else value for key, value in row.items()}
        for row in without(rows, *ignored)
    ]


def without(rows, *ignored):
    return [{key: value for key, value in row.items() if key not in ignored} for row in rows]


def write_log(path, *runs):
    for each in runs:
        with closing(log_kind(path)(path)) as log:
            for found in run_of(each):
                log.write(found)
    return path


@pytest.fixture(scope="module")
def band(tmp_path_factory):
    path = tmp_path_factory.mktemp("band") / "band.sigmf-meta"
    command("synth", "band", path)
    return path


@pytest.fixture(scope="module")
def rows(band):
    return survey_of(band)


def test_each_station_of_a_band_gets_one_row_that_tells_what_it_sent(rows):
    assert [row["center_hz"] - CENTER_HZ for row in rows] == approx([each.offset_hz for each in STATIONS], abs=300)
    assert [row["label"] for row in rows] == [each.label for each in STATIONS]
    assert {row["system"] for row in rows} >= {"DMR", "P25", "NXDN", "TETRA", "POCSAG"}
    for row, station in zip(rows, STATIONS, strict=True):
        airtime = sum(end - start for start, end in station.times)
        assert row["transmissions"] == approx(len(station.times), rel=0.1)
        assert (row["airtime_s"], row["duty"]) == approx((airtime, airtime / SECONDS), rel=0.1)
    assert rows[3]["period_s"] == approx(0.06, rel=0.01)


def test_the_survey_of_what_classify_wrote_is_that_of_the_recording(band, rows, tmp_path):
    output, _ = command("classify", band, "--json", "--annotate", tmp_path / "notes")
    assert survey_of("-", stdin=output.encode()) == nearly(rows)
    (tmp_path / "notes.sigmf-data").unlink()
    assert survey_of(tmp_path / "notes.sigmf-meta") == nearly(rows)


def test_the_survey_of_a_flowgraphs_log_is_that_of_the_recording(band, rows, tmp_path):
    """But for the silence after the last signal, of which a log cannot tell."""
    log_of(modclass.recording_source(band), modclass.monitor(1), tmp_path / "log.csv")
    for logged, row in zip(survey_of(tmp_path / "log.csv"), rows, strict=True):
        assert [logged[key] for key in ("label", "system", "transmissions")] == [
            row[key] for key in ("label", "system", "transmissions")
        ]
        assert (logged["airtime_s"], logged["duty"]) == approx((row["airtime_s"], row["duty"]), rel=0.01)
        assert logged["center_hz"] == approx(row["center_hz"], abs=10)


def test_a_hopper_on_the_air_is_one_row():
    offsets = np.random.default_rng(2).permutation(np.linspace(-0.35, 0.35, 8)).tolist() * 6
    iq = on_air(1_000_000, *(("2FSK", 20_000 * (n + 1), 16_000, at, 30) for n, at in enumerate(offsets)))
    survey = Survey()
    for found in modclass.classify(iq, RATE):
        survey.add(found)
    (row,) = survey.rows()
    assert row.channels_hz == approx(np.linspace(-350e3, 350e3, 8), abs=3e3)
    assert (row.transmissions, row.dwell_s, row.period_s) == approx((48, 0.016, 0.02), rel=0.1)


NIGHTS = (
    [burst(n, 0.25, 50e3, emitter=0, origin=MIDNIGHT, system="=DMR", details={"roll_off": 0.2}) for n in range(8)],
    [sent(2 * n, 1, tuned=145e6, emitter=0, origin=MIDNIGHT + 86_400, likely_systems=["A, B"]) for n in range(5)],
)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_every_kind_of_log_gives_back_what_went_in(tmp_path, suffix):
    expected = [row.record() for row in surveyed(*NIGHTS).rows()]
    assert [each["transmissions"] for each in expected] == [5, 8]
    assert survey_of(write_log(tmp_path / f"log{suffix}", *NIGHTS)) == nearly(expected)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_released_log_opens(suffix):
    rows = survey_of(RELEASED / f"log{suffix}")
    assert [(row["emitter"], row["label"], row["transmissions"]) for row in rows] == [
        (0, "2FSK", 1),
        (1, "OOK", 1),
        (2, "QPSK", 1),
    ]
    assert [rows[0][key] for key in ("offset_hz", "duty")] == approx([-248046.875, 0.5], rel=1e-3)
    assert rows[0]["first_heard"] == "2026-05-06T07:08:09.520000Z"


def test_records_that_a_kill_left_unsaved_are_counted(tmp_path):
    log = log_kind(path := tmp_path / "log.sigmf-meta")(path)
    log.next_save += 1000
    for found in run_of(NIGHTS[0]):
        log.write(found)
    log.timer.cancel()
    assert [row["transmissions"] for row in survey_of(path)] == [8]


def test_names_stay_text_in_the_table_the_csv_and_the_plot(tmp_path):
    name = "=\x1b[2J$\\bad$"
    path = write_log(tmp_path / "$\\log$.jsonl", [burst(0, 1, system=name, details={"ctcss_hz": "low"})])
    table, _ = command("survey", path, "--plot", tmp_path / "a.png")
    assert "=\\x1b[2J$\\bad$" in table
    pixels = (imread(tmp_path / "a.png")[..., :3] * 255).round().reshape(-1, 3)
    assert (pixels == [0x5E, 0xFF, 0x9C]).all(1).sum() > 1000, "no lane in the colour of FSK"
    (row,) = csv.DictReader(command("survey", path, "--csv")[0].splitlines())
    assert (tuple(row), row["system"], row["airtime_s"]) == (ROW_FIELDS, f"'{name}", "1.0")


@pytest.mark.parametrize("suffix", SUFFIXES[:2])
def test_a_damaged_record_is_left_out_and_told(tmp_path, suffix):
    path = write_log(tmp_path / f"log{suffix}", NIGHTS[0])
    path.write_bytes(path.read_bytes().replace(b"8000.0", b"-1.0", 1)[:-100])
    output, (line,) = command("survey", path, "--json")
    assert records(output)[0]["transmissions"] == 6
    assert "left out 2 " in line
    assert "record 1: " in line
    assert "bandwidth_hz" in line


def test_each_bad_input_gets_one_line_and_the_rest_are_surveyed(tmp_path):
    files = {"notes.jsonl": '{"a": 1}\n', "cells.csv": "a,b\n1,2\n", "cut.sigmf-meta": "{", "empty.jsonl": ""}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    shutil.copy(RELEASED / "log.csv", tmp_path)
    output, complaints = command("survey", *files, "gone.csv", "log.csv", "gone.cf32", status=1, cwd=tmp_path)
    assert len(output.splitlines()) == 4
    causes = ["notes.jsonl: it is not a log", "cells.csv: .* lacks", "cut.sigmf-meta: .*JSON", "gone.csv: No such"]
    for cause, line in zip([*causes, "gone.cf32: No such"], complaints, strict=True):
        assert re.match(f"modclass: {cause}", line)


def test_inputs_on_different_clocks_get_a_table_and_no_plot(tmp_path):
    path = write_log(tmp_path / "log.jsonl", NIGHTS[0], [sent(0, 1)])
    table, (line,) = command("survey", path, "--plot", tmp_path / "a.png", status=1)
    assert len(table.splitlines()) == 3
    assert "only some inputs have a date" in line
    assert not (tmp_path / "a.png").exists()


def test_an_empty_survey_and_options_that_change_nothing_are_told():
    table, (ignored, empty) = command("survey", "-", "--freq", "100M", stdin=b"")
    assert not table
    assert "changed nothing" in ignored
    assert "no signals" in empty


def test_a_mistake_in_the_systems_is_told_once(band, tmp_path):
    _, (line,) = command("survey", band, RELEASED / "log.csv", "--systems", tmp_path / "gone", status=1)
    assert line == f"modclass: {tmp_path / 'gone'}: no such folder"


@pytest.mark.parametrize("presses", [1, 2])
def test_ctrl_c_on_a_pipeline_keeps_the_survey_unless_it_is_pressed_again(presses):
    found = run_of(sent(2 * n, 1, emitter=0) for n in range(4000))
    *early, last = (json.dumps(each.record()).encode() + b"\n" for each in found)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([COMMAND, "survey", "-", "--json"], **pipes) as process:
        process.stdin.write(b"".join(early))  # More than a pipe holds, so it is being read when this returns.
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        assert b"waiting for the pipe" in process.stderr.readline()
        if presses == 2:
            process.send_signal(signal.SIGINT)
            assert process.wait(TIMEOUT) == -signal.SIGINT
        else:
            output, _ = process.communicate(last, TIMEOUT)
            assert (process.returncode, records(output)[0]["transmissions"]) == (0, 4000)


def test_a_scan_gives_a_steady_station_its_whole_duty(model):
    stations = {hertz: modulated("QPSK", 100_000, 20) for hertz in (100.3e6, 101.1e6, 102.2e6)}
    usrp, survey, steps = FakeUsrp(stations, RATE / 4, 100.4e6, paced=True), Survey(), []

    def tune(hertz):
        steps.append(hertz)
        if len(steps) > 9:
            station.ending.set()
        return usrp.tune(hertz)

    sweep = Sweep(tuple(hertz - 50e3 for hertz in stations), dwell=0.6)
    station = Station(Radio("USRP", usrp, RATE / 4, Tuner(tune, RATE / 5)), model, sweep, [survey.add], print, 0.2)
    status = station.run(TIMEOUT, lambda status: None)
    survey.advance(status.listened)
    assert [row.center_hz for row in survey.rows()] == approx(list(stations), abs=2e3)
    assert [row.duty for row in survey.rows()] == approx([1] * 3, abs=0.15)
    assert sum(row.listened_s for row in survey.rows()) < 0.9 * usrp.sent / usrp.rate


@pytest.mark.parametrize("on_terminal", [True, False])
def test_monitor_shows_the_table_live_on_a_terminal_and_prints_it_at_the_end(tmp_path, on_terminal):
    iq = on_air(800_000, *(("QPSK", first, 20_000, 0.25, 16) for first in range(30_000, 780_000, 80_000)))
    ours, theirs = pty.openpty() if on_terminal else os.pipe()
    if on_terminal:
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 160, 0, 0))
    options = f"--zmq ipc://{tmp_path}/in --zmq-pull --rate 1M --freq 100M --log log.jsonl --duration {TIMEOUT}"
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "160"}
    row, shown = re.compile(rb"100\.2\d+ MHz .* QPSK .* dB +10 "), b""
    with (
        zmq.Context() as context,
        closing(context.socket(zmq.PUSH)) as sender,
        subprocess.Popen(
            [COMMAND, "monitor", *options.split()], stdout=theirs, stderr=theirs, cwd=tmp_path, env=environment
        ) as process,
    ):
        os.close(theirs)
        sender.linger, sender.sndtimeo = 0, TIMEOUT * 1000
        sender.bind(f"ipc://{tmp_path}/in")
        try:
            sender.send(iq.tobytes())
            while not (row.search(shown) if on_terminal else shown.count(b"QPSK") >= 10):
                more = os.read(ours, 4096)
                assert more
                shown += more
        finally:
            process.send_signal(signal.SIGINT)
        last = b""
        with suppress(OSError):  # A terminal ends with an error.
            while more := os.read(ours, 4096):
                last += more
    os.close(ours)
    assert process.returncode == 0
    assert (b"Confidence" in shown) != on_terminal
    *_, heading, printed, summary = last.splitlines()
    assert b"Airtime" in heading
    assert row.search(printed)
    assert b"10 signals" in summary
    assert [each["transmissions"] for each in survey_of(tmp_path / "log.jsonl")] == [10]
