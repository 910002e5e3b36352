"""Logs lose no record, and touch no file that is not a log."""

import csv
import json
import os
import shutil
import subprocess
import sys
from contextlib import closing
from dataclasses import dataclass, field, replace

import pytest
import sigmf
from gnuradio import modclass
from gnuradio.modclass import signals
from gnuradio.modclass.recordings import logs, sigmf_log, sigmf_metadata, sigmf_writer
from gnuradio.modclass.recordings.logs import log_kind
from harness import RELEASED, TIMEOUT, command, wait_until

SUFFIXES = [".jsonl", ".csv", ".sigmf-meta"]


def burst(number, **fields):
    return modclass.Signal("FM", "fm", 0.5, number, True, 100 * number, 50, sample_rate=1e6, **fields)


def log(path, *found):
    with closing(log_kind(path)(path)) as opened:
        for each in found:
            opened.write(each)


def rows(path, encoding="utf-8"):
    with path.open(encoding=encoding, newline="") as file:
        return list(csv.DictReader(file))


def ids(path):
    if path.suffix == ".sigmf-meta":
        return [each["modclass:id"] for each in json.loads(path.read_text())["annotations"]]
    records = rows(path) if path.suffix == ".csv" else map(json.loads, path.read_text().splitlines())
    return [int(each["id"]) for each in records]


@pytest.fixture
def later_signal(monkeypatch):
    """As a later release might report it."""

    @dataclass(frozen=True)
    class Later(modclass.Signal):
        owner: str = "=Tower"
        guesses: tuple = ("DMR", "P25")
        extras: dict = field(default_factory=lambda: {"tone_hz": 88.5, "code": 'a "b", c'})

    for module in signals, logs:
        monkeypatch.setattr(module, "RECORD_FIELDS", (*module.RECORD_FIELDS, "owner", "guesses", "extras"))
    return Later(**vars(burst(7)))


WRITER = """
import sys, time
from pathlib import Path
from gnuradio.modclass import Signal
from gnuradio.modclass.recordings.logs import log_kind

logs = [log_kind(path)(path) for path in map(Path, sys.argv[2:])]
print(flush=True)
input()
for number in range(int(sys.argv[1]), 400, 2):
    for log in logs:
        log.write(Signal("FM", "fm", 0.5, number, True, number, 50))
    time.sleep(0.001)
for log in logs:
    log.close()
"""


def test_two_processes_that_share_a_log_keep_every_record(tmp_path):
    paths = [tmp_path / f"a{suffix}" for suffix in SUFFIXES]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, first, *paths], **pipes) for first in "01"]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        os.write(writer.stdin.fileno(), b"\n")
    for writer in writers:
        writer.communicate(timeout=TIMEOUT)
    assert [sorted(ids(path)) for path in paths] == 3 * [list(range(400))]
    assert set(tmp_path.iterdir()) == set(paths)
    sigmf.validate.validate(json.loads(paths[-1].read_text()))


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_log_that_is_moved_away_begins_again(tmp_path, suffix):
    path = tmp_path / f"a{suffix}"
    log(path, burst(0))
    with closing(log_kind(path)(path)) as opened:
        moved = path.rename(tmp_path / f"b{suffix}")
        opened.write(burst(1))
    assert (ids(moved), ids(path)) == ([0], [1])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("settings.json", '{\n  "gain": 20\n}\n'),
        ("settings.json", '{"label": "mine", "id": 3}'),
        ("settings.json", '{"label": "mine",\n "id": 3}'),
        ("notes.jsonl", "[1, 2]\n"),
        ("index.csv", "file,label\na.wav,FM\n"),
        ("index.csv", "\nfile,label,sample_start,sample_count\n"),
        ("saved.csv", (RELEASED / "log.csv").read_text().replace(",", ";")),
        ("a.sigmf-meta", (RELEASED / "annotated.sigmf-meta").read_text()),
        ("a.sigmf-meta", json.dumps(sigmf_writer.new_metadata([]))),
        ("a.sigmf-meta", '{"global": {"core:datatype": "cu8", "core:metadata_only": true}}'),
    ],
    ids=range(10),
)
def test_a_file_that_is_not_a_log_is_refused_and_left_alone(tmp_path, name, text):
    (path := tmp_path / name).write_text(text)
    for attempt in log, modclass.log_sink:
        with pytest.raises(modclass.ModclassError, match=f"{name} .*choose another name"):
            attempt(path)
    assert (path.read_text(), list(tmp_path.iterdir())) == (text, [path])


def test_the_command_refuses_a_file_that_is_not_a_log_in_one_line(tmp_path):
    (path := tmp_path / "settings.json").write_text("{}")
    arguments = "--zmq", f"ipc://{tmp_path}/in", "--rate=1M", "--duration=0.1", "--log", path
    (line,) = command("monitor", *arguments, status=1)[1]
    assert "settings.json holds something other" in line


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_an_empty_file_is_a_new_log(tmp_path, suffix):
    (path := tmp_path / f"a{suffix}").touch()
    log(path, burst(3))
    assert ids(path) == [3]


def test_a_named_pipe_gets_one_header(tmp_path):
    os.mkfifo(path := tmp_path / "a.csv")
    with os.fdopen(os.open(path, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        log(path, burst(0), burst(1))
        assert [each["id"] for each in csv.DictReader(reader)] == ["0", "1"]


def test_a_released_csv_log_gains_the_columns_of_new_fields(tmp_path, later_signal):
    shutil.copyfile(RELEASED / "log.csv", path := tmp_path / "log.csv")
    log(path, later_signal)
    *old, new = rows(path)
    assert old == [dict.fromkeys(new, "") | each for each in rows(RELEASED / "log.csv")]
    assert new.keys() == later_signal.record().keys()
    assert (new["id"], new["owner"]) == ("7", "'=Tower")
    assert (json.loads(new["guesses"]), json.loads(new["extras"])) == (["DMR", "P25"], later_signal.extras)


def test_released_json_and_sigmf_logs_take_new_fields(tmp_path, later_signal):
    for name in "log.jsonl", "log.sigmf-meta":
        log(shutil.copyfile(RELEASED / name, tmp_path / name), later_signal)
        assert sorted(ids(tmp_path / name)) == [0, 1, 2, 7]
        assert "88.5" in (tmp_path / name).read_text()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252"])
def test_the_users_notes_link_and_mode_outlast_new_columns(tmp_path, later_signal, encoding):
    header, first, second, _ = (RELEASED / "log.csv").read_text().splitlines()
    text = f'{header},note\r\n{first},"Café,\nupstairs"\r\n{second},,no heading'
    (real := tmp_path / "real.csv").write_text(text, encoding)
    real.chmod(0o600)
    (link := tmp_path / "link.csv").symlink_to(real)
    log(link, later_signal)
    first, second, new = rows(real, encoding)
    assert (first["note"], second[""]) == ("Café,\nupstairs", "no heading")
    assert (second["owner"], new["owner"]) == ("", "'=Tower")
    assert real.read_bytes().startswith(header.encode(encoding))
    assert (link.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o600)


DYING = """
import os, sys
from pathlib import Path
from gnuradio.modclass.recordings import logs

logs.RECORD_FIELDS += ("owner",)
lines, csv_line = iter(range(2)), logs.csv_line
logs.csv_line = lambda cells: os._exit(9) if next(lines, None) is None else csv_line(cells)
logs.CsvLog(Path(sys.argv[1]))
"""


def test_a_death_while_columns_are_added_loses_nothing(tmp_path, later_signal):
    shutil.copyfile(RELEASED / "log.csv", path := tmp_path / "log.csv")
    assert subprocess.run([sys.executable, "-c", DYING, path], timeout=TIMEOUT).returncode == 9
    assert path.read_bytes() == (RELEASED / "log.csv").read_bytes()
    log(path, later_signal)
    assert ids(path) == [0, 1, 2, 7]


def test_a_writer_follows_the_columns_that_another_has_added(tmp_path, request):
    with closing(logs.CsvLog(path := tmp_path / "a.csv")) as earlier:
        log(path, request.getfixturevalue("later_signal"))
        earlier.write(replace(request.getfixturevalue("later_signal"), id=8))
    assert [(each["id"], each["owner"]) for each in rows(path)] == [("7", "'=Tower"), ("8", "'=Tower")]


def test_a_row_that_was_cut_within_quotes_spoils_no_other(tmp_path, later_signal):
    log(path := tmp_path / "a.csv", later_signal)
    path.write_bytes(path.read_bytes().partition(b"88.5")[0])
    log(path, replace(later_signal, id=8))
    assert ids(path) == [7, 8]


def test_a_sigmf_log_saves_its_last_records_though_no_more_come(tmp_path):
    with closing(log_kind(path := tmp_path / "a.sigmf-meta")(path)) as opened:
        for number in range(3):
            opened.write(burst(number))
        wait_until(lambda: ids(path) == [0, 1, 2])


KILLED = """
import os, signal, sys
from pathlib import Path
from gnuradio.modclass import Signal
from gnuradio.modclass.recordings import sigmf_log

sigmf_log.REST_PER_SAVE = 1e6
log = sigmf_log.SigmfLog(Path(sys.argv[1]))
for number in range(3):
    log.write(Signal("FM", "fm", 0.5, number, True, number, 50))
os.kill(os.getpid(), signal.SIGKILL)
"""


def test_the_records_of_a_sigmf_log_that_was_killed_go_in_when_it_is_next_opened(tmp_path):
    subprocess.run([sys.executable, "-c", KILLED, path := tmp_path / "a.sigmf-meta"], timeout=TIMEOUT)
    assert ids(path) == []
    (journal,) = set(tmp_path.iterdir()) - {path}
    journal.write_bytes(journal.read_bytes()[:-9])  # A power cut may take the end of the last.
    log(path, burst(7))
    assert (ids(path), list(tmp_path.iterdir())) == ([0, 1, 7], [path])


@pytest.mark.parametrize("name", ["log.csv", "log.jsonl", "log.sigmf-meta"])
def test_a_released_log_takes_the_emitter(tmp_path, name):
    log(path := shutil.copyfile(RELEASED / name, tmp_path / name), burst(7, emitter=4321))
    assert path.read_text().count("4321") == 1
    if path.suffix == ".sigmf-meta":
        assert json.loads(path.read_text())["global"]["core:extensions"] == [sigmf_writer.EXTENSION]


def test_a_sigmf_log_keeps_an_edit_made_while_it_is_open_and_a_second_rate(tmp_path):
    log(path := tmp_path / "a.sigmf-meta", burst(0))
    with closing(log_kind(path)(path)) as opened:
        path.write_text(path.read_text().replace('"FM"', '"AM"'))
        opened.write(replace(burst(1), sample_rate=2e6))
    found = [(each["core:label"], each.get("modclass:sample_rate")) for each in sigmf.fromfile(path).get_annotations()]
    assert found == [("AM", None), ("FM", 2e6)]


def test_a_full_sigmf_log_goes_on_in_files_that_can_be_read(tmp_path, monkeypatch):
    for module in sigmf_metadata, sigmf_writer:
        monkeypatch.setattr(module, "LARGEST_METADATA", 3000)
    monkeypatch.setattr(sigmf_log, "REST_PER_SAVE", 0)
    (tmp_path / "a.sigmf-data").write_bytes(bytes(8 * 3000))
    for first in 0, 15:
        log(tmp_path / "a.sigmf-meta", *map(burst, range(first, first + 15)))
    parts = list(tmp_path.glob("*.sigmf-meta"))
    assert tmp_path / "a-3.sigmf-meta" in parts
    assert sorted(number for part in parts for number in ids(part)) == list(range(30))
    assert {modclass.open_recording(part).sample_count for part in parts} == {3000}
