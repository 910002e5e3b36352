"""A small spectrogram of an input of any length."""

import math

import numpy as np

from .. import modclass_python as native
from ..common.arrays import Reals, Samples

MOST_ROWS = 1600


class Overview:
    """Each row is the mean power over a span of time, and the span doubles as the input grows."""

    def __init__(self, expected_samples: int | None) -> None:
        octaves = math.log2(expected_samples or 1 << 19)
        # About square, and then as fine as a long input allows with a thousand rows, for views of crowded channels.
        self.fft_size = 1 << min(max(round(octaves / 2), math.floor(octaves) - 9, 5), 12)
        self.hop = self.fft_size // 2
        self.frames_per_row = 1
        self.frames = 0
        self.sums = np.zeros((MOST_ROWS, self.fft_size), np.float32)
        self.unused = np.zeros(0, np.complex64)

    def add(self, chunk: Samples) -> Samples:
        """Returns the chunk, so that this can stand in a chain."""
        samples = np.concatenate([self.unused, chunk])
        power = np.exp(native.spectrogram(samples, self.fft_size, self.hop) * np.float32(math.log(10) / 10))
        self.unused = samples[len(power) * self.hop :]
        while self.frames + len(power) > MOST_ROWS * self.frames_per_row:
            self.sums = np.concatenate([self.sums[::2] + self.sums[1::2], np.zeros_like(self.sums[::2])])
            self.frames_per_row *= 2
        rows, firsts = np.unique((self.frames + np.arange(len(power))) // self.frames_per_row, return_index=True)
        for row, part in zip(rows, np.split(power, firsts[1:]), strict=False):
            self.sums[row] += part.sum(0)
        self.frames += len(power)
        return chunk

    @property
    def decibels(self) -> Reals:
        """[rows, fft_size], over the whole rows."""
        rows = self.sums[: max(self.frames // self.frames_per_row, 1)]
        return 10 * np.log10(rows / self.frames_per_row + 1e-30)

    @property
    def sample_count(self) -> int:
        return len(self.decibels) * self.frames_per_row * self.hop
