"""Listing, selecting and saving signals on the display, with real mouse and key events."""

from dataclasses import replace

import numpy as np
import pytest
import soundfile
from displaying import BITS, BPSK, CENTER, FM, OOK, band, played
from gnuradio import modclass
from reference import RATE, noise


def test_a_click_selects_a_signal_and_shows_its_evidence(live):
    inspector = live.panel.inspector
    live.click(live.point_at(BPSK.center_hz, -0.4))
    assert {"System: Ours, by sync", "Symbol rate: 10.00 kBd"} <= set(inspector.text.toPlainText().splitlines())
    assert [index.row() for index in live.panel.table.selectionModel().selectedRows()] == [0]
    assert [name for name, button in inspector.buttons.items() if button.isVisible()] == ["IQ", "bits"]
    middle, side = live.middle_of(inspector.picture), inspector.picture.height() // 2
    picture = live.pixels()[middle.y() - side : middle.y() + side, middle.x() - side : middle.x() + side].astype(int)
    rows, columns = np.nonzero(picture[..., 2] > picture[..., 0] + 60)
    assert np.ptp(columns) > 3 * np.ptp(rows) > 0 and np.diff(np.unique(columns)).max() > side / 2, "two points"

    assert not live.panel.feed.is_running
    live.press("Escape")
    assert live.panel.feed.is_running and not live.panel.table.selectionModel().hasSelection()
    live.click(live.point_at(OOK.center_hz, -0.75), times=2)
    assert live.ranges[0] == pytest.approx([OOK.center_hz - 9e3, OOK.center_hz + 9e3], abs=1)


def test_the_table_sorts_filters_and_selects(live):
    assert live.column("Label") == ["BPSK", "OOK", "FM"]
    live.click(live.heading("Airtime"))
    assert live.column("Airtime") == ["100 ms", "200 ms", "800 ms"]
    live.click(live.heading("Bandwidth"))
    assert live.column("Bandwidth") == ["6.00 kHz", "8.00 kHz", "13.0 kHz"]
    live.click(live.cell(0, "SNR"))
    live.press("Down")
    assert live.scope.selected == FM

    live.press("ctrl+f")
    live.type("100.05M:101M k")
    assert live.column("Label") == ["OOK", "FM"] and live.scope.selected == FM
    live.type(" fm")
    assert live.column("Label") == ["FM"] and live.panel.status.text() == "1 of 3 emitters"


def test_saved_bits_audio_and_pulses_are_what_was_sent(live, tmp_path):
    for signal, seconds, kind in (BPSK, -0.4, "bits"), (FM, -0.5, "audio"), (OOK, -0.75, "pulses"):
        live.click(live.point_at(signal.center_hz, seconds))
        played(live.display, noise(100_000))
        assert live.save(kind, tmp_path / kind) == []
    bits = (tmp_path / "bits.txt").read_text()
    assert any("".join(map(str, each[20:-20])) in bits for each in (BITS, 1 - BITS))
    audio, rate = soundfile.read(tmp_path / "audio.wav")
    assert len(audio) / rate == pytest.approx(0.8, abs=0.01)
    assert np.abs(np.fft.rfft(audio)).argmax() * rate / len(audio) == pytest.approx(1000, abs=2)
    pulses = np.loadtxt(tmp_path / "pulses.ook", comments=";")
    assert pulses[:, 0] == pytest.approx(np.full(25, 1000), abs=100)
    assert live.panel.inspector.message.text() == "Saved pulses.ook"


def test_saved_iq_is_a_recording_of_that_signal_and_replaces_nothing_unasked(live, tmp_path):
    (samples := tmp_path / "voice.sigmf-data").write_text("mine")
    live.click(live.point_at(FM.center_hz, -0.5))
    assert live.save("IQ", tmp_path / "voice") == ["Replace voice.sigmf-data?"]
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]

    live.save("IQ", tmp_path / "voice", answer="alt+y")
    recording = modclass.open_recording(samples)
    iq, tuning = recording.read(), recording.stretches[0].tuning
    assert tuning.center_hz == pytest.approx(FM.center_hz) and len(iq) / tuning.rate == pytest.approx(0.8, abs=0.001)
    assert np.abs(iq[20:-20]) == pytest.approx(0.05, abs=0.02)
    assert np.angle(iq[1:] * iq[:-1].conj()).std() * tuning.rate / (2 * np.pi) == pytest.approx(2500 / 2**0.5, rel=0.05)
    assert recording.metadata["annotations"][0]["core:label"] == "FM"

    (tmp_path / "taken.wav").mkdir()
    live.save("audio", tmp_path / "taken", answer="alt+y")
    assert live.panel.inspector.message.text() == f"Not saved: {tmp_path / 'taken.wav'}: Is a directory"


def test_an_emitter_outlasts_its_samples(watch):
    display = played(modclass.signal_display(RATE, CENTER, seconds=1, memory_mb=16), band(), [BPSK, FM])
    user = watch(display.qwidget())
    played(display, noise(1_700_000, 1, 0.02))
    user.settle()
    inspector = user.panel.inspector
    user.click(user.cell(1, "Label"))
    assert inspector.message.text() == "Only the last 25% of it is still held."
    user.click(user.cell(0, "Label"))
    assert "Label: BPSK" in inspector.text.toPlainText() and "not held" in inspector.message.text()
    assert not any(button.isVisible() for button in inspector.buttons.values())


def test_a_label_stays_text(watch):
    signal = replace(FM, label="<b>A\x1b[2J", system="<i>B", system_evidence="<img src=x>")
    user = watch(played(modclass.signal_display(RATE, CENTER, seconds=1), band(), [signal]).qwidget())
    user.click(user.cell(0, "Label"))
    assert (user.column("Label"), user.column("System")) == ([r"<b>A\x1b[2J"], ["<i>B"])
    assert user.panel.inspector.text.toPlainText().startswith("System: <i>B, by <img src=x>\n" r"Label: <b>A\x1b[2J")
