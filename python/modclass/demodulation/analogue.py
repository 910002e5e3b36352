"""Audio from AM, DSB, SSB and FM, one piece after another. Frequencies are in hertz."""

import math

import numpy as np

from .. import modclass_python as native
from ..common.arrays import Reals, Samples
from ..signals import Signal
from .linear import turned
from .results import Demodulated
from .sidebands import CarrierSearch
from .symbols import power_of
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
PIECE_SECONDS = 10
SHARED_AUDIO = 1024
SEARCHED_FRAMES = 500
"""After this many voiced frames, the carrier of SSB is known."""


class AudioReceiver:
    """Places are in samples of the input. Audio sample n is of the instant n / `audio_rate` after the input began."""

    def __init__(self, signal: Signal, modulation: str, longest_wait: float) -> None:
        self.modulation = modulation
        # Without a rate, the signal is taken to be as wide as its usual channel.
        self.hertz = signal.sample_rate or CHANNELS[modulation] / (signal.bandwidth_hz or 1)
        self.audio_rate = AUDIO_RATE if signal.sample_rate else AUDIO_RATE / self.hertz
        self.search = CarrierSearch()
        self.suppressed = 0.0, True
        """The carrier of SSB, and whether it has the upper sideband."""
        self.ahead = np.zeros(0, np.float32)
        """The audio just after the last piece."""
        self.update(signal)
        self.width = (1.5 * self.channel + 2 * CHANNELS["SSB"] * (modulation == "SSB")) / self.hertz
        self.overlap = 1.25 * LEVEL_SECONDS * self.hertz
        self.piece = min(longest_wait, PIECE_SECONDS * self.hertz)

    def update(self, signal: Signal) -> None:
        scale = 1 if signal.sample_rate else self.hertz
        self.middle, self.bandwidth = (signal.offset_hz or 0) * scale, (signal.bandwidth_hz or 0) * scale
        self.carrier = self.middle if signal.carrier_offset_hz is None else signal.carrier_offset_hz * scale
        self.is_broadcast = self.modulation == "FM" and self.bandwidth > BROADCAST_FROM
        least = BROADCAST_CHANNEL if self.is_broadcast else CHANNELS[self.modulation]
        self.channel = min(max(1.15 * self.bandwidth, least), self.hertz)
        self.center, self.power_dbfs = self.carrier / self.hertz, signal.power_dbfs

    def audio_index(self, place: float) -> int:
        return math.ceil(place * AUDIO_RATE / self.hertz)

    def receive(self, window: Baseband, begin: float, end: float) -> Demodulated:
        """What lies from `begin` to `end`, in a window that reaches further."""
        if not len(window.iq):
            return Demodulated(failure="it holds too few samples")
        rate, sideband = self.hertz / window.decimation, None
        if self.modulation == "SSB":
            message, rate, sideband = self.single_sideband(window, rate, window.between(begin, end + self.overlap / 3))
        else:
            half = self.channel / rate / 2
            iq, ratio = native.select_band(window.iq, window.own(self.center), 0.9 * half, 1.2 * half, 5 * half)
            rate *= ratio
            message = self.frequency(iq, rate) if self.modulation == "FM" else self.amplitude(iq, rate)
        top = min(BROADCAST_AUDIO if self.is_broadcast else HIGHEST_TONE, self.channel / (1 if sideband else 2)) / rate
        fine, ratio = native.select_band(message.astype(np.complex64), 0, top, 1.2 * top, 6 * top)
        indices = np.arange(self.audio_index(begin), self.audio_index(end) + SHARED_AUDIO)
        seconds = indices / AUDIO_RATE - window.start / self.hertz
        audio = native.interpolate(fine, seconds * rate * ratio).real.clip(-1, 1)
        if self.modulation == "DSB" and audio[: len(self.ahead)] @ self.ahead < 0:
            audio = -audio  # Its square cannot tell the sign, so that is kept from the piece before.
        audio, self.ahead = np.split(audio, [-SHARED_AUDIO])
        return Demodulated(self.modulation, audio=audio, audio_rate=self.audio_rate, sideband=sideband)

    def frequency(self, iq: Samples, rate: float) -> Reals:
        """Narrow FM is left flat, as the decoders of its modems need it."""
        swing = native.discriminate(iq) * np.float32(rate / (self.channel / 2))
        swing = (swing + np.append(swing[0], swing[:-1])) / 2  # At the samples, and not between them.
        swing -= level_of(swing, rate)
        if not self.is_broadcast:
            return swing
        response = 1 + 2j * np.pi * DE_EMPHASIS_SECONDS * np.fft.rfftfreq(
            size := 1 << len(swing).bit_length(), 1 / rate
        )
        return np.fft.irfft(np.fft.rfft(swing, size) / response)[: len(swing)].astype(np.float32)

    def amplitude(self, iq: Samples, rate: float) -> Reals:
        """A synchronous detector, which a faded or a reduced carrier does not distort."""
        order, iq = 1 + (self.modulation == "DSB"), iq / np.float32(self.amplitude_of(iq))
        span = CARRIER_SECONDS[self.modulation] * rate
        phase = native.track_line(iq**order, 0, order * CARRIER_ERROR / rate, span) / order
        message = turned(iq, -phase).real
        if self.modulation == "AM":
            return 0.7 * (message / np.maximum(level_of(message, rate), 0.3 * np.abs(message).mean() + 1e-30) - 1)
        return message / HEADROOM

    def amplitude_of(self, iq: Samples) -> float:
        """Of the whole signal so far, so that the gain does not follow each syllable."""
        return (math.sqrt(power_of(iq).mean()) if self.power_dbfs is None else 10 ** (self.power_dbfs / 20)) + 1e-30

    def single_sideband(self, window: Baseband, rate: float, fresh: Baseband) -> tuple[Reals, float, str]:
        half = min(self.bandwidth or self.channel, self.hertz) / 2
        if len(self.search.periods) < SEARCHED_FRAMES and len(fresh.iq):
            tuned = native.mix(fresh.iq, -window.own(self.middle / self.hertz))
            self.search.listen(tuned, rate, self.middle, 2 * half)
            self.suppressed = self.search.carrier(self.middle - half, self.middle + half)
        carrier, is_upper = self.suppressed
        reach = self.channel / 2 / rate
        middle = window.own(carrier / self.hertz) + (reach if is_upper else -reach)
        iq, ratio = native.select_band(window.iq, middle, 0.92 * reach, reach, 6 * reach)
        # The mixer keeps its phase from one window to the next.
        phase = -window.own(carrier / self.hertz) * window.start / window.decimation
        iq = native.mix(iq, (reach if is_upper else -reach) / ratio, phase % 1)
        return iq.real / np.float32(HEADROOM * self.amplitude_of(iq)), rate * ratio, "USB" if is_upper else "LSB"


def level_of(values: Reals, rate: float) -> Reals:
    total, count = (
        native.moving_mean(native.moving_mean(each, LEVEL_SECONDS * rate), LEVEL_SECONDS * rate)
        for each in (values, np.ones_like(values))
    )
    return total / count
