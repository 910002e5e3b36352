"""What FM and AM carry besides sound: tones, pilots and subcarriers."""

import numpy as np

from ... import modclass_python as native
from ...common.arrays import power_of
from ...model import Model
from ...signals import Details
from ...systems.lines import strongest_line
from ...systems.matches import DRIFT
from ...systems.reception import SHORTEST_MESSAGE, SPEECH_BAND, Reception
from ..evidence import Excerpt, examine
from ..measurements import read
from ..verdicts import decide
from .keying import tone_details

# fmt: off
CTCSS = np.array([
    67.0, 69.3, 71.9, 74.4, 77.0, 79.7, 82.5, 85.4, 88.5, 91.5, 94.8, 97.4, 100.0, 103.5, 107.2, 110.9, 114.8,
    118.8, 123.0, 127.3, 131.8, 136.5, 141.3, 146.2, 151.4, 156.7, 159.8, 162.2, 165.5, 167.9, 171.3, 173.8, 177.3,
    179.9, 183.5, 186.2, 189.9, 192.8, 196.6, 199.5, 203.5, 206.5, 210.7, 218.1, 225.7, 229.1, 233.6, 241.8, 250.3,
    254.1,
])
# fmt: on
CTCSS_ERROR = 0.005
CTCSS_SWING = 100, 1200
SHORTEST_CTCSS = 0.15
"""In seconds."""
LEAST_STRENGTH = 12
LEAST_CONFIDENCE = 0.6
BROADCAST_WIDTH = 36e3
"""From this width, FM may have a stereo pilot."""
MULTIPLEX_WIDTH = 200e3
PILOT, RDS, RDS_WIDTH = 19e3, 57e3, 4800


def ctcss_details(waveform: Reception) -> Details:
    """A voice has lines there too, but they do not hold still, and so do not fill their band."""
    if waveform.duration < SHORTEST_CTCSS or waveform.rate < 1000:
        return {}
    low = waveform.around(160, 220)
    power = power_of(np.fft.fft(low.iq, size := 16 * len(low.iq)))
    frequency = 160 + float(np.fft.fftfreq(size, 1.0)[power.argmax()]) * low.rate
    tone = float(CTCSS[np.abs(CTCSS - frequency).argmin()])
    if abs(frequency / tone - 1) > CTCSS_ERROR:
        return {}
    parts = np.array([part.mean() for part in np.array_split(native.mix(low.iq, (160 - frequency) / low.rate), 4)])
    is_steady = np.abs(parts - parts.mean()).max() < 0.25 * abs(parts.mean())
    return {"ctcss_hz": tone} if is_steady and CTCSS_SWING[0] < 2 * abs(parts.mean()) < CTCSS_SWING[1] else {}


def broadcast_details(reception: Reception) -> Details:
    band = native.Band(
        reception.band.center, max(MULTIPLEX_WIDTH / reception.rate, reception.band.width), reception.band.snr
    )
    multiplex = Reception(reception.iq, band, reception.rate).inside("FM")
    pilot = strongest_line(multiplex.iq, *(PILOT * (1 + side * DRIFT) / multiplex.rate for side in (-1, 1)))
    details: Details = {"stereo_pilot_hz": pilot.frequency * multiplex.rate} if pilot.strength > LEAST_STRENGTH else {}
    if multiplex.rate > 2 * RDS + RDS_WIDTH:
        rds = multiplex.around(RDS, RDS_WIDTH)
        # It has no carrier, but its square has.
        line = strongest_line(np.square(rds.iq), -2 * DRIFT * RDS / rds.rate, 2 * DRIFT * RDS / rds.rate)
        details |= {"rds_subcarrier_hz": RDS + line.frequency * rds.rate / 2} if line.strength > LEAST_STRENGTH else {}
    return details


def subcarrier_details(subcarrier: Reception, center_hz: float, model: Model) -> Details:
    """It is classified and measured as any signal is."""
    if not (evidence := examine(model, [Excerpt(subcarrier.iq)])[0]):
        return {}
    verdict = decide(evidence.probabilities, model.card)
    reading = read(verdict.modulation, evidence.measured, subcarrier.rate)
    if verdict.confidence < LEAST_CONFIDENCE or verdict.family in (None, "noise") or reading.carrier is None:
        return {}
    measured = {"symbol_rate_hz": reading.symbol_rate, **tone_details(verdict.modulation, reading)}
    found: Details = {"hz": center_hz + reading.carrier, "label": verdict.label}
    return {f"subcarrier_{name}": value for name, value in (found | measured).items() if value}


def carried_details(reception: Reception, modulation: str, model: Model, known: Details) -> Details:
    """Those that are known, and what these samples add. A subcarrier is measured anew, as it may have begun idle."""
    width = reception.band.width * reception.rate
    if modulation == "FM" and width > BROADCAST_WIDTH and "rds_subcarrier_hz" not in known:
        known = known | broadcast_details(reception)
    if width > 2 * BROADCAST_WIDTH or reception.duration < SHORTEST_MESSAGE:
        return known
    waveform = reception.inside(modulation)
    if modulation == "FM" and "ctcss_hz" not in known:
        known = known | ctcss_details(waveform)
    if (subcarrier := waveform.subcarrier) and (fresh := subcarrier_details(subcarrier, SPEECH_BAND[0], model)):
        known = {name: value for name, value in known.items() if not name.startswith("subcarrier_")} | fresh
    return known
