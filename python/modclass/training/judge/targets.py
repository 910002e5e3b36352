"""What the judge should have said of each box, given the truth of a generated band."""

import math
from typing import NamedTuple

import numpy as np
from scipy import fft, ndimage

from ...common.arrays import Reals
from ...synth.bands import Band
from ...synth.basics import Array, fast_length, frequencies, low_pass
from ...synth.traffic import Transmission

LONGEST_TRANSFORM = 1 << 15
FORESIGHT = 300
"""In cycles of a signal's bandwidth."""
LINE_CYCLES = 20
FINEST_HZ = 4
"""However narrow a line is, its box reaches this far on either side: over its duration, or in hertz."""


class Boxes(NamedTuple):
    """The columns of `Detector.take_hearings`."""

    start: Array
    end: Array
    low: Array
    high: Array
    window_start: Array
    now: Array
    density: Array
    score: Array


class Outline(NamedTuple):
    """A signal's place in the spectrum. Where its edges lie is a matter of taste, so there are two answers."""

    frequency: Array
    share: Array
    """How much of what a box must hold lies below each frequency."""
    low: float
    """With `high`: all that a box may hold."""
    high: float


def ramp(quality: Array, low: float, high: float) -> Array:
    return np.clip((quality - low) / (high - low), 0, 1)


def overlap(start: Array, end: Array, other_start: Array | float, other_end: Array | float) -> Array:
    """The share of each range that the other covers."""
    return np.maximum(np.minimum(end, other_end) - np.maximum(start, other_start), 0) / (end - start)


def outline(sent: Transmission, first: int, end: int, band: Band) -> Outline | None:
    """That of some of its own samples; None if they do not stand out of the noise."""
    iq = sent.iq[max(first, end - LONGEST_TRANSFORM) : end]
    size, floor = fast_length(len(iq)), band.floor
    taper = np.clip(np.linspace(0, 7, len(iq), dtype=np.float32), 0, 1)
    taper = np.sin(math.pi / 2 * taper * taper[::-1]) ** 2
    density = np.abs(fft.fft(iq * taper, size)) ** 2 / (taper @ taper * sent.rate)
    if sent.mask:
        density *= low_pass(frequencies(size), *sent.mask) ** 2
    frequency = fft.fftshift(frequencies(size)) * np.float64(sent.rate) + sent.truth.offset
    bins = np.rint(frequency * len(floor.noise)).astype(np.intp) % len(floor.noise)
    density, noise = fft.fftshift(density) * floor.response[bins] * (np.abs(frequency) <= 0.5), floor.noise[bins]

    # A carrier would outweigh its sidebands, so it is counted apart.
    own_bins = max(sent.truth.bandwidth / sent.rate * size, 1)
    peak = int(density.argmax())
    line = slice(max(peak - 3, 0), peak + 4)
    has_line, rest = density[line].sum() > max(0.25 * density.sum(), 30 * noise[peak]), density.copy()
    if has_line:
        rest[line] = 0
    rest = ndimage.uniform_filter1d(rest, max(int(own_bins / 12), 3))
    typical = max(float(rest @ rest) / (rest.sum() + 1e-30), 0.01 * density.sum() / own_bins)
    must = np.sqrt(np.abs(rest)) * (rest > np.maximum(0.8 * noise, 0.08 * typical))
    may = rest > np.maximum(0.2 * noise, 0.001 * typical)
    if has_line:
        must[peak] += max(must.sum() / 3, 1e-12)
        may[line] = True
    if not must.any():
        return None
    share = np.cumsum(must) / must.sum()
    core_low, core_high = frequency[np.searchsorted(share, (0.01, 0.99))]
    core = core_high - core_low
    slack = max(0.45 * core, (sent.truth.bandwidth - core) / 2 * (not has_line))
    low, high = frequency[np.flatnonzero(may)[[0, -1]]]
    return Outline(frequency, share, max(low, core_low - slack), min(high, core_high + slack))


def fit_to(sent: Transmission, boxes: Boxes, band: Band) -> tuple[Array, Array, Array]:
    """For each box: how much of the signal it holds, how much of it lies on the signal, and the power in it."""
    truth, duration = sent.truth, boxes.end - boxes.start
    held, pure, power = np.zeros((3, len(duration)))
    slack = 6 / (boxes.high - boxes.low)
    pure_in_time = overlap(boxes.start, boxes.end, truth.start - slack, truth.start + truth.count + slack)
    near = np.abs((boxes.low + boxes.high) / 2 - truth.offset) < (boxes.high - boxes.low) / 2 + 2 * truth.bandwidth
    energy = np.r_[0, np.cumsum(np.abs(sent.iq) ** 2 * (band.floor.gain[at(sent, len(band.iq))] > 0), dtype=np.float64)]

    def own(samples: Array) -> Array:
        return np.clip(((samples - truth.start) * sent.rate).astype(np.intp), 0, len(sent.iq))

    # Boxes that saw much the same stretch of it share one outline.
    first, end = own(boxes.window_start), own(boxes.now)
    grain = np.maximum(2 ** np.floor(np.log2(np.maximum(end - first, 1) / 2)), 1)
    views = np.stack([first // grain, end // grain, grain], 1)
    chosen = np.flatnonzero(near & (pure_in_time > 0) & (end - first > 16))
    for view in np.unique(views[chosen], axis=0):
        some = chosen[(views[chosen] == view).all(1)]
        # What comes next counts too, so that the judge does not take one pulse or one tone for the whole.
        ahead = min(end[some[0]] + int(FORESIGHT * sent.rate / truth.bandwidth), len(sent.iq))
        if (shape := outline(sent, first[some[0]], ahead, band)) is None:
            continue
        low, high = boxes.low[some], boxes.high[some]
        inside = energy[own(boxes.end[some])] - energy[own(boxes.start[some])]
        in_band = np.interp(high, shape.frequency, shape.share) - np.interp(low, shape.frequency, shape.share)
        blur = np.maximum(LINE_CYCLES / duration[some], FINEST_HZ / band.sample_rate)
        held[some] = in_band * inside / (energy[end[some]] - energy[first[some]] + 1e-30)
        pure[some] = pure_in_time[some] * overlap(low, high, shape.low - blur, shape.high + blur) * (in_band > 0)
        power[some] = in_band * inside / sent.rate / duration[some]
    return held, pure, power


def at(sent: Transmission, total: int) -> Array:
    """The sample of the band at each of its own."""
    return np.minimum(sent.truth.start + (np.arange(len(sent.iq)) / sent.rate).astype(np.intp), total - 1)


def mean_between(values: Array, first: Array, end: Array) -> Array:
    sums = np.r_[0, np.cumsum(values, dtype=np.float64)]
    first = np.clip(first.astype(np.intp), 0, len(values) - 1)
    end = np.clip(end.astype(np.intp), first + 1, len(values))
    return (sums[end] - sums[first]) / (end - first)


def targets(boxes: Boxes, band: Band) -> Reals:
    """[boxes, 5]: whole, part, backdrop, hang and noise. The last two are logarithms, and NaN where not known."""
    count, width, floor = len(boxes.start), boxes.high - boxes.low, band.floor
    fits = np.zeros((len(band.transmissions) + 1, 3, count))
    for index, sent in enumerate(band.transmissions):
        fits[index] = fit_to(sent, boxes, band)
    held, pure, power = fits.transpose(1, 0, 2)
    best, each = (held * pure + 1e-3 * pure).argmax(0), np.arange(count)
    is_alone = (held > 0.5).sum(0) <= 1
    whole = ramp((held * pure)[best, each], 0.55, 0.8) * is_alone

    total = len(band.iq)
    noise = mean_between(fft.fftshift(floor.noise), (boxes.low + 0.5) * total, (boxes.high + 0.5) * total)
    low, high = floor.passband
    is_passband = overlap(
        np.minimum(boxes.low, low),
        np.maximum(boxes.high, high),
        np.maximum(boxes.low, low),
        np.minimum(boxes.high, high),
    )
    lasts = (boxes.end - boxes.start) / (boxes.now - boxes.window_start) > 0.3
    backdrop = ramp(is_passband, 0.55, 0.75) * (power.sum(0) < 0.3 * noise * width) * lasts * (1 - whole)

    part = ramp(pure[best, each], 0.5, 0.8) * is_alone * (power[best, each] > 0.3 * noise * width)
    hangs = np.array([*(sent.hang for sent in band.transmissions), 1])
    hang = np.where(part > 0.5, np.log10(np.maximum(hangs[best] * width, 3)), math.nan)
    noise = noise * mean_between(floor.gain, boxes.start, boxes.end) / np.maximum(boxes.density, 1e-30)
    under = np.where((part > 0.5) & (not floor.is_clipped), np.log10(np.clip(noise, 1e-8, 1)), math.nan)
    return np.stack([whole, part, backdrop, hang, under], 1).astype(np.float32)
