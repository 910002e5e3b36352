"""The modulations that the default model knows, and their families."""

from collections.abc import Sequence

FAMILIES: dict[str, tuple[str, ...]] = {
    "noise": ("NOISE",),
    "carrier": ("CW",),
    "am": ("AM", "DSB", "SSB"),
    "fm": ("FM",),
    "ask": ("OOK", "4PAM"),
    "psk": ("BPSK", "QPSK", "OQPSK", "PI4QPSK", "8PSK"),
    "qam": ("16QAM", "32QAM", "64QAM", "256QAM", "16APSK", "32APSK"),
    "fsk": ("2FSK", "MSK", "4FSK", "8FSK"),
    "ofdm": ("OFDM",),
    "chirp": ("CHIRP",),
}
FAMILY_OF = {label: family for family, labels in FAMILIES.items() for label in labels}
LABELS = tuple(FAMILY_OF)
TONES = {"2FSK": 2, "MSK": 2, "4FSK": 4, "8FSK": 8}

NOISE = "NOISE"
CARRIER = "CW"
UNKNOWN = "UNKNOWN"

RADIOML_2016 = ("8PSK", "AM-DSB", "AM-SSB", "BPSK", "CPFSK", "GFSK", "PAM4", "QAM16", "QAM64", "QPSK", "WBFM")
OUR_NAMES = {
    "4ASK": "4PAM",
    "AM-DSB": "AM",
    "AM-DSB-SC": "DSB",
    "AM-DSB-WC": "AM",
    "AM-SSB": "SSB",
    "AM-SSB-SC": "SSB",
    "CPFSK": "MSK",
    "GFSK": "2FSK",
    "GMSK": "MSK",
    "PAM4": "4PAM",
    "QAM16": "16QAM",
    "QAM64": "64QAM",
    "WBFM": "FM",
}
"""For RadioML's."""


def names_in(labels: str | Sequence[str]) -> list[str]:
    """From a list, or from text with commas between."""
    return [name.strip() for name in (labels.split(",") if isinstance(labels, str) else labels)]
