"""The timing of OFDM, from the likeness between each cyclic prefix and the end of its symbol."""

import numpy as np

from ...common.arrays import Samples, peak_offset, power_of
from ...signals import Details
from ...systems.lines import fast_size, prefix_line
from ...systems.reception import Reception

MOST_SAMPLES = 1 << 15
FEWEST_SUBCARRIERS = 12
FEWEST_SYMBOLS = 4
LAGS_TRIED = 8
PACKET_SYMBOLS = 24
LEAST_PEAK = 9
"""Over the mean power of the autocorrelation."""
LEAST_STRENGTH = 12
PREFIXES = 1 / 40, 0.35
"""The shortest and the longest, over the rest of the symbol."""
LEAST_RHYTHM = 0.7
"""Of the likeness at a lag, the share that comes once in each symbol. A prefix gives about 0.9."""


def symbol_length(iq: Samples, lag: int) -> float | None:
    line = prefix_line(iq, lag, lag * (1 + PREFIXES[0]), lag * (1 + PREFIXES[1]))
    likeness = abs(complex(np.vdot(iq[:-lag], iq[lag:]))) / (len(iq) - lag)
    is_prefix = line.strength > LEAST_STRENGTH and LEAST_RHYTHM * likeness < line.amplitude < likeness / LEAST_RHYTHM
    is_prefix = is_prefix and line.frequency * lag * (1 + PREFIXES[0]) < 1
    # Pilots that come every few symbols leave harmonics there, of a stronger line.
    if is_prefix and prefix_line(iq, lag, 1.3 / line.frequency, len(iq) / 3).amplitude < line.amplitude:
        return 1 / line.frequency
    return None


def packets(iq: Samples, lag: int) -> list[Samples]:
    """A few short parts, since the packets of a train each have their own timing."""
    size = PACKET_SYMBOLS * lag
    return [iq[first : first + size] for first in range(0, len(iq) - size, size // 2)[:LAGS_TRIED]]


def ofdm_details(reception: Reception) -> Details:
    """Pilots make peaks of the autocorrelation too, but only that of the prefix comes and goes with each symbol."""
    iq, width = reception.iq[:MOST_SAMPLES], reception.band.width
    first, end = round(FEWEST_SUBCARRIERS / width), len(iq) // FEWEST_SYMBOLS
    if end < 2 * first:
        return {}
    iq = iq - iq.mean()
    likeness = np.abs(np.fft.ifft(power_of(np.fft.fft(iq, fast_size(len(iq) + end))))[:end])
    inner = likeness[first:-1]
    is_peak = (inner > likeness[first - 1 : -2]) & (inner >= likeness[first + 1 :])
    lags = first + np.flatnonzero(is_peak & (np.square(inner) > LEAST_PEAK * np.square(np.median(inner)) / np.log(2)))
    tried = lags[np.argsort(-likeness[lags])[:LAGS_TRIED]].tolist()
    trials = [(lag, iq) for lag in tried] + [(lag, part) for lag in tried[:1] for part in packets(iq, lag)]
    for lag, part in trials:
        if symbol := symbol_length(part, lag):
            useful = lag + peak_offset(*np.square(likeness[lag - 1 : lag + 2]).tolist())
            return {
                "subcarrier_spacing_hz": reception.rate / useful,
                "cyclic_prefix_s": (symbol - useful) / reception.rate,
            }
    return {}
