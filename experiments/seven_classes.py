"""Seven constellations, chosen among themselves."""

import numpy as np
from gnuradio import modclass
from saving import save
from textbook import clean, received

LABELS = ["BPSK", "QPSK", "8PSK", "16APSK", "16QAM", "32QAM", "32APSK"]
FRAMES = 300


def accuracy(samples: int, snr_db: float) -> dict[str, float]:
    rng, model, right = np.random.default_rng([samples, snr_db + 100]), modclass.load_model(), {}
    for index, label in enumerate(LABELS):
        probabilities = model.predict([received(rng, clean(rng, label, samples), snr_db) for _ in range(FRAMES)])
        right[label] = float(
            np.mean(probabilities[:, [model.labels.index(each) for each in LABELS]].argmax(1) == index)
        )
    return right | {"mean": float(np.mean(list(right.values())))}


if __name__ == "__main__":
    save(
        "seven_classes",
        {samples: {snr_db: accuracy(samples, snr_db) for snr_db in range(-4, 11, 2)} for samples in (4096, 1024)},
    )
