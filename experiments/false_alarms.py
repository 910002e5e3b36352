"""Reports from 10⁹ samples of a receiver with no antenna: noise, its filter's roll-off and a DC spike."""

from collections.abc import Iterator

import numpy as np
from gnuradio import modclass
from gnuradio.modclass.synth.basics import white_noise
from saving import save
from scipy import signal

RATE = 10e6
CHUNK = 1_000_000
ROLL_OFF = signal.firwin(25, 0.86).astype(np.float32)


def receiver(chunks: int) -> Iterator[np.ndarray]:
    rng, tail = np.random.default_rng(11), np.zeros(len(ROLL_OFF) - 1, np.complex64)
    for _ in range(chunks):
        noise = np.concatenate([tail, white_noise(rng, CHUNK)])
        tail = noise[-len(tail) :]
        yield signal.oaconvolve(noise, ROLL_OFF, "valid") + np.complex64(3 - 2j)


if __name__ == "__main__":
    reports = {found.id: found.label for found, _ in modclass.Pipeline().run(receiver(1000), modclass.Tuning(RATE))}
    save("false_alarms", {"samples": 1000 * CHUNK, "reports": len(reports), "labels": sorted(set(reports.values()))})
