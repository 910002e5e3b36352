"""All that is known of one transmission, in words."""

from datetime import datetime

from ...common.units import pretty
from ...signals import Signal
from ..table import WIDTHS, cells, notes_on


def utc_text(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M:%S}.{time.microsecond // 1000:03} UTC"


def report_on(signal: Signal) -> str:
    hertz, second = ("Hz", "s") if signal.sample_rate else ("", "")
    facts = dict(zip(WIDTHS, cells(signal), strict=True)) | {
        "Detail": "-",  # The notes give them all.
        "Time": utc_text(signal.time) if signal.time else "-",
        "Power": "-" if signal.power_dbfs is None else f"{signal.power_dbfs:.1f} dBFS",
        "Carrier offset": pretty(signal.carrier_offset_hz, hertz, 7),
        "Deviation": pretty(signal.deviation_hz, hertz, 3),
        "Pulse": pretty(signal.pulse_width_s, second, 3),
        "Gap": pretty(signal.gap_width_s, second, 3),
        "Id": str(signal.id),
    }
    system = facts.pop("System") if signal.system else None
    lines = [f"{name}: {text}" for name, text in facts.items() if text != "-" and name != "System"]
    notes = notes_on(signal)
    if system and signal.system_evidence:
        system += f", by {notes.pop(0)}"
    return "\n".join([*([f"System: {system}"] if system else []), *lines, *notes])
