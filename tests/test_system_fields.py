"""A system's name in each interface, and a user's own entries."""

import csv
import json
from dataclasses import replace

import numpy as np
import pmt
import pytest
import transmitters
from click.testing import CliRunner
from gnuradio import blocks, modclass
from gnuradio.modclass.cli.systems import systems
from gnuradio.modclass.presentation.table import cells, name_of, notes_on
from gnuradio.modclass.recordings.logs import log_kind
from gnuradio.modclass.systems.loading import load_catalogue
from harness import command, finals, messages, records, source
from modulators import bits, bursts, c4fm, framed, received, two_tones
from reference import through

FIELDS = ("system", "system_evidence", "likely_systems", "details")
ENTRY = """
name: Doorbell
description: A test
modes:
  - modulation: 2FSK
    bandwidth_hz: [3000, 12000]
    symbol_rate_hz: [3000]
    sync: {words: {chime: "0x2DD4B1"}, every_symbols: [200]}
"""


@pytest.fixture(scope="module")
def band():
    """DMR, and later on another channel a signal that only has its parameters."""
    rng = np.random.default_rng(1)
    dmr, rate = transmitters.OWN["DMR", "base station"](rng)
    other = c4fm(rng.integers(4, size=2400), 4800, 648)[0]
    other = other * np.exp(-0.6j * np.pi * np.arange(len(other)))
    return received(bursts([(dmr, rate), (other, rate)], 60_000)[0]), rate


@pytest.fixture(scope="module")
def signals(band, model):
    confirmed, likely = modclass.classify(*band, model=model)
    assert confirmed.system == "DMR" and "DMR" in likely.likely_systems
    assert confirmed.details["tone_spacing_hz"] == pytest.approx(1296, rel=0.1)
    return confirmed, likely


def fields_of(signals):
    return [[getattr(signal, name) for name in FIELDS] for signal in signals]


def test_pdus_carry_the_fields(band, signals, model):
    pdus = messages(source(band[0]), modclass.monitor(band[1], model=model), port="results")
    assert fields_of(finals(map(modclass.read_result, pdus))) == fields_of(signals)
    plain = pmt.to_python(pmt.car(pdus[-1]))
    assert (plain["likely_systems"], plain["details"]) == (signals[1].likely_systems, signals[1].details)


def test_logs_keep_the_fields(signals, tmp_path):
    paths = [tmp_path / f"log.{suffix}" for suffix in ("jsonl", "csv", "sigmf-meta")]
    for path in paths:
        log = log_kind(path)(path)
        for signal in signals:
            log.write(signal)
        log.close()
    assert [[each[name] for name in FIELDS] for each in records(paths[0].read_text())] == fields_of(signals)
    rows = list(csv.DictReader(paths[1].open()))
    assert (rows[0]["system"], json.loads(rows[0]["details"])) == ("DMR", signals[0].details)
    assert json.loads(rows[1]["likely_systems"]) == signals[1].likely_systems
    first, second = json.loads(paths[2].read_text())["annotations"]
    assert [first.get(f"modclass:{name}", []) for name in FIELDS] == fields_of(signals)[0]
    assert second["modclass:likely_systems"] == signals[1].likely_systems


def test_the_table_tells_a_confirmed_system_from_a_likely_one(signals):
    confirmed, likely = signals
    assert "DMR" in cells(confirmed) and f"{likely.likely_systems[0]}?" in cells(likely)
    assert (name_of(confirmed), name_of(likely)) == ("DMR 4FSK", "4FSK")
    assert confirmed.system_evidence in notes_on(confirmed)


def test_the_gate_passes_only_a_confirmed_system(band, signals, model):
    passed = through(source(band[0]), [modclass.label_gate(band[1], "DMR, AIS", model=model)], blocks.vector_sink_c())
    confirmed, likely = signals
    assert np.array_equal(
        passed[confirmed.sample_start : confirmed.sample_end], band[0][confirmed.sample_start : confirmed.sample_end]
    )
    assert not passed[likely.sample_start : likely.sample_end].any()


def test_a_confirmed_system_corrects_a_label_that_it_cannot_have(band, model, monkeypatch):
    swapped = {"4FSK": "FM", "FM": "4FSK"}
    mistaken = modclass.load_model()
    mistaken.card = replace(model.card, labels=tuple(swapped.get(each, each) for each in model.labels))
    monkeypatch.setattr("gnuradio.modclass.analysis.identification.POSSIBLE", 0)
    confirmed = modclass.classify(*band, model=mistaken)[0]
    assert (confirmed.system, confirmed.family) == ("DMR", "fsk")


def test_a_user_adds_a_system_with_no_code(tmp_path, model):
    (tmp_path / "doorbell.yaml").write_text(ENTRY)
    iq, rate = two_tones(framed(np.random.default_rng(2), bits("0x2DD4B1"), 200, 8), 3000, 2000)
    received(iq).tofile(path := tmp_path / "bell.cf32")
    assert [signal.system for signal in modclass.classify(received(iq), rate, model=model)] == [None]
    (record,) = records(command("classify", path, "--rate", rate, "--json", "--systems", tmp_path)[0])
    assert record["system"] == "Doorbell"
    assert record["system_evidence"].startswith("chime") and "66.7 ms" in record["system_evidence"]
    listing = CliRunner().invoke(systems, ["--systems", tmp_path]).output
    assert "Doorbell: A test\n  2FSK at 3000 Bd, confirmed by sync" in listing and "POCSAG" in listing
    assert len(records(CliRunner().invoke(systems, ["--json"]).output)) == len(load_catalogue())


def test_a_users_entry_replaces_a_shipped_one_of_its_name(tmp_path):
    (tmp_path / "mine.yml").write_text(ENTRY.replace("Doorbell", "DMR"))
    assert [system.description for system in load_catalogue(tmp_path) if system.name == "DMR"] == ["A test"]


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("every_symbols", "every_symbol", "did you mean 'every_symbols'"),
        ("2FSK", "GFSK", "no modulation 'GFSK'"),
        ("2FSK", "QPSK", "needs steps_deg"),
        ('"0x2DD4B1"', "0x2DD4B1", "in quotes"),
        ("0x2DD4B1", "0120101010101", "the digit 2"),
        ("0x2DD4B1", "0x2D", "fewer than 12 bits"),
        ("0x2DD4B1", "2D-D4", "is not digits"),
        ("[3000]", "[-3000]", "symbol_rate_hz"),
        ("    symbol_rate_hz: [3000]\n", "", "symbol_rate_hz must be"),
        ("    sync", "    #", "give one of sync"),
        ("[3000, 12000]", "[12000, 3000]", "bandwidth_hz.*high to low"),
        ("modes:", "bands_mhz: [[435, 433]]\nmodes:", "bands_mhz.*high to low"),
        ("Doorbell", "FM", "a label or a family"),
    ],
)
def test_a_mistake_in_an_entry_is_named(right, wrong, cause, tmp_path):
    (tmp_path / "doorbell.yaml").write_text(ENTRY.replace(right, wrong))
    with pytest.raises(modclass.ModclassError, match=f"doorbell.yaml.*{cause}"):
        load_catalogue(tmp_path)


def test_a_missing_folder_is_named(tmp_path):
    assert "no such folder" in command("classify", "-", "--systems", tmp_path / "none", status=1)[1][0]
