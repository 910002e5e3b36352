"""The whole product on real recordings, with the signals found blind: `recordings.py FOLDER...`

Each report votes with the samples that it shares with the annotated boxes, times how well their bands agree
(intersection over union). The label with the most votes is the recording's verdict.
"""

import sys
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from gnuradio import modclass
from gnuradio.modclass.recordings import Recording
from gnuradio.modclass.synth import Truth
from gnuradio.modclass.training.annotations import annotations_of
from saving import index_of, save

SURE = 0.9


def shared_samples(signal: modclass.Signal, box: Truth) -> int:
    return max(min(signal.sample_end, box.start + box.count) - max(signal.sample_start, box.start), 0)


def band_overlap(signal: modclass.Signal, box: Truth) -> float:
    rate = signal.sample_rate or 1
    width, apart = signal.bandwidth_hz / rate, abs(signal.offset_hz / rate - box.offset)
    shared = np.clip((width + box.bandwidth) / 2 - apart, 0, min(width, box.bandwidth))
    return shared / (width + box.bandwidth - shared)


def signals_in(recording: Recording) -> list[modclass.Signal]:
    tuning = recording.stretches[0].tuning
    return modclass.classify(recording.read(), tuning.sample_rate, is_real=tuning.is_real)


def votes_of(signals: list[modclass.Signal], boxes: list[Truth]) -> list[float]:
    return [sum(shared_samples(signal, box) * band_overlap(signal, box) for box in boxes) for signal in signals]


def leading_report(signals: list[modclass.Signal], votes: list[float]) -> modclass.Signal | None:
    """The report with the most votes, of the label with the most."""
    by_label: Counter[str] = Counter()
    for signal, vote in zip(signals, votes, strict=True):
        by_label[signal.label] += vote
    ranks = [(by_label[signal.label], vote) for signal, vote in zip(signals, votes, strict=True)]
    return signals[ranks.index(max(ranks))] if any(votes) else None


def check(row: dict[str, str], folder: Path) -> dict[str, bool]:
    recording, accepted = modclass.open_recording(folder / row["name"]), row["accept"].split()
    signals = signals_in(recording)
    if row["label"] == "NOISE":
        false = [signal for signal in signals if signal.label not in accepted]
        return {
            "right": not false,
            "right, one label only": not false,
            "wrong and sure": any(each.confidence >= SURE for each in false),
        }
    boxes = [each.truth for each in annotations_of(recording)]
    votes = votes_of(signals, boxes)
    best = leading_report(signals, votes)
    label, is_sure = (best.label, best.confidence >= SURE) if best else (None, False)
    checks = {
        "right": label in accepted,
        "right, one label only": label == row["label"],
        "right and sure": label in accepted and is_sure,
        "wrong and sure": label not in accepted and is_sure,
        "in place": best is not None
        and max(band_overlap(best, box) for box in boxes) >= 0.3
        and sum(shared_samples(best, box) for box in boxes) >= best.sample_count / 2,
        "few pieces": 0 < np.count_nonzero(votes) <= 3 * len(boxes),
        "no strays": all(vote or signal.label == "CW" for signal, vote in zip(signals, votes, strict=True)),
    }
    if row["symbol_rate"] and row["label"] not in ("OOK", "CHIRP"):
        ratio = ((best and best.symbol_rate_hz) or 0) / float(row["symbol_rate"])
        rails = (0.5, 1, 2) if row["label"] in ("OQPSK", "MSK") else (1,)  # Sources count one rail, or both.
        checks["symbol rate"] = any(abs(ratio / each - 1) < 0.03 for each in rails)
    return checks


def score(folder: Path) -> dict[str, float]:
    rows, outcomes = index_of(folder), defaultdict(list)
    for row in rows:
        for name, holds in check(row, folder).items():
            outcomes[name].append(holds)
    counts = {
        "recordings": len(rows),
        "with several labels accepted": sum(len(row["accept"].split()) > 1 for row in rows),
    }
    return counts | {name: np.mean(each) for name, each in outcomes.items()}


if __name__ == "__main__":
    save("recordings", {Path(folder).name: score(Path(folder)) for folder in sys.argv[1:]})
