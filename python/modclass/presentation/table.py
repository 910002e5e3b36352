"""Signals as rows for people to read."""

from collections.abc import Sequence

from ..common.units import pretty, printable
from ..labels import UNKNOWN
from ..signals import Signal

WIDTHS = {
    "Label": -13,
    "Confidence": 10,
    "Frequency": 14,
    "Bandwidth": 10,
    "SNR": 8,
    "Symbol rate": 11,
    "Start": 11,
    "Duration": 9,
}


def name_of(signal: Signal) -> str:
    return printable(f"{UNKNOWN} {signal.family}" if signal.label == UNKNOWN and signal.family else signal.label)


def cells(signal: Signal) -> list[str]:
    """Where the sample rate is unknown, frequencies are in cycles per sample and times in samples."""
    rate = signal.sample_rate
    hertz, baud = ("Hz", "Bd") if rate else ("", "")
    offset = ("+" if (signal.offset_hz or 0) > 0 else "") + pretty(signal.offset_hz, hertz)
    duration = pretty(signal.sample_count / rate, "s", 3) if rate else str(signal.sample_count)
    return [
        name_of(signal),
        f"{signal.confidence:.2f}",
        offset if signal.center_hz is None else pretty(signal.center_hz, "Hz", 8),
        pretty(signal.bandwidth_hz, hertz, 3),
        "-" if signal.snr_db is None else f"{signal.snr_db:.1f} dB",
        pretty(signal.symbol_rate_hz, baud),
        f"{signal.sample_start / rate:.4f} s" if rate else str(signal.sample_start),
        duration if signal.final else "still on",
    ]


def row(texts: Sequence[str]) -> str:
    """Columns have fixed widths, so that rows can be printed as they come."""
    return "  ".join(text.rjust(width).ljust(-width) for text, width in zip(texts, WIDTHS.values(), strict=True))


HEADING = row(list(WIDTHS))
