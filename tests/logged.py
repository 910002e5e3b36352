"""Records as a monitor would report them, with no samples behind them."""

from gnuradio.modclass import Signal
from gnuradio.modclass.signals import utc
from gnuradio.modclass.survey import Survey

RATE, TUNED, MIDNIGHT = 1e6, 446e6, 1_800_057_600


def sent(start, seconds, offset=0.0, tuned=TUNED, origin=None, **fields):
    """FM in a 12.5 kHz channel, unless the fields say otherwise."""
    return {
        "label": "FM",
        "family": "fm",
        "confidence": 0.99,
        "final": True,
        "sample_start": round(start * RATE),
        "sample_count": round(seconds * RATE),
        "time": origin and utc(origin + start),
        "offset_hz": offset,
        "center_hz": tuned and tuned + offset,
        "bandwidth_hz": 8e3,
        "power_dbfs": -30.0,
        "snr_db": 20.0,
        "sample_rate": RATE,
    } | fields


def burst(start, seconds, offset=0.0, **fields):
    return sent(start, seconds, offset, **{"label": "2FSK", "family": "fsk", "symbol_rate_hz": 4800.0} | fields)


def run_of(records):
    return [Signal(**{"id": number} | each) for number, each in enumerate(records)]


def surveyed(*runs, occupancy=False):
    survey = Survey(occupancy)
    for records in runs:
        for signal in run_of(records):
            survey.add(signal)
    return survey
