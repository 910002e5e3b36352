"""The symbols of FSK and OOK, without a carrier's phase."""

from typing import NamedTuple

import numpy as np

from .. import modclass_python as native
from ..common.arrays import Reals, Samples, power_of
from .symbols import Flags, Symbols, Times, changes_of, clock_phase, instants_of, presence, sampled

OVERSAMPLING = 4
CLOCK_SPAN = 384
PULSE_CLOCK_SPAN = 48
"""In symbols. A remote's repeats need not keep to one clock."""
ORTHOGONAL = 0.85
"""From this spacing over the symbol rate, a filter for each tone does better than a discriminator."""
EYE_SYMBOLS = 1024
"""The levels are fitted anew this often, since the carrier may drift."""
EYE_MARGIN = 2
OVERLAP = 0.12
"""A first guess at what a shaped pulse leaves on each neighbour."""


class Channel(NamedTuple):
    """A signal that is tuned and filtered."""

    iq: Samples
    rate: float
    """Its samples for each of the input's."""
    period: float
    """Of a symbol, in its own samples."""


def channel_of(iq: Samples, center: float, half_width: float, rate: float) -> Channel:
    half_width = min(half_width, 1)
    least_rate = max(OVERSAMPLING * rate, 3.5 * half_width)
    tuned, ratio = native.select_band(iq, center, 0.8 * half_width, 1.45 * half_width, least_rate)
    return Channel(native.normalise(tuned[None])[0], ratio, ratio / rate)


def eye_of(values: Reals, present: Flags, levels: int) -> native.Eye:
    """Its `isolated` symbols have a margin at each end."""
    padded = np.zeros((2, len(values) + 2 * EYE_MARGIN), np.float32)
    padded[0, EYE_MARGIN:-EYE_MARGIN], padded[1, EYE_MARGIN:-EYE_MARGIN] = values, present
    padded[0, :EYE_MARGIN], padded[0, -EYE_MARGIN:] = values[0], values[-1]
    return native.fit_eye(padded[0], padded[1], levels, OVERLAP)


def on_levels(values: Reals, present: Flags, levels: int) -> Reals:
    """Shifted, scaled and freed of their neighbours' overlap, so that they lie near ±1, ±3 and so on."""
    soft, blocks = np.empty_like(values), max(len(values) // EYE_SYMBOLS, 1)
    for block in range(blocks):
        part = slice(block * len(values) // blocks, (block + 1) * len(values) // blocks)
        eye = eye_of(values[part], present[part], levels)
        if eye.transitions and eye.deviation > 0:
            soft[part] = 2 * eye.isolated[EYE_MARGIN:-EYE_MARGIN]
        else:  # One level is held throughout, so only the rest can tell which it is.
            soft[part] = values[part] * ((levels - 1) / (np.abs(values[part]).mean() + 1e-30))
    return soft.clip(-2 * levels, 2 * levels)


def instants_between(changes: Reals, period: float, span: float) -> Times:
    return instants_of(clock_phase(changes, period, span) + 0.5)


def by_discriminator(channel: Channel, tones: int) -> Symbols:
    """Integrates the frequency over each symbol."""
    iq, ratio, period = channel
    present = presence(power_of(iq), 4 * period)
    frequency = native.moving_mean(native.discriminate(iq), period)
    changes = changes_of(frequency, period / 4) * present
    np.minimum(changes, 8 * changes.sum() / (present.sum() + 1), out=changes)  # A click is no transition.
    instants = instants_between(changes, period, CLOCK_SPAN)
    present = present[instants.astype(np.intp)]
    # Each frequency lies between its sample and the next.
    return Symbols(on_levels(sampled(frequency, instants), present, tones), (instants + 0.5) / ratio, present)


def by_tone_filters(channel: Channel, tones: int, deviation: float) -> Symbols:
    """The ideal noncoherent receiver. The deviation is in cycles per sample of the input."""
    iq, ratio, period = channel
    offsets = np.linspace(-deviation, deviation, tones) / ratio
    strengths = np.abs([native.moving_mean(native.mix(iq, -offset), period) for offset in offsets])
    # One filter holds all of a symbol only while it is aligned with it.
    instants = instants_of(clock_phase(np.square(np.square(strengths)).sum(0) ** 0.5, period, CLOCK_SPAN))
    at_symbols = np.array([sampled(strength, instants) for strength in strengths]).clip(0)
    best = at_symbols.max(0)
    present = presence(np.square(best), 4)
    if tones == 2:
        soft = (at_symbols[1] - at_symbols[0]) / (np.abs(at_symbols[1] - at_symbols[0])[present].mean() + 1e-30)
    else:  # The nearer the second tone comes to the best, the nearer to a boundary.
        second, first = np.argsort(at_symbols, 0)[-2:]
        doubt = np.square(at_symbols[second, np.arange(len(best))] / (best + 1e-30))
        soft = 2 * first - (tones - 1) + 0.99 * doubt * np.sign(second - first)
    return Symbols(soft.astype(np.float32), instants / ratio, present)


def tone_symbols(
    iq: Samples, band: native.Band, tones: int, rate: float, middle: float, deviation: float | None
) -> Symbols:
    channel = channel_of(iq, middle, deviation + rate / 2 if deviation else max(band.width, rate) / 2, rate)
    if deviation and 2 * deviation / (tones - 1) > ORTHOGONAL * rate:
        return by_tone_filters(channel, tones, deviation)
    return by_discriminator(channel, tones)


def on_and_off(envelope: Reals) -> tuple[float, float]:
    """The mean levels of the pulses and of the gaps, by Lloyd's method."""
    total = float(envelope.sum())
    on, off = float(envelope @ envelope) / (total + 1e-30), 0.0
    for _ in range(3):
        is_on = envelope > (on + off) / 2
        count, above = np.count_nonzero(is_on), float(envelope @ is_on)
        on, off = above / max(count, 1), (total - above) / max(len(envelope) - count, 1)
    return on, off


def pulse_symbols(iq: Samples, band: native.Band, rate: float, carrier: float) -> Symbols:
    tuned, ratio, period = channel_of(iq, carrier, max(band.width / 2, rate), rate)
    envelope = native.moving_mean(np.abs(tuned), 0.6 * period)
    instants = instants_between(changes_of(envelope, period / 4), period, PULSE_CLOCK_SPAN)
    values = sampled(envelope, instants)
    on, off = on_and_off(values)
    return Symbols((2 * values - on - off) / (on - off + 1e-30), instants / ratio, np.ones(len(values), bool))
