"""How many real recordings change their verdict when nothing that matters changes: `steadiness.py FOLDER`"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from gnuradio import modclass
from gnuradio.modclass.synth import Truth
from gnuradio.modclass.synth.basics import white_noise
from gnuradio.modclass.training.annotations import annotations_of
from recordings import leading_report, votes_of
from saving import index_of, save

PADDING = 10_000


def verdict(iq: np.ndarray, rate: float | None, boxes: list[Truth]) -> str | None:
    signals = modclass.classify(iq, rate)
    if boxes[0].label == "NOISE":
        return next((signal.label for signal in signals if signal.label != "CW"), "NOISE")
    best = leading_report(signals, votes_of(signals, boxes))
    return best and best.label


def changes(folder: Path, name: str) -> dict[str, bool]:
    recording = modclass.open_recording(folder / name)
    iq, rate = recording.read(), recording.stretches[0].tuning.sample_rate
    boxes = [each.truth for each in annotations_of(recording)]
    later = [replace(box, start=box.start + PADDING) for box in boxes]
    # As quiet as its quietest tenth.
    level = np.quantile(np.abs(np.fft.fft(iq[: len(iq) // 256 * 256].reshape(-1, 256), norm="ortho")), 0.1) * 3
    noise = white_noise(np.random.default_rng(0), PADDING) * np.float32(level)
    variants = {
        "without its first sample": (iq[1:], boxes),
        "conjugated": (iq.conj(), [replace(box, offset=-box.offset) for box in boxes]),
        "padded with noise": (np.r_[noise, iq, noise[::-1]], later),
        "padded with zeros": (np.pad(iq, PADDING), later),
    }
    plain = verdict(iq, rate, boxes)
    return {how: verdict(samples, rate, places) != plain for how, (samples, places) in variants.items()}


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    rows = [changes(folder, row["name"]) for row in index_of(folder)]
    save("steadiness", {how: sum(row[how] for row in rows) for how in rows[0]})
