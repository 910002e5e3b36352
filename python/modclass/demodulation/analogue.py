"""Audio from AM, DSB, SSB and FM, one piece after another. Frequencies are in hertz."""

import math

import numpy as np

from .. import modclass_python as native
from ..common.arrays import Reals, Samples, power_of
from ..signals import Signal
from .linear import turned
from .results import Demodulated
from .sidebands import CarrierSearch
from .tuner import Baseband

AUDIO_RATE = 48_000
CHANNELS = {"AM": 8000, "DSB": 8000, "SSB": 3000, "FM": 12_000}
"""A box may hold only the loud part of a voice, so at least this much is taken."""
BROADCAST_FROM = 60_000
BROADCAST_CHANNEL = 200_000
BROADCAST_AUDIO = 15_000
DE_EMPHASIS_SECONDS = 50e-6
HIGHEST_TONE = 20_000
LEVEL_SECONDS = 0.06
"""The carrier's level, and FM's mean frequency, are averaged twice over this."""
CARRIER_SECONDS = {"AM": 0.03, "DSB": 0.12}
CARRIER_ERROR = 300
HEADROOM = 8
"""The peaks of a voice over its mean level."""
SQUELCH = 0.05
"""Under this share of the signal's mean power, it has faded or ended, and the noise is turned down."""
SQUELCH_SECONDS = 0.01
PIECE_SECONDS = 10
SHARED_AUDIO = 1024


def level_of(values: Reals, rate: float) -> Reals:
    total, count = (
        native.moving_mean(native.moving_mean(each, LEVEL_SECONDS * rate), LEVEL_SECONDS * rate)
        for each in (values, np.ones_like(values))
    )
    return total / count


def de_emphasised(message: Reals, rate: float) -> Reals:
    size = 1 << len(message).bit_length()
    response = 1 + 2j * np.pi * DE_EMPHASIS_SECONDS * np.fft.rfftfreq(size, 1 / rate)
    return np.fft.irfft(np.fft.rfft(message, size) / response)[: len(message)].astype(np.float32)


def detect_frequency(iq: Samples, rate: float, channel: float) -> Reals:
    """The edges of the channel are full scale."""
    steps = native.discriminate(iq) * (rate / channel)
    swing = steps + np.append(steps[0], steps[:-1])  # At the samples, and not between them.
    swing *= np.minimum(native.moving_mean(power_of(iq), SQUELCH_SECONDS * rate) / SQUELCH, 1)
    return swing - level_of(swing, rate)


def detect_amplitude(iq: Samples, rate: float, modulation: str) -> Reals:
    """A synchronous detector, which a faded or a reduced carrier does not distort."""
    order = 2 if modulation == "DSB" else 1
    phase = native.track_line(iq**order, 0, order * CARRIER_ERROR / rate, CARRIER_SECONDS[modulation] * rate) / order
    message = turned(iq, -phase).real
    if modulation == "DSB":
        return message / HEADROOM
    level = level_of(message, rate)
    return 0.7 * (message - level) / np.maximum(level, math.sqrt(SQUELCH))


class AudioReceiver:
    """Places are in samples of the input. Audio sample n is of the instant n / `audio_rate` after the input began."""

    def __init__(self, signal: Signal, modulation: str, longest_wait: float) -> None:
        self.modulation = modulation
        # Without a rate, the signal is taken to be as wide as its usual channel.
        self.hertz = signal.sample_rate or CHANNELS[modulation] / (signal.bandwidth_hz or 1)
        self.audio_rate = AUDIO_RATE if signal.sample_rate else AUDIO_RATE / self.hertz
        self.search = CarrierSearch()
        self.energy, self.samples = 0.0, 0
        self.ahead = np.zeros(0, np.float32)
        """The audio just after the last piece."""
        self.update(signal)
        self.width = (1.5 * self.channel + 2 * CHANNELS["SSB"] * (modulation == "SSB")) / self.hertz
        self.overlap = 1.25 * LEVEL_SECONDS * self.hertz
        self.piece = min(longest_wait, PIECE_SECONDS * self.hertz)

    def update(self, signal: Signal) -> None:
        scale = 1 if signal.sample_rate else self.hertz
        self.middle, self.bandwidth = (signal.offset_hz or 0) * scale, (signal.bandwidth_hz or 0) * scale
        self.center = (
            self.middle if signal.carrier_offset_hz is None else signal.carrier_offset_hz * scale
        ) / self.hertz
        self.is_broadcast = self.modulation == "FM" and self.bandwidth > BROADCAST_FROM
        least = BROADCAST_CHANNEL if self.is_broadcast else CHANNELS[self.modulation]
        self.channel = min(max(1.15 * self.bandwidth, least), self.hertz)

    def receive(self, window: Baseband, begin: float, end: float) -> Demodulated:
        """What lies from `begin` to `end`, in a window that reaches further."""
        if not len(window.iq):
            return Demodulated(failure="it holds too few samples")
        is_single = self.modulation == "SSB"
        message, rate = self.single_sideband(window) if is_single else self.double_sideband(window)
        top = min(BROADCAST_AUDIO if self.is_broadcast else HIGHEST_TONE, self.channel / (1 if is_single else 2)) / rate
        fine, ratio = native.select_band(message.astype(np.complex64), 0, top, 1.2 * top, 6 * top)
        first, last = (audio_index(place, self.hertz) for place in (begin, end))
        seconds = np.arange(first, last + SHARED_AUDIO) / AUDIO_RATE - window.start / self.hertz
        audio = native.interpolate(fine, seconds * rate * ratio).real.clip(-1, 1)
        if self.modulation == "DSB" and audio[: len(self.ahead)] @ self.ahead < 0:
            audio = -audio  # Its square cannot tell the sign, so that is kept from the piece before.
        audio, self.ahead = np.split(audio, [-SHARED_AUDIO])
        sideband = self.search.sideband if is_single else None
        return Demodulated(self.modulation, audio=audio, audio_rate=self.audio_rate, sideband=sideband)

    def at_unit_power(self, iq: Samples) -> Samples:
        """By the whole signal so far, so that the gain does not follow each syllable."""
        self.energy, self.samples = self.energy + float(power_of(iq).sum(dtype=float)), self.samples + len(iq)
        return iq / np.float32(math.sqrt(self.energy / self.samples) + 1e-15)

    def double_sideband(self, window: Baseband) -> tuple[Reals, float]:
        """The message and its rate. Narrow FM is left flat, as the decoders of its modems need it."""
        rate = self.hertz / window.decimation
        half = self.channel / rate / 2
        iq, ratio = native.select_band(window.iq, window.own(self.center), 0.9 * half, 1.2 * half, 5 * half)
        iq, rate = self.at_unit_power(iq), rate * ratio
        if self.modulation != "FM":
            return detect_amplitude(iq, rate, self.modulation), rate
        message = detect_frequency(iq, rate, self.channel)
        return de_emphasised(message, rate) if self.is_broadcast else message, rate

    def single_sideband(self, window: Baseband) -> tuple[Reals, float]:
        rate = self.hertz / window.decimation
        tuned = native.mix(window.iq, -window.own(self.middle / self.hertz))
        self.search.listen(tuned, rate, self.middle, min(self.bandwidth or self.channel, self.hertz))
        carrier, half = window.own(self.search.carrier / self.hertz), self.channel / rate / 2
        side = half if self.search.sideband == "USB" else -half
        iq, ratio = native.select_band(window.iq, carrier + side, 0.92 * half, half, 6 * half)
        # The mixer keeps its phase from one window to the next.
        iq = native.mix(self.at_unit_power(iq), side / ratio, -carrier * window.start / window.decimation % 1)
        return iq.real / HEADROOM, rate * ratio


def audio_index(place: float, sample_rate: float) -> int:
    """Of the first audio sample from a place in the input on."""
    return math.ceil(place * AUDIO_RATE / sample_rate)
