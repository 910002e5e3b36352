"""What programs put in the names of their recordings."""

import re
from datetime import datetime, timezone
from pathlib import Path

from ..common.units import parse_hertz
from ..signals import Tuning

TYPE_BY_SUFFIX = {
    f".{suffix}": name
    for name, suffixes in {
        "cf32": "cf32 fc32 cfile complex",
        "cf64": "cf64 fc64",
        "cs32": "cs32 sc32 ci32",
        "cs16": "cs16 sc16 ci16 complex32s",  # URH counts the bits of both rails.
        "cu16": "cu16 complex32u",
        "cs8": "cs8 sc8 ci8 complex16s",
        "cu8": "cu8 complex16u",
    }.items()
    for suffix in suffixes.split()
}
NUMBER = r"\d{1,11}(?:\.\d{1,9})?"
TIME = r"(?P<time>\d{8}[_T]\d{6})"
GQRX = rf"^gqrx_{TIME}_(?P<center>{NUMBER})_(?P<rate>{NUMBER})_fc$"
# A number alone may be anything, so only what a known program writes is trusted. Each has the unit that it leaves out.
PATTERNS = {
    GQRX: "",
    rf"^(?:SDRSharp|SDRuno|HDSDR)_{TIME}Z?_(?P<center>{NUMBER}k?Hz)": "",
    rf"^(?:baseband|SDRconnect_IQ_\d{{8}}_\d{{6}}|\d\d-\d\d-\d\d)_(?P<center>{NUMBER}Hz)": "",  # SDR++, newer SDR#.
    rf"{TIME}Z_(?P<center>{NUMBER})_.*iq$": "",  # KiwiSDR's recorder.
    rf"_cf(?P<center>{NUMBER})(?:_|$)": "k",  # KiwiSDR's test files.
    r"-(?P<center>\d+(?:[_.,]\d+)?[kMG]?Hz)-(?P<rate>\d+(?:[_.,]\d+)?[kMG]?Sps)": "",  # URH.
    rf"(?:^|_)(?P<center>{NUMBER}(?:M|[kMG]?Hz))_(?P<rate>{NUMBER}(?:k|[kM]?sps)|\d+M\d+)(?:_|$)": "",  # rtl_433.
    rf"^f(?P<center>{NUMBER})_s(?P<rate>{NUMBER})_": "M",  # LTE-Cell-Scanner.
}


def type_in_name(path: Path) -> str | None:
    return TYPE_BY_SUFFIX.get(path.suffix.lower()) or ("cf32" if re.search(GQRX, path.stem, re.IGNORECASE) else None)


def hertz(text: str | None, unit: str) -> float | None:
    """Names avoid the point: 2M4 is 2.4M, and so is 2_4M."""
    if text is None:
        return None
    return parse_hertz(re.sub("[_,]", ".", re.sub(r"([mM])(\d+)$", r".\2\1", text)) + unit) or None


def utc_seconds(year: int, month: int, day: int, hour: int, minute: int, second: int = 0) -> float | None:
    """None unless they make a date."""
    try:
        return datetime(year, month, day, hour, minute, second, tzinfo=timezone.utc).timestamp()
    except ValueError:
        return None


def tuning_in_name(path: Path) -> Tuning:
    for pattern, unit in PATTERNS.items():
        if match := re.search(pattern, path.stem, re.IGNORECASE):
            told, seconds = match.groupdict(), None
            # gqrx writes UTC without saying so. The others write local time unless they add a Z.
            if (time := told.get("time")) and (pattern == GQRX or f"{time}Z" in path.stem):
                seconds = utc_seconds(int(time[:4]), *(int(time[at : at + 2]) for at in (4, 6, 9, 11, 13)))
            return Tuning(hertz(told.get("rate"), unit), hertz(told["center"], unit), seconds)
    return Tuning()
