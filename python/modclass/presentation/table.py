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
    "Id": 4,
    "System": -15,
    "Detail": -1,
}
HEADLINES = {
    "ctcss_hz": "CTCSS {:.1f} Hz",
    "subcarrier_label": "{} inside",
    "rds_subcarrier_hz": "RDS",
    "stereo_pilot_hz": "stereo",
    "spreading_factor": "SF {}",
    "subcarrier_spacing_hz": "{:.0f} Hz apart",
    "line_code": "{}",
    "roll_off": "roll-off {:.2f}",
    "modulation_index": "index {:.2f}",
}
"""A row has room for one detail: the first of these that is known."""


def label_of(signal: Signal) -> str:
    return printable(f"{UNKNOWN} {signal.family}" if signal.label == UNKNOWN and signal.family else signal.label)


def name_of(signal: Signal) -> str:
    """For a caption."""
    return f"{printable(signal.system)} {label_of(signal)}" if signal.system else label_of(signal)


def system_of(signal: Signal) -> str:
    """One that is only likely has a question mark."""
    return printable(signal.system or (f"{signal.likely_systems[0]}?" if signal.likely_systems else "-"))


def headline_of(signal: Signal) -> str:
    known = [name for name in HEADLINES if name in signal.details and (signal.sample_rate or not name.endswith("_hz"))]
    if not known:
        return "-"
    wording, value = HEADLINES[known[0]], signal.details[known[0]]
    is_garbled = isinstance(value, str) and "{:" in wording  # A log may have been edited.
    return printable(str(value) if is_garbled else wording.format(value))


def notes_on(signal: Signal) -> list[str]:
    """What a row has no room for."""
    likely = [f"Likely: {', '.join(signal.likely_systems)}"] if signal.likely_systems else []
    details = [
        f"{name}: {value:.6g}" if isinstance(value, float) else f"{name}: {value}"
        for name, value in signal.details.items()
    ]
    return [printable(line) for line in (*filter(None, [signal.system_evidence]), *likely, *details)]


def frequency_text(center_hz: float | None, offset_hz: float | None, has_rate: bool) -> str:
    """On the air where that is known."""
    if center_hz is not None:
        return pretty(center_hz, "Hz", 8)
    return ("+" if (offset_hz or 0) > 0 else "") + pretty(offset_hz, "Hz" if has_rate else "")


def snr_text(snr_db: float | None) -> str:
    return "-" if snr_db is None else f"{snr_db:.1f} dB"


def cells(signal: Signal) -> list[str]:
    """Where the sample rate is unknown, frequencies are in cycles per sample and times in samples."""
    rate = signal.sample_rate
    hertz, baud = ("Hz", "Bd") if rate else ("", "")
    duration = pretty(signal.sample_count / rate, "s", 3) if rate else str(signal.sample_count)
    return [
        label_of(signal),
        f"{signal.confidence:.2f}",
        frequency_text(signal.center_hz, signal.offset_hz, rate is not None),
        pretty(signal.bandwidth_hz, hertz, 3),
        snr_text(signal.snr_db),
        pretty(signal.symbol_rate_hz, baud),
        f"{signal.sample_start / rate:.4f} s" if rate else str(signal.sample_start),
        duration if signal.final else "still on",
        str(signal.id),
        system_of(signal),
        headline_of(signal),
    ]


def row(texts: Sequence[str]) -> str:
    """Columns have fixed widths, so that rows can be printed as they come."""
    return "  ".join(text.rjust(width).ljust(-width) for text, width in zip(texts, WIDTHS.values(), strict=True))


HEADING = row(list(WIDTHS))
