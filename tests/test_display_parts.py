"""What the display computes and keeps, without a screen."""

import numpy as np
import pytest
from gnuradio import modclass
from gnuradio.modclass.presentation.display import boxes, grids, history
from gnuradio.modclass.presentation.display.grids import View, grid_for
from gnuradio.modclass.presentation.display.pace import LONGEST, SHORTEST, Clocks, Pace
from gnuradio.modclass.presentation.display.sources import Ring
from gnuradio.modclass.presentation.display.spectrogram import Spectrogram
from gnuradio.modclass.presentation.display.timeline import Timeline
from hypothesis import given
from hypothesis import strategies as st
from reference import noise, tone

TIMELINE = Timeline([(0, modclass.Tuning(1e6))])


def picture_of(source, view):
    layer = Spectrogram(grid_for(view, 1024), 2 * grids.ROWS)
    list(layer.fill(layer.missing(layer.grid.rows_in(view.begin, view.end), source.held), source, TIMELINE))
    return layer.picture(view, TIMELINE, TIMELINE.latest)


def holding(iq):
    (ring := Ring(len(iq))).write(0, iq)
    return ring


def burst(number, final=True):
    return modclass.Signal("OOK", "ask", 1, number, final, 100 * number, 50, None, 0.1, 0.01, emitter=0)


@given(st.lists(st.integers(0, 250), max_size=12))
def test_the_ring_holds_the_newest_samples_whatever_the_chunks(sizes):
    ring, sent, end = Ring(100), np.arange(7 + sum(sizes)).astype(np.complex64), 7
    for size in sizes:
        ring.write(end, sent[end : end + size])
        end += size
        assert ring.held == range(max(end - 100, 7), end)
        assert np.array_equal(ring.read(ring.held.start, len(ring.held)), sent[ring.held.start : end])


@pytest.mark.parametrize(("width", "span"), [(1, 1 << 21), (0.01, 1 << 21), (0.001, 1 << 21), (0.3, 1 << 17)])
def test_noise_reads_its_density_and_a_tone_its_frequency_at_any_zoom(width, span):
    low = max(0.123 - width / 2, -0.5)
    view = View(low, min(low + width, 0.5), 0, span)
    picture = picture_of(holding(noise(span, level=0.01) + 0.01 * tone(span, 0.123)), view)
    mean, column = picture.mean(), (picture.view.high - picture.view.low) / picture.codes.shape[1]
    assert np.median(mean) == pytest.approx(-40, abs=0.3)
    assert picture.view.low + (mean.argmax() + 0.5) * column == pytest.approx(0.123, abs=column / 2)


@given(st.floats(1e-4, 1), st.floats(2.5, 13))
def test_a_picture_takes_bounded_work_however_long_its_span(width, decades):
    view = View(0, width / 2, 0, 10**decades)
    grid = grid_for(view, 1024)
    rows = len(grid.rows_in(view.begin, view.end))
    assert rows < 2 * grids.ROWS and rows * grid.frames * grid.size <= 1.5 * grids.BUDGET


def test_samples_that_are_overwritten_while_they_are_read_are_not_shown():
    class Overtaken(Ring):
        def read(self, first, count):
            self.write(self.held.stop, 100 * noise(1 << 17))
            return super().read(first, count)

    (ring := Overtaken(1 << 18)).write(0, noise(1 << 18))
    picture = picture_of(ring, View(-0.5, 0.5, 0, 1 << 18))
    assert not picture.codes[: len(picture.codes) // 2].any() and not np.nanmax(picture.peak(), initial=0) > 20


@pytest.mark.parametrize("value", [0, np.nan, np.inf, 1e30])
def test_silence_and_nonsense_give_levels_within_the_scale(value):
    picture = picture_of(holding(np.full(1 << 20, value, np.complex64)), View(-0.5, 0.5, 0, 1 << 20))
    assert picture.codes.all() and np.isfinite(picture.mean()).all()


def test_boxes_are_bounded_and_a_signal_that_stays_on_comes_back():
    store = boxes.Boxes(10)
    for number in range(1, 100):
        store.add(burst(0, final=False) if number % 20 == 18 else burst(number))
    found = store.within(View(-0.5, 0.5, 0, 1e5), TIMELINE, TIMELINE.latest, 12_345)
    assert len(store.signals) == found.shape[1] == 10 and list(store.unfinished) == [0]
    assert found[boxes.END].max() == 12_345


def test_results_wait_in_bounded_memory_when_nothing_draws():
    display = modclass.signal_display(1e6)
    for _ in range(50_000):
        display.history.add_signal(burst(1))
    assert len(display.history.waiting) == 20_000


def test_a_pause_keeps_its_samples_and_takes_late_results():
    past = history.History(modclass.Tuning(), 1, 1024, 16)
    past.add_samples(iq := noise(1_000_000))
    past.set_paused(True)
    paused = past.scene()
    for signal in burst(5), burst(20_000):
        past.add_signal(signal)
    past.add_samples(noise(3_000_000, 1))
    assert list(past.scene().boxes.signals.values()) == [burst(5)]
    past.set_paused(False)
    past.add_samples(noise(3_000_000, 1))
    assert past.scene().span.stop > 6_900_000 and len(past.scene().boxes.signals) == 2
    assert np.array_equal(paused.source.read(0, len(iq)), iq)


@pytest.mark.parametrize(
    ("drawing", "others", "wanted"),
    [(0.01, 0.5, SHORTEST), (0.06, 0, 0.1), (0.02, 1.2, 0.1), (0.01, 1.9, 0.1), (0.2, 1.8, LONGEST)],
)
def test_frames_slow_down_where_they_are_dear_or_the_cores_are_busy(drawing, others, wanted):
    pace = Pace(cores=2)
    intervals = [pace.interval(Clocks(frame, drawing * frame, (drawing + others) * frame)) for frame in range(40)]
    assert intervals[-1] == pytest.approx(wanted)


@pytest.mark.parametrize("name", ["seconds", "fft_size", "memory_mb"])
def test_a_bad_argument_is_refused_by_name(name):
    with pytest.raises(ValueError, match=name):
        modclass.signal_display(1e6, **{name: 0})
