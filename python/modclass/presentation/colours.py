"""One colour for each family, bright enough to show on a waterfall."""

BY_FAMILY = {
    "carrier": "#ffffff",
    "am": "#ffd166",
    "fm": "#ff9f43",
    "ask": "#f9f871",
    "psk": "#4dd0ff",
    "qam": "#c9a7ff",
    "fsk": "#5eff9c",
    "ofdm": "#ff8fc7",
    "chirp": "#ff7b6b",
}


def colour_of(family: str | None) -> str:
    return BY_FAMILY.get(family or "", "#c0c0c0")
