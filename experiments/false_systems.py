"""The systems that 10,000 generated signals with random payloads are given.

Each is made to look like a mode of the catalogue: its sample rate is chosen to give it that mode's symbol rate, or
for a third of them only its width. Half pass through a faulty transmitter and path.
"""

import sys
from collections import Counter

import numpy as np
from gnuradio import modclass
from gnuradio.modclass.synth.basics import log_uniform
from gnuradio.modclass.synth.scenes import solo
from gnuradio.modclass.systems.loading import load_catalogue
from saving import save

SIGNALS = 10_000
MODES = [mode for system in load_catalogue() for mode in system.modes]


def lookalike(rng: np.random.Generator) -> tuple[str, np.ndarray, float]:
    mode = MODES[rng.integers(len(MODES))]
    label = mode.inside or (mode.modulation if rng.random() < 0.7 else str(rng.choice(sorted(mode.labels))))
    capture = solo(rng, label, round(log_uniform(rng, 8e3, 4e4)), rng.uniform(10, 35), log_uniform(rng, 0.15, 0.4), 0.5)
    truth = capture.signals[0]
    if truth.symbol_rate and mode.shows_rate and rng.random() < 2 / 3:
        return label, capture.iq, rng.choice(mode.symbol_rate_hz) / truth.symbol_rate
    low, high = mode.bandwidth_hz
    return label, capture.iq, log_uniform(rng, max(low, high / 30), high) / max(truth.bandwidth, 0.15)


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else SIGNALS
    model, named, likely = modclass.load_model("default"), Counter[str](), 0
    for seed in range(count):
        label, iq, rate = lookalike(np.random.default_rng([15, seed]))
        found = modclass.classify(iq, rate, model=model)
        likely += any(signal.likely_systems for signal in found)
        for system, evidence in {signal.system: signal.system_evidence for signal in found if signal.system}.items():
            print(f"{seed}: {label} is {system}: {evidence}", file=sys.stderr)
            named[system] += 1
    save("false_systems", {"signals": count, "with_likely_systems": likely, "named": dict(named)})
