"""The modulations that the default model knows, and their families."""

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

NOISE = "NOISE"
CARRIER = "CW"
UNKNOWN = "UNKNOWN"
