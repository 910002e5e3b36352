"""Recall and precision of the whole product on scenes of 1 to 20 signals, by the SNR in their own bands.

A report is a hit if its box and a signal's overlap by half (intersection over union). A signal's box is the time and
the bandwidth that the generator was asked for. A carrier has no width, so its box and a report's
are both taken as at least 1/500 of the rate.
"""

from collections import Counter

import numpy as np
from gnuradio import modclass
from gnuradio.modclass.synth import Truth, scene
from saving import save

SAMPLES = 1 << 19
NARROWEST = 1 / 500
LEVELS = {"0": (0, 0), "2": (2, 2), "4": (4, 4), "6": (6, 6), "8": (8, 8), "10": (10, 10), "10 to 40": (10, 40)}
LABELS = [label for label in modclass.LABELS if label != "NOISE"]


def overlap(signal: modclass.Signal, truth: Truth) -> float:
    width, true_width = max(signal.bandwidth_hz, NARROWEST), max(truth.bandwidth, NARROWEST)
    time = min(signal.sample_end, truth.start + truth.count) - max(signal.sample_start, truth.start)
    band = min(signal.offset_hz + width / 2, truth.offset + true_width / 2) - max(
        signal.offset_hz - width / 2, truth.offset - true_width / 2
    )
    shared = max(time, 0) * max(band, 0)
    return shared / (signal.sample_count * width + truth.count * true_width - shared)


def trial(seed: int, snr_db: tuple[float, float]) -> tuple[list[Truth], list[modclass.Signal]]:
    rng = np.random.default_rng([7, seed])
    made = scene(rng, rng.choice(LABELS, 1 + seed % 20).tolist(), SAMPLES, snr_db)
    return list(made.signals), modclass.classify(made.iq)


def measure(snr_db: tuple[float, float], scenes: int) -> dict[str, object]:
    signals = reports = hits = named = 0
    missed: Counter[str] = Counter()
    for seed in range(scenes):
        truths, found = trial(seed, snr_db)
        signals, reports = signals + len(truths), reports + len(found)
        for truth in truths:
            best = max(found, key=lambda signal: overlap(signal, truth), default=None)
            if best and overlap(best, truth) >= 0.5:
                hits, named = hits + 1, named + (best.label == truth.label)
            else:
                missed[truth.label] += 1
    return {
        "signals": signals,
        "recall": hits / signals,
        "precision": hits / max(reports, 1),
        "named": named / max(hits, 1),
        "most missed": dict(missed.most_common(4)),
    }


if __name__ == "__main__":
    save("scenes", {name: measure(snr_db, 60 if snr_db[0] == 10 else 20) for name, snr_db in LEVELS.items()})
