"""Signals straight from their formulas, at 8 samples a symbol in white noise. SNR is over the whole sampled band."""

import numpy as np
from gnuradio.filter import firdes
from gnuradio.modclass.synth.basics import tone, white_noise
from numpy.random import Generator
from scipy import signal

SPS = 8
PULSE = np.array(firdes.root_raised_cosine(1, SPS, 1, 0.35, 16 * SPS + 1))


def ring(points: int, radius: float = 1, turn: float = 0.5) -> np.ndarray:
    return radius * np.exp(2j * np.pi * (np.arange(points) + turn) / points)


def grid(side: int) -> np.ndarray:
    return np.add.outer(np.arange(1 - side, side, 2), 1j * np.arange(1 - side, side, 2)).ravel()


# The APSK rings are DVB-S2's for the code rate 3/4.
POINTS = {
    "OOK": np.array([0, 1]),
    "BPSK": ring(2),
    "QPSK": ring(4),
    "8PSK": ring(8),
    "16APSK": np.r_[ring(4), ring(12, 2.85)],
    "16QAM": grid(4),
    "32QAM": grid(6)[np.abs(grid(6)) < 7],
    "32APSK": np.r_[ring(4), ring(12, 2.84), ring(16, 5.27, 0)],
}


def audio(rng: Generator, count: int, top: float) -> np.ndarray:
    sound = signal.fftconvolve(rng.standard_normal(count + 500), signal.firwin(501, 2 * top), "valid")
    return sound / sound.std()


def frequency_shift(rng: Generator, count: int, tones: int, spacing: float, sps: int) -> np.ndarray:
    levels = np.repeat(rng.integers(tones, size=count // sps + 1) - (tones - 1) / 2, sps)[:count]
    return np.exp(2j * np.pi * np.cumsum(levels * spacing))


def clean(rng: Generator, label: str, count: int) -> np.ndarray:
    """2FSK has the index 1. AM and FM carry noise-like audio, and are about as wide as the others."""
    if label == "AM":
        return 1 + 0.3 * audio(rng, count, 0.6 / SPS)
    if label == "FM":
        return np.exp(2j * np.pi * np.cumsum(0.25 / SPS * audio(rng, count, 0.15 / SPS)))
    if label == "2FSK":
        return frequency_shift(rng, count, 2, 1 / SPS, SPS)
    return signal.upfirdn(PULSE, rng.choice(POINTS[label], count // SPS + 40), SPS)[len(PULSE) + rng.integers(SPS) :][
        :count
    ]


def received(rng: Generator, iq: np.ndarray, snr_db: float) -> np.ndarray:
    """At an unknown offset and phase."""
    level = np.sqrt(10 ** (snr_db / 10) / np.mean(np.abs(iq) ** 2))
    return (level * iq * tone(len(iq), rng.uniform(-0.1, 0.1), rng.random()) + white_noise(rng, len(iq))).astype(
        np.complex64
    )
