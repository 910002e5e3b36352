"""Reports from 10⁹ samples of receivers with no antenna: each has its own rate, filter, floor, DC and gain step."""

from collections import Counter

import numpy as np
from gnuradio import modclass
from gnuradio.modclass.synth.basics import frequencies, log_uniform, white_noise
from gnuradio.modclass.synth.front_end import filters, noise_shape
from saving import save
from scipy import fft

RECEIVERS = 250
SAMPLES = 4_000_000


def receiver(rng: np.random.Generator) -> np.ndarray:
    f, middle, half = frequencies(SAMPLES), rng.uniform(-0.2, 0.2), log_uniform(rng, 0.01, 0.2)
    response, after = filters(rng, f, middle - half, middle + half)
    iq = fft.ifft(white_noise(rng, SAMPLES) * noise_shape(rng, f) * response, norm="ortho")
    iq[rng.integers(SAMPLES) :] *= log_uniform(rng, 0.3, 3)
    return iq + after * white_noise(rng, SAMPLES) + np.complex64(rng.uniform(0, 5))


if __name__ == "__main__":
    labels: Counter[str] = Counter()
    for seed in range(RECEIVERS):
        rng = np.random.default_rng([11, seed])
        labels.update(found.label for found in modclass.classify(receiver(rng), log_uniform(rng, 48e3, 56e6)))
    save("false_alarms", {"samples": RECEIVERS * SAMPLES, "reports": labels.total(), "labels": dict(labels)})
