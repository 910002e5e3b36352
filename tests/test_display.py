"""The display's picture on an X server, zoomed, moved and paused with real mouse and key events."""

from itertools import combinations

import numpy as np
import pytest
from displaying import CENTER, FM, heard, played
from gnuradio import gr, modclass
from harness import run, source, tag
from PyQt5.QtCore import QPoint
from reference import RATE, SCENE, noise, on_air, scene, tone
from user import RIGHT, WHEEL_DOWN, WHEEL_UP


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
