"""The display on an X server, worked with real mouse and key events. Most signals are given, not found."""

import json
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
import soundfile
from gnuradio import gr, modclass
from gnuradio.modclass.labels import FAMILY_OF
from gnuradio.modclass.presentation.display.playback import Playback
from gnuradio.modclass.presentation.display.widgets.panel import Panel
from gnuradio.modclass.recordings import Overrides
from harness import run, source, tag
from PyQt5.QtCore import QPoint
from PyQt5.QtWidgets import QApplication
from reference import RATE, SCENE, noise, on_air, root_raised_cosine, scene, tone
from screen import x_server
from user import RIGHT, WHEEL_DOWN, WHEEL_UP, User

CENTER = 100e6
BITS = np.random.default_rng(1).integers(2, size=2000)


def heard(label, number, start, count, offset, width, rate=RATE, **fields):
    known = {"snr_db": 20.0 + number, "power_dbfs": -20.0, "emitter": number, "center_hz": CENTER + offset}
    place = {"offset_hz": offset, "bandwidth_hz": width, "sample_rate": rate}
    return replace(
        modclass.Signal(label, FAMILY_OF.get(label), 1, number, True, start, count, **known, **place), **fields
    )


BPSK = heard("BPSK", 0, 500_000, 200_000, -200e3, 13e3, symbol_rate_hz=10e3, system="Ours", system_evidence="sync")
FM = heard("FM", 1, 100_000, 800_000, 300e3, 8e3)
OOK = heard("OOK", 2, 200_000, 100_000, 100e3, 6e3, symbol_rate_hz=1e3)


def band():
    """One second with those three: known bits, a tone of 1 kHz, and 25 pulses of 1 ms."""
    iq = noise(1_000_000, level=0.02)
    symbols = root_raised_cosine(np.resize(2.0 * BITS - 1, len(BITS) + 11).tolist(), 100)
    voice = np.exp(2.5j * np.sin(2 * np.pi * 1e-3 * np.arange(FM.sample_count)))
    for signal, sent in (BPSK, symbols), (FM, voice), (OOK, np.arange(100_000) % 4000 >= 3000):
        iq[signal.sample_start : signal.sample_end] += 0.05 * sent * tone(signal.sample_count, signal.offset_hz / RATE)
    return iq


@pytest.fixture(scope="module")
def screen():
    """Qt cannot outlive its server, so that ends only when this process does."""
    with x_server("-terminate") as started:
        screen.application = QApplication(["tests", "-platform", "xcb", "-display", started.name])
        yield started


@pytest.fixture
def watch(screen):
    users = []
    yield lambda panel: users.append(User(screen, panel)) or users[-1].settle() or users[-1]
    for user in users:
        user.panel.timer.stop()
        user.panel.close()


def played(display, iq, signals=(), tags=()):
    """A block takes whole multiples of samples, and leaves the rest."""
    flowgraph = gr.top_block()
    flowgraph.connect(source(iq, tags), display)
    run(flowgraph)
    for signal in signals:
        display.history.add_signal(signal)
    return display


@pytest.fixture
def live(watch):
    """After that second, which now lies from -1 to 0 s."""
    display = played(modclass.signal_display(RATE, CENTER, seconds=1), band(), [BPSK, FM, OOK])
    user = watch(display.qwidget())
    user.display = display
    return user


def test_the_display_shows_what_a_monitor_finds_where_it_is(watch):
    flowgraph, samples = gr.top_block(), source(scene())
    monitor, display = modclass.monitor(RATE), modclass.signal_display(RATE, seconds=0.7)
    flowgraph.connect(samples, monitor)
    flowgraph.connect(samples, display)
    flowgraph.msg_connect(monitor, "results", display, "results")
    run(flowgraph)
    user = watch(display.qwidget())
    assert set(user.column("Label")) == {label for label, *_ in SCENE}
    rows, columns = np.nonzero((user.pixels()[: user.point_at(0, -0.7).y()] == (0x5E, 0xFF, 0x9C)).all(2))
    corner = user.point_at(0.1 * RATE - 40e3, -0.6)
    assert (rows.max(), columns.min()) == pytest.approx((corner.y(), corner.x()), abs=20), "the box of the 2FSK"
    signal, quiet = user.brightness((-0.3 * RATE, -0.35), (-0.2 * RATE, -0.35))
    assert signal > quiet + 80


def test_the_wheel_zooms_until_one_channel_of_20_megahertz_shows_its_two_tones(watch):
    rate, count, channel = 20e6, 1 << 22, 3.0125e6
    iq = noise(count, level=0.1) + sum(0.02 * tone(count, (channel + side * 2e3) / rate) for side in (-1, 1))
    user = watch(played(modclass.signal_display(rate, seconds=0.2), iq).qwidget())
    tones_and_middle = [(channel + offset, -0.1) for offset in (-2e3, 2e3, 0)]
    assert np.ptp(user.brightness(*tones_and_middle)) < 20

    for _ in range(6):
        user.click(user.point_at(channel, -0.1), WHEEL_UP, times=3)
    (low, high), times = user.ranges
    assert low < channel - 2e3 < channel + 2e3 < high < low + 15e3
    assert times == pytest.approx([-0.2, 0]) and user.panel.feed.is_running
    *tones, middle = user.brightness(*tones_and_middle)
    assert min(tones) > middle + 100

    user.click(user.point_at(channel, -0.1), WHEEL_DOWN, times=2)
    assert np.ptp(user.ranges[0]) == pytest.approx(2.25 * (high - low))
    user.press("Home")
    assert user.ranges[0] == [-10e6, 10e6]


def test_zooming_in_time_shows_pulses_that_a_row_had_blurred(live):
    live.drag(live.point_at(CENTER + 20e3, -0.76), live.point_at(CENTER + 180e3, -0.74), RIGHT)
    assert live.ranges[0] == pytest.approx([CENTER + 20e3, CENTER + 180e3], abs=2e3)
    assert live.ranges[1] == pytest.approx([-0.76, -0.74], abs=0.004)
    assert not live.panel.feed.is_running
    now = live.scope.shown.origin / RATE
    on, off = live.brightness((CENTER + 100e3, 0.2475 - now), (CENTER + 100e3, 0.2495 - now))
    assert on > off + 100

    span = np.ptp(live.ranges[1])
    live.click(live.point_at(CENTER + 50e3, -0.75), WHEEL_UP, holding="ctrl")
    assert np.ptp(live.ranges[1]) == pytest.approx(span / 1.5)


def test_keys_and_a_drag_move_in_frequency_without_a_pause(live):
    live.press("plus", "plus", "Right")
    width = RATE / 2.25
    assert live.ranges[0] == pytest.approx([CENTER - 0.3 * width, CENTER + 0.7 * width], abs=1)
    start = live.point_at(CENTER, -0.5)
    live.drag(start, start + QPoint(150, -10))
    assert live.point_at(CENTER, -0.5).x() == pytest.approx(start.x() + 150, abs=2)
    assert live.ranges[1] == pytest.approx([-1, 0]) and live.panel.feed.is_running


def test_a_pause_holds_the_picture_while_the_stream_and_the_table_go_on(live):
    live.press("space")
    before, corner = live.pixels(), live.point_at(CENTER + RATE / 2, -1)
    played(
        live.display, on_air(1_000_000, ("CW", 0, 1_000_000, 0.2, 8)), [heard("CW", 3, 1_000_000, 900_000, 200e3, 1e3)]
    )
    live.settle()
    assert np.array_equal(live.pixels()[60 : corner.y(), : corner.x()], before[60 : corner.y(), : corner.x()])
    assert "CW" in live.column("Label")

    live.press("space", "b")
    carrier, voice = (CENTER + 200e3, -0.5), (CENTER + 300e3, -0.5)
    assert np.subtract(*live.brightness(carrier, voice)) > 60
    live.press("Next")
    assert live.ranges[1] == pytest.approx([-1.9, -0.9]) and not live.panel.feed.is_running
    assert np.subtract(*live.brightness((voice[0], -1.5), (carrier[0], -1.5))) > 60
    live.click(live.middle_of(live.panel.controls.widgetForAction(live.panel.controls.pause)))
    assert live.ranges[1] == pytest.approx([-1, 0]) and live.panel.feed.is_running


def test_the_peak_is_held_after_its_signal_has_gone(live):
    def peak_over_mean():
        (_, peak), (_, mean) = live.scope.spectrum.traces.lines
        return max(low.y() - high.y() for low, high in zip(mean, peak, strict=True))

    played(live.display, noise(1_200_000, 1, 0.02))
    live.settle()
    assert peak_over_mean() > 60
    live.press("p")
    played(live.display, noise(200_000, 2, 0.02))
    live.settle()
    assert peak_over_mean() < 50


def test_levels_follow_samples_that_come_at_any_frame_until_the_user_sets_them(watch):
    user = watch((display := modclass.signal_display(RATE, seconds=1)).qwidget())
    for level, density in (0.01, -100), (1, -60):
        played(display, noise(1_000_000, level=level))
        user.settle()
        assert density - 15 < user.scope.spectrum.levels[0] < density
    axis = user.scope.spectrum.getAxis("left")
    user.click(user.scope.mapToGlobal(user.scope.mapFromScene(axis.sceneBoundingRect().center())), WHEEL_DOWN)
    chosen = user.scope.spectrum.levels
    played(display, noise(1_000_000, level=0.01))
    user.settle()
    assert user.scope.spectrum.levels == chosen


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


def test_a_retune_moves_the_axis_and_keeps_the_table(live):
    played(live.display, noise(500_000, 1, 0.02), tags=[tag(0, "rx_freq", 433e6)])
    live.settle()
    assert live.ranges[0] == [432.5e6, 433.5e6] and len(live.column("Label")) == 3
    assert not live.scope.overlay.captions and np.ptp(live.brightness((433.3e6, -0.8), (433.2e6, -0.8))) == 0
    live.click(live.cell(2, "Label"))
    assert live.ranges[0] == [99.5e6, 100.5e6] and live.scope.selected == FM


def test_captions_of_500_emitters_never_overlap_as_they_slide(watch):
    rng, display = np.random.default_rng(0), modclass.signal_display(RATE, CENTER, seconds=1)
    signals = [
        heard("16QAM", number, int(rng.integers(900_000)), 50_000, offset, 1e3, final=bool(number % 3))
        for number, offset in enumerate(np.linspace(-450e3, 450e3, 500))
    ]
    user = watch(played(display, noise(1_000_000), signals).qwidget())
    user.panel.timer.stop()
    assert len(user.column("Label")) == 500
    for _ in range(12):
        played(display, noise(20_000))
        user.panel.refresh()
        spots = list(user.scope.overlay.spots().values())
        assert len(spots) > 20 and not any(one.overlaps(other) for one, other in combinations(spots, 2))


@pytest.mark.parametrize(
    ("side", "low", "high", "wanted"),
    [
        ("bottom", 2.4e9 - 100, 2.4e9 + 1300, ["2400.0000 MHz", "2400.0005 MHz", "2400.0010 MHz"]),
        ("bottom", -31e3, 23e3, ["-20 kHz", "0 kHz", "20 kHz"]),
        (
            "left",
            -0.0133,
            -0.0119,
            ["-13.2 ms", "-13.0 ms", "-12.8 ms", "-12.6 ms", "-12.4 ms", "-12.2 ms", "-12.0 ms"],
        ),
    ],
)
def test_ticks_are_round_and_tell_their_values_apart(live, side, low, high, wanted):
    axis = live.scope.waterfall.getAxis(side)
    axis.setRange(low, high)
    step, values = axis.tickValues(low, high, 400)[0]
    assert axis.tickStrings(values, 1, step) == wanted


def test_a_label_stays_text(watch):
    signal = replace(FM, label="<b>A\x1b[2J", system="<i>B", system_evidence="<img src=x>")
    user = watch(played(modclass.signal_display(RATE, CENTER, seconds=1), band(), [signal]).qwidget())
    user.click(user.cell(0, "Label"))
    assert (user.column("Label"), user.column("System")) == ([r"<b>A\x1b[2J"], ["<i>B"])
    assert user.panel.inspector.text.toPlainText().startswith("System: <i>B, by <img src=x>\n" r"Label: <b>A\x1b[2J")


def viewed(watch, path, signals, overrides=None):
    playback = Playback(modclass.open_recording(path, overrides))
    playback.follow(signals)
    return watch(Panel(playback))


def test_a_recording_shows_each_of_its_tunings_and_is_never_saved_over(watch, tmp_path):
    np.concatenate([noise(500_000, 1, 0.02), band()]).tofile(tmp_path / "two.sigmf-data")
    captures = [
        {"core:sample_start": 0, "core:frequency": 50e6},
        {"core:sample_start": 500_000, "core:frequency": CENTER},
    ]
    metadata = {"global": {"core:datatype": "cf32_le", "core:sample_rate": RATE}, "captures": captures}
    (path := tmp_path / "two.sigmf-meta").write_text(json.dumps(metadata))
    user = viewed(watch, path, [replace(FM, sample_start=600_000)])
    assert user.ranges == [[49.5e6, 50.5e6], [0, 1.5]] and user.panel.controls.tunings.count() == 2
    user.click(user.cell(0, "Label"), times=2)
    signal, quiet = user.brightness((FM.center_hz + 1e3, 1), (FM.center_hz + 10e3, 1))
    assert signal > quiet + 80 and user.panel.controls.tunings.currentText().startswith("100.0000 MHz")

    assert user.save("IQ", path) == []
    assert "is the recording itself" in user.panel.inspector.message.text() and json.loads(path.read_text()) == metadata


def test_real_samples_of_unknown_rate_are_shown_in_cycles_and_samples(watch, tmp_path):
    band().real.tofile(path := tmp_path / "real.raw")
    signal = heard("FM", 1, 100_000, 800_000, 0.3, 0.008, None, center_hz=None)
    user = viewed(watch, path, [signal], Overrides(sample_type="rf32_le"))
    assert user.ranges == [[0, 0.5], [0, 1e6]]
    user.click(user.point_at(0.3, 500_000))
    inspector = user.panel.inspector
    assert user.scope.selected == signal and inspector.picture.pixmap() and not inspector.buttons["audio"].isVisible()
    assert "sample rate is unknown" in user.panel.status.text()
