"""OFDM: continuous like broadcasting, in packets like Wi-Fi, or partly loaded like a cell."""

import math

import numpy as np
from numpy.random import Generator
from scipy import fft, signal

from .basics import Array, Waveform, at_unit_power, chance, fast_length, log_uniform, pick
from .linear import constellation


def cell_load(rng: Generator, symbols: int, carriers: int) -> Array:
    """The amplitude of each resource: blocks that are in use, and reference signals that always are."""
    duration, width = pick(rng, (7, 14)), 12 * int(log_uniform(rng, 1, 1 + carriers / 36))
    blocks = (symbols // duration + 3, carriers // width + 1)
    used = (rng.random(blocks) < log_uniform(rng, 0.003, 1)) * rng.uniform(0.7, 1.5, blocks)
    load = used.repeat(duration, 0).repeat(width, 1)[:, :carriers]
    load[::7, ::6] = load[4::7, 3::6] = rng.uniform(1, 1.5)
    load[::duration] = np.maximum(load[::duration], rng.random(carriers) < rng.uniform(0.05, 0.8))
    if carriers > 60 and chance(rng, 0.7):  # Its synchronisation and broadcast channels, in the middle.
        is_sent = np.arange(len(load)) % 70 < rng.integers(2, 7)
        load[is_sent, carriers // 2 - 31 : carriers // 2 + 31] = rng.uniform(1, 2)
    return load[pick(rng, (0, 4, 7, 11)) :][:symbols]


def add_packets(rng: Generator, grid: Array) -> None:
    """Open each packet with a sparse symbol, which repeats within itself, and leave a pause after it."""
    sparse = np.zeros(grid.shape[1], complex)
    sparse[::4] = 2 * np.exp(0.5j * np.pi * rng.integers(4, size=len(sparse[::4])))
    training = 2 * rng.integers(2, size=grid.shape[1]) - 1
    first = 0
    while first < len(grid):
        grid[first : first + 2] = sparse
        grid[first + 2 : first + 4] = training
        first += int(log_uniform(rng, 7, 150))
        pause = rng.integers(3)
        grid[first : first + pause] = 0
        first += pause


def add_frames(rng: Generator, grid: Array) -> None:
    """Open each frame with the same known symbol, as shortwave modems do. Broadcasters put a silent one before it."""
    period = int(log_uniform(rng, 5, 80))
    first = rng.integers(1, period)
    grid[first::period] = 2 * rng.integers(2, size=grid.shape[1]) - 1
    if period > 20 and len(grid) > 5 and chance(rng, 0.5):
        grid[first - 1 :: period] = 0


def ofdm(rng: Generator, label: str, count: int, bandwidth: float, pauses: bool = True) -> Waveform:
    cycles = count * bandwidth
    is_cell = pauses and cycles > 500 and chance(rng, 0.45 if bandwidth > 0.6 else 0.2)
    carriers = pick(rng, (52, 64, int(log_uniform(rng, 12, 300)), int(log_uniform(rng, 64, 2048))))
    if is_cell:  # The whole of one, or the slice that a narrow receiver sees.
        carriers = int(log_uniform(rng, 72, pick(rng, (200, 1300))))
    fewest_symbols = 0.8 if carriers > 300 and not is_cell and chance(rng, 0.3) else 2.4  # Broadcasts' are long.
    carriers = max(min(carriers, int(cycles / fewest_symbols)), 12)
    size = fast_length(carriers * rng.uniform(1.15, 1.6))
    guard = pick(rng, (1 / 4, 1 / 4, 1 / 8, 1 / 14, 1 / 16, rng.uniform(0.03, 0.5), rng.uniform(0.1, 0.5)))
    prefix = max(round(size * (1 / 14 if is_cell and chance(rng, 0.85) else guard)), 1)
    native = fast_length(cycles * 1.02 * size / carriers)
    symbols = math.ceil(native / (size + prefix)) + 1

    points = constellation(rng, pick(rng, ("BPSK", "QPSK", "QPSK", "16QAM", "64QAM")))
    grid = points[rng.integers(len(points), size=(symbols, carriers))]
    if not is_cell and chance(rng, 0.35):
        pilots = grid[:, rng.integers(6) :: rng.integers(6, 20)]
        pilots[:] = rng.uniform(1, 1.4) * (1 if chance(rng, 0.5) else 2 * rng.integers(2, size=(symbols, 1)) - 1)
    in_packets = pauses and not is_cell and carriers < 130 and chance(rng, 0.4)
    if in_packets:
        add_packets(rng, grid)
    elif is_cell:
        grid *= cell_load(rng, symbols, carriers)
    elif chance(rng, 0.25):
        add_frames(rng, grid)
    if chance(rng, 0.6):
        grid[:, carriers // 2] = 0

    bins = np.zeros((symbols, size), np.complex64)
    bins[:, np.arange(carriers) - carriers // 2] = grid
    bodies = fft.ifft(bins)
    start = 0 if in_packets else rng.integers(size + prefix)
    stream = np.hstack([bodies[:, -prefix:], bodies]).ravel()[start : start + native]
    if not is_cell and chance(rng, 0.12):  # Its peaks are clipped, to get more from the amplifier.
        stream = stream / np.maximum(np.abs(at_unit_power(stream)), rng.uniform(1, 2))
    span = max(fast_length(native * carriers / size / bandwidth), count)
    return Waveform(signal.resample(stream, span)[:count])
