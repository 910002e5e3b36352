"""The image chain, in a flowgraph: `image_chain.py [FOLDER]` also scores a folder of real recordings.

A recording's verdict is the vote of its images that are not NOISE; UNKNOWN votes too. One that is shorter than an
image is played again until it fills one.
"""

import sys
from collections import Counter
from pathlib import Path

import numpy as np
from gnuradio import blocks, gr, modclass
from saving import index_of, save
from textbook import clean, received

LABELS = ["OOK", "2FSK", "BPSK", "AM", "FM"]
SPAN = 256 * 128
IMAGES = 300


def verdicts(iq: np.ndarray) -> list[str]:
    found: list[modclass.Signal] = []
    flowgraph, sink = gr.top_block(), modclass.classifier_sink(input="image", callback=found.append)
    flowgraph.connect(
        blocks.vector_source_c(iq),
        modclass.normalizer_cc(),
        modclass.stft(256, 256),
        modclass.spectrogram_image(256, 128),
        sink,
    )
    flowgraph.run()
    return [signal.label for signal in found]


def in_white_noise(label: str, snr_db: int) -> float:
    rng = np.random.default_rng([LABELS.index(label), snr_db + 100])
    return (
        verdicts(np.concatenate([received(rng, clean(rng, label, SPAN), snr_db) for _ in range(IMAGES)])).count(label)
        / IMAGES
    )


def on_recordings(folder: Path) -> dict[str, object]:
    rows, wrong = [row for row in index_of(folder) if row["label"] in LABELS], {}
    for row in rows:
        iq = modclass.open_recording(folder / row["name"]).read()
        votes = Counter(label for label in verdicts(np.resize(iq, max(len(iq), SPAN))) if label != "NOISE")
        if (verdict := max(votes, key=votes.__getitem__, default="NOISE")) not in row["accept"].split():
            wrong[row["name"]] = verdict
    return {"recordings": len(rows), "right": 1 - len(wrong) / len(rows), "wrong": wrong}


if __name__ == "__main__":
    figures: dict[str, object] = {
        f"{snr_db} dB": {label: in_white_noise(label, snr_db) for label in LABELS} for snr_db in (10, -10)
    }
    if len(sys.argv) > 1:
        figures["real"] = on_recordings(Path(sys.argv[1]))
    save("image_chain", figures)
