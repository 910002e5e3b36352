"""What programs put in the names of their recordings."""

import re
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from ..common.units import parse_hertz
from ..signals import Tuning

TYPE_BY_SUFFIX = {
    f".{suffix}": name
    for name, suffixes in {
        "cf32": "cf32 fc32 cfile complex",
        "cf64": "cf64 fc64",
        "cs32": "cs32 sc32 ci32",
        "cs16": "cs16 sc16 ci16 c16 complex32s",  # URH counts the bits of both rails.
        "cu16": "cu16 complex32u",
        "cs8": "cs8 sc8 ci8 c8 complex16s",
        "cu8": "cu8 complex16u",
    }.items()
    for suffix in suffixes.split()
}
RAIL_SUFFIXES = (".f32", ".s16", ".s8", ".u8")
"""I and Q when SatDump wrote them, but one real channel when rtl_433 did."""


class Convention(NamedTuple):
    """How one program names its files. A time is captured only where it is in UTC."""

    pattern: str
    unit: str = ""
    """What its numbers leave unsaid."""
    sample_type: str | None = None


NUMBER = r"\d{1,11}(?:\.\d{1,9})?"
TIME = r"\d{8}[_T]\d{6}"
DATE = r"\d{4}-\d\d-\d\d"
CENTER_TAG = rf"{NUMBER}(?:M|[kMG]?Hz)"
RATE_TAG = rf"{NUMBER}(?:k|[kMG]?sps)|\d{{1,3}}M\d{{1,6}}"
SATDUMP = rf"(?P<time>{DATE}_\d\d-\d\d-\d\d(?:-\d{{3}})?)_(?P<rate>{NUMBER})SPS_(?P<center>{NUMBER})Hz"
# A number alone may be anything, so only what a known program writes is trusted.
CONVENTIONS = (
    Convention(rf"^gqrx_(?P<time>{TIME})_(?P<center>{NUMBER})_(?P<rate>{NUMBER})_fc$", sample_type="cf32"),
    Convention(
        rf"^sigdigger_(?:(?P<time>{TIME})Z_)?(?P<rate>{NUMBER})_(?P<center>-?{NUMBER})_float32_iq", sample_type="cf32"
    ),
    Convention(SATDUMP),
    Convention(rf"^(?:SDRSharp|SDRuno|HDSDR)_(?:(?P<time>{TIME})Z|{TIME})_(?P<center>{NUMBER}k?Hz)"),
    Convention(rf"^(?:baseband|SDRconnect_IQ_{TIME}|\d\d-\d\d-\d\d)_(?P<center>{NUMBER}Hz)"),  # SDR++, newer SDR#.
    Convention(rf"(?P<time>{TIME})Z_(?P<center>{NUMBER})_.*iq$"),  # KiwiSDR's recorder.
    Convention(rf"_cf(?P<center>{NUMBER})(?:_|$)", "k"),  # KiwiSDR's test files.
    Convention(r"-(?P<center>\d+(?:[_.,]\d+)?[kMG]?Hz)-(?P<rate>\d+(?:[_.,]\d+)?[kMG]?Sps)"),  # URH.
    Convention(rf"(?:^|_)(?P<center>{CENTER_TAG})_(?P<rate>{RATE_TAG})(?:_|$)"),  # rtl_433, whatever else is tagged.
    Convention(rf"^f(?P<center>{NUMBER})_s(?P<rate>{NUMBER})_", "M"),  # LTE-Cell-Scanner.
)
WORD = re.compile(r"\d+[.,]\d[a-z\d]*|[a-z\d]+")
SDRANGEL_TIME = re.compile(rf"{DATE}T\d\d_\d\d_\d\d_\d{{3}}")


def convention_of(path: Path) -> tuple[Convention | None, dict[str, str | None]]:
    """The first that its name follows, and what the name tells by it."""
    matches = ((each, re.search(each.pattern, path.stem, re.IGNORECASE)) for each in CONVENTIONS)
    return next(((each, match.groupdict()) for each, match in matches if match), (None, {}))


def tags(path: Path, pattern: str) -> set[str]:
    """rtl_433's tags stand anywhere in a name, with any punctuation between them."""
    return {word for word in WORD.findall(path.name.lower()) if re.fullmatch(pattern, word, re.IGNORECASE)}


def type_in_name(path: Path) -> str | None:
    suffix = path.suffix.lower()
    if suffix in TYPE_BY_SUFFIX:
        return TYPE_BY_SUFFIX[suffix]
    if suffix in RAIL_SUFFIXES:
        return f"c{suffix[1:]}" if re.search(SATDUMP, path.stem, re.IGNORECASE) else None
    convention, _ = convention_of(path)
    if convention and convention.sample_type:
        return convention.sample_type
    tagged = tags(path, "cu8|cs8|cs16|cs32|cf32")
    return tagged.pop() if len(tagged) == 1 and tuning_in_tags(path).sample_rate else None


def hertz(text: str | None, unit: str = "") -> float | None:
    """Names avoid the point: 2M4 is 2.4M, and so is 2_4M."""
    if text is None:
        return None
    return parse_hertz(re.sub("[_,]", ".", re.sub(r"([mM])(\d+)$", r".\2\1", text)) + unit) or None


def utc_seconds(year: int, month: int, day: int, hour: int, minute: int, second: int = 0) -> float | None:
    """None unless they make a date."""
    try:
        return datetime(year, month, day, hour, minute, second, tzinfo=UTC).timestamp()
    except ValueError:
        return None


def seconds_in(text: str | None) -> float | None:
    """From the year down to the second or the millisecond, however they are set apart."""
    if text is None:
        return None
    digits = re.sub(r"\D", "", text)
    seconds = utc_seconds(int(digits[:4]), *(int(digits[at : at + 2]) for at in range(4, 14, 2)))
    return seconds and seconds + float(f"0.{digits[14:]}")


def frequencies_in_name(path: Path) -> set[float]:
    return {value for tag in tags(path, CENTER_TAG) if (value := hertz(tag))}


def tuning_in_tags(path: Path) -> Tuning:
    """A tag alone may mean anything, and so may two of a kind."""
    centers, rates = frequencies_in_name(path), {hertz(tag) for tag in tags(path, RATE_TAG)}
    return Tuning(rates.pop(), centers.pop()) if len(centers) == len(rates) == 1 else Tuning()


def tuning_in_name(path: Path) -> Tuning:
    convention, told = convention_of(path)
    if convention:
        tuning = Tuning(hertz(told.get("rate"), convention.unit), hertz(told["center"], convention.unit))
    else:
        tuning = tuning_in_tags(path)
    return replace(tuning, seconds=seconds_in(told.get("time") or next(iter(SDRANGEL_TIME.findall(path.stem)), None)))
