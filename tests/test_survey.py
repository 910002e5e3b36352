"""Adding records up into rows."""

import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from gnuradio.modclass import Signal, Tuning
from gnuradio.modclass.presentation.survey_table import lines, screenful
from gnuradio.modclass.survey import Survey, accumulator
from logged import MIDNIGHT, RATE, TUNED, burst, run_of, sent, surveyed
from pytest import approx

SSB = {"label": "SSB", "family": "am", "bandwidth_hz": 2700.0}


def counts(*runs):
    return [(row.label, row.transmissions) for row in surveyed(*runs).rows()]


def test_the_slots_of_a_call_are_one_row():
    slots = [burst(1 + 0.06 * n, 0.03, 12.5e3, emitter=4, origin=MIDNIGHT, recorded_s=10.0) for n in range(50)]
    (row,) = surveyed(slots).rows()
    assert (row.emitter, row.transmissions, row.channels_hz) == (4, 50, [])
    assert (row.center_hz, row.offset_hz, row.snr_db) == approx((TUNED + 12.5e3, 12.5e3, 20), abs=1e-3)
    assert (row.airtime_s, row.duty, row.period_s) == approx((1.5, 0.15, 0.06))
    assert (row.first_heard_s, row.last_heard_s) == approx((1, 3.97))
    assert row.record()["last_heard"] == "2027-01-16T00:00:03.970000Z"


@pytest.mark.parametrize(
    ("other", "rows"),
    [
        (burst(5, 1, 300), 1),
        (burst(5, 1, label="UNKNOWN", symbol_rate_hz=None), 1),
        (burst(5, 1, 12.5e3), 2),
        (burst(5, 1, symbol_rate_hz=2400.0), 2),
        (burst(5, 1, system="P25"), 2),
        (burst(5, 1, tuned=None, offset=TUNED), 2),
        (sent(5, 1), 2),
    ],
)
def test_only_like_emitters_on_one_channel_share_a_row(other, rows):
    assert len(counts([burst(0, 2, emitter=0, system="DMR"), other | {"emitter": 1}])) == rows


def test_a_confirmed_system_is_not_lost_among_busier_transmissions_with_none():
    rows = surveyed([burst(0, 9)], [burst(0, 1, system="DMR")], [burst(0, 2, system="P25")]).rows()
    assert {row.system for row in rows} == {"DMR", "P25"}
    assert sum(row.transmissions for row in rows) == 3


@pytest.mark.parametrize(("offset", "likely", "rows"), [(20, ["P25", "DMR"], 1), (2000, ["DMR"], 2), (20, ["P25"], 2)])
def test_a_narrow_burst_joins_the_system_that_it_resembles_only_in_its_middle(offset, likely, rows):
    narrow = burst(5, 1, offset, emitter=1, bandwidth_hz=4e3, likely_systems=likely)
    assert len(counts([burst(0, 2, emitter=0, system="DMR"), narrow])) == rows


def test_a_bare_carrier_joins_a_voice_channel_only_in_its_middle():
    carrier = {"label": "CW", "family": "carrier", "bandwidth_hz": 40.0}
    assert counts([sent(0, 1), sent(3, 4, 20, **carrier), sent(3, 4, 2000, **carrier)]) == [("FM", 2), ("CW", 1)]


@pytest.mark.parametrize("emitters", [(0, 0), (0, 1)])
@pytest.mark.parametrize(
    ("first", "second", "transmissions", "airtime"),
    [
        (sent(0, 0.3), sent(0.3, 0.3), 1, 0.6),
        (sent(0, 2), sent(1, 2), 1, 3),
        (sent(0, 2), sent(2.1, 1), 1, 3.1),
        (sent(0, 2), sent(2.5, 1), 2, 3),
        (sent(0, 2, **SSB), sent(2.5, 1, **SSB), 1, 3.5),
        (sent(0, 0.001, **SSB), sent(0.5, 0.001, **SSB), 2, 0.002),
        (burst(0, 0.1), burst(0.11, 0.1), 2, 0.2),
    ],
)
def test_a_fade_or_a_breath_does_not_end_a_transmission(first, second, transmissions, airtime, emitters):
    for order in (first, second), (second, first):
        (row,) = surveyed([each | {"emitter": number} for each, number in zip(order, emitters, strict=True)]).rows()
        assert (row.transmissions, row.airtime_s) == (transmissions, approx(airtime))


def test_a_signal_that_is_still_on_counts_once_and_silence_lowers_its_duty():
    survey, (signal,) = Survey(), run_of([sent(1, 3, emitter=0)])
    for seconds in 1, 2:
        survey.add(replace(signal, final=False, sample_count=round(seconds * RATE)))
        assert [(row.transmissions, row.airtime_s, row.is_on) for row in survey.rows()] == [(1, seconds, True)]
    survey.add(signal)
    survey.advance(30)
    assert [(row.transmissions, row.duty, row.is_on) for row in survey.rows()] == [(1, approx(0.1), False)]


@pytest.mark.parametrize("origins", [(None, None), (MIDNIGHT, MIDNIGHT + 3600)])
def test_runs_reuse_their_numbers_and_only_their_own_time_counts(origins):
    first = [sent(0, 1, emitter=0, origin=origins[0]), burst(9, 1, 50e3, emitter=1, origin=origins[0])]
    second = [burst(0, 4, emitter=0, origin=origins[1]), sent(8, 2, emitter=1, origin=origins[1])]
    rows = surveyed(first, second).rows()
    assert {(row.label, row.offset_hz, row.transmissions, round(row.duty, 6)) for row in rows} == {
        ("FM", 0, 2, 0.15),
        ("2FSK", 0, 1, 0.2),
        ("2FSK", 50e3, 1, 0.05),
    }
    assert len({row.emitter for row in rows}) == 3


def test_two_monitors_in_one_log_each_have_their_own_time():
    survey = Survey()
    runs = [run_of(sent(10 * n + 8, 2, tuned=hertz, origin=MIDNIGHT) for n in range(2000)) for hertz in (145e6, 446e6)]
    for pair in zip(*runs, strict=True):
        for signal in pair:
            survey.add(signal)
    assert [row.duty for row in survey.rows()] == approx([0.2, 0.2])


def test_a_log_that_was_begun_in_mid_run_covers_only_its_own_time():
    (row,) = surveyed([sent(86_400 + 10 * n, 5, id=50_000 + n) for n in range(100)]).rows()
    assert row.duty == approx(0.5, abs=0.005)


def test_a_run_that_follows_a_piece_of_another_has_its_own_time():
    (row,) = surveyed([sent(5000, 5, id=9000), sent(5005.5, 4.5, id=9001)], [sent(9.5, 0.5)]).rows()
    assert (row.transmissions, row.listened_s) == (3, approx(20))


def test_a_long_gap_in_the_samples_is_not_time_spent_listening():
    (row,) = surveyed([sent(10 * n + 5, 5, origin=MIDNIGHT + 600 * n) for n in range(3)]).rows()
    assert (row.duty, row.last_heard_s) == approx((0.5, 1230))


def test_two_channels_with_one_emitters_number_stay_apart():
    assert counts([sent(2 * n, 1, 50e3 * (n % 2), emitter=3) for n in range(6)]) == [("FM", 3), ("FM", 3)]


def test_without_a_rate_times_are_in_samples_and_never_dates():
    bursts = [burst(2000 * n, 500, 0.1, tuned=None, sample_rate=None, origin=MIDNIGHT) for n in range(1, 3)]
    (row,) = surveyed(bursts).rows()
    assert (row.transmissions, row.first_heard, row.first_heard_s, row.airtime_s) == (2, None, 2e9, 1e9)


def test_the_samples_of_an_input_with_no_rate_are_not_taken_for_seconds():
    timed, untimed = [sent(1, 1, tuned=None)], [burst(0.1, 0.1, 0.1, tuned=None, sample_rate=None)]
    in_seconds, in_samples = surveyed(timed, untimed, timed).rows()
    assert (in_seconds.listened_s, in_seconds.last_heard_s) == approx((4, 4))
    assert (in_samples.listened_s, in_samples.first_heard_s) == approx((200_000, 100_000))


def test_a_silent_recording_counts_only_where_it_listened():
    survey = surveyed([sent(0, 1, recorded_s=2.0)])
    survey.conclude("here", {Tuning(RATE, TUNED + 1e5): 8})
    survey.conclude("elsewhere", {Tuning(RATE, 2 * TUNED): 90})
    assert [row.duty for row in survey.rows()] == approx([0.1])


def scan(passes):
    """Four steps of half a second. The first has a steady carrier, and the third is busy for a fifth of the time."""
    for n in range(passes):
        yield sent(2.2 * n + 0.05, 0.5, emitter=0, scanned_s=0.5 * n)
        yield burst(2.2 * n + 1.3, 0.1, tuned=TUNED + 1.6e6, emitter=1, scanned_s=0.5 * n + 0.15)
        if n == 0:
            yield burst(1.8, 0.2, tuned=TUNED + 2.4e6, emitter=2, scanned_s=0.1)


def test_in_a_scan_duty_is_of_the_time_spent_listening_there():
    rows = surveyed(scan(100)).rows()
    assert [row.transmissions for row in rows] == [1, 100, 1]
    assert [row.duty for row in rows] == approx([1, 0.2, 0.004], rel=0.02)


def hops(channels, count=200, dwell=0.008, interval=0.01):
    picks = np.random.default_rng(0).integers(1, channels, size=count).cumsum() % channels
    return [burst(interval * n, dwell, 25e3 * each, emitter=each) for n, each in enumerate(picks.tolist())]


@pytest.mark.parametrize(("channels", "count", "dwell"), [(5, 2000, 0.008), (12, 200, 0.01), (20, 30, 0.002)])
def test_a_hopper_is_one_row_with_its_channels_and_dwell(channels, count, dwell):
    sent = hops(channels, count, dwell)
    (row,) = surveyed(sent).rows()
    assert row.channels_hz == approx(sorted({each["center_hz"] for each in sent}), abs=1e-3)
    assert (row.transmissions, row.dwell_s, row.period_s) == (count, approx(dwell), approx(0.01))
    assert row.airtime_s == approx(count * dwell)
    assert f"hops on {len(row.channels_hz)} channels" in list(lines([row]))[1]


def test_a_like_radio_that_stays_on_its_channel_is_no_part_of_a_hopper():
    sensor = [burst(0.0043 + 0.1373 * n, 0.008, -100e3, emitter=99) for n in range(14)]
    rows = surveyed(sorted(hops(12) + sensor, key=lambda each: each["sample_start"])).rows()
    assert [(len(row.channels_hz), row.transmissions) for row in rows] == [(0, 14), (12, 200)]


@pytest.mark.parametrize("is_periodic", [False, True])
def test_like_radios_that_keep_their_own_time_are_no_hopper(is_periodic):
    rng, mistakes = np.random.default_rng(1), 0
    for _ in range(100):
        channels = int(rng.integers(4, 12))
        starts = rng.random((channels, 1)) + np.arange(20) + (0 if is_periodic else rng.random((channels, 20)))
        sent = [burst(start, 0.01, 25e3 * n, emitter=n) for n in range(channels) for start in np.sort(starts[n])]
        mistakes += len(surveyed(sent).rows()) != channels
    assert mistakes <= 2


def week(count):
    """Fifty channels, to which the classifier keeps giving new emitters."""
    for n in range(count):
        yield Signal(id=n, **burst(n * 0.37, 0.05 + n % 7 / 100, 12.5e3 * (n * n % 97), emitter=n, origin=MIDNIGHT))


def test_memory_is_flat_and_no_transmission_is_lost():
    def peak(count):
        survey = Survey(occupancy=True)
        tracemalloc.start()
        for signal in week(count):
            survey.add(signal)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert sum(row.transmissions for row in survey.rows()) == count
        return most

    assert peak(12_000) < 1.25 * peak(3000)


def test_past_the_limit_the_least_heard_are_dropped_and_counted(monkeypatch):
    monkeypatch.setattr(accumulator, "MOST_ROWS", 10)
    monkeypatch.setattr(accumulator, "LEAST_ROOM", 20)
    survey = surveyed([sent(0, 500, -20e3), *(sent(3 * n, 2, 4e3 * n, bandwidth_hz=1e3) for n in range(100))])
    rows = survey.rows()
    assert len(rows) <= 20
    assert (rows[0].airtime_s, len(rows) + survey.forgotten) == (500, 101)


def test_occupancy_keeps_its_shape_when_it_is_coarsened():
    survey = surveyed([burst(n, 0.1 if n < 5000 else 0.6) for n in range(10_000)], occupancy=True)
    ((_, occupancy),) = survey.rows()[0].occupancy
    assert len(occupancy.spans) <= 1024
    assert occupancy.shares(np.linspace(0, 10_000, 11)) == approx([0.1] * 5 + [0.6] * 5, abs=0.015)


def test_a_screen_shows_those_heard_last():
    rows = surveyed([sent(20 - 2 * n, 1.5, 25e3 * n, emitter=n) for n in range(10)]).rows()
    assert [line.split()[0] for line in screenful(rows, 5)] == ["Emitter", "0", "1", "2", "and"]
    assert len(screenful(rows, 11)) == 11
