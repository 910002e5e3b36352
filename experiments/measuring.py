"""How often the reported numbers are in tolerance, on generated signals from 10 to 30 dB in their own bands.

Each signal is a burst of 600 to 20,000 cycles of its bandwidth, alone in white noise. It counts where the report that
holds most of it names its family. A null is a miss. The true SNR is that within the reported band. The symbol rate of
OOK is left out, since its pulses need not be one symbol long, and so is the centre of SSB, which has none.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from gnuradio import modclass
from gnuradio.modclass.labels import FAMILY_OF
from gnuradio.modclass.synth import transmit
from gnuradio.modclass.synth.basics import amplitude, log_uniform, tone, white_noise
from saving import save

LABELS = [label for label in modclass.LABELS if label not in ("NOISE", "CW")]
SIGNALS_OF_A_LABEL = 120


class Sent(NamedTuple):
    label: str
    offset: float
    bandwidth: float
    power: float
    """Over noise of unit power."""
    symbol_rate: float | None
    deviation: float | None


def trial(label: str, seed: int) -> tuple[Sent, np.ndarray]:
    rng = np.random.default_rng([11, modclass.LABELS.index(label), seed])
    bandwidth, offset = log_uniform(rng, 0.04, 0.25), rng.choice((-1, 1)) * rng.uniform(0.15, 0.3)
    count = int(log_uniform(rng, 600, 20_000) / bandwidth)
    power, made = amplitude(rng.uniform(10, 30)) ** 2 * bandwidth, transmit(rng, label, count, bandwidth, single=True)
    iq = white_noise(rng, count + 40_000)
    iq[20_000:-20_000] += made.iq * tone(count, offset) * np.float32(np.sqrt(power))
    return Sent(label, offset, bandwidth, power, made.symbol_rate, made.deviation), iq


def checks(sent: Sent, signal: modclass.Signal) -> Iterator[tuple[str, bool]]:
    yield "SNR", abs((signal.snr_db or np.nan) - 10 * np.log10(sent.power / signal.bandwidth_hz)) <= 2
    if sent.label != "SSB":
        yield "centre", abs(signal.offset_hz - sent.offset) <= 0.02 * sent.bandwidth
    if sent.symbol_rate and sent.label != "OOK":
        yield "symbol rate", abs((signal.symbol_rate_hz or 0) / sent.symbol_rate - 1) <= 0.005
    if sent.deviation:
        yield "deviation", abs((signal.deviation_hz or 0) / sent.deviation - 1) <= 0.05


def strongest(signals: list[modclass.Signal]) -> modclass.Signal | None:
    return max(signals, key=modclass.signals.energy, default=None)


if __name__ == "__main__":
    model, held = modclass.load_model(), defaultdict(lambda: defaultdict(list))
    for label in LABELS:
        for seed in range(SIGNALS_OF_A_LABEL):
            sent, iq = trial(label, seed)
            signal = strongest(modclass.classify(iq, model=model))
            is_named = signal is not None and signal.family == FAMILY_OF[label]
            for name, is_right in [("named", is_named), *(checks(sent, signal) if is_named else ())]:
                held[name]["all"].append(is_right)
                held[name][FAMILY_OF[label]].append(is_right)
    save("measuring", {name: {key: np.mean(each) for key, each in groups.items()} for name, groups in held.items()})
