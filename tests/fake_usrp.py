"""A source that behaves as gr-uhd's does: its setters, its tags, its overflows and its late retunes."""

import time

import numpy as np
from gnuradio import gr, uhd
from harness import tag
from reference import noise, tone

PACKET = 2040
BUFFER_SECONDS = 0.1
"""How far a paced source may fall behind. Then its time stands still, as no radio's buffers are endless."""
BOOT_TIME = 1_800_000_000


class FakeControls:
    """The setters of `uhd.usrp_source`, for a device with two channels. `settings` is by the device's channel."""

    def __init__(self, arguments, stream):
        self.channels, self.settings = stream.channels, {0: {}, 1: {}}

    def of(self, chan):
        return self.settings[self.channels[chan]]

    def set_samp_rate(self, rate):
        self.rate = rate

    def get_samp_rate(self):
        return self.rate

    def get_samp_rates(self):
        return uhd.meta_range_t(2.5e6, 50e6, 2.5e6)

    def set_time_now(self, now, mboard):
        pass

    def get_gain_range(self, chan):
        return uhd.meta_range_t(0, 76, 1)

    def set_gain(self, gain, chan):
        self.of(chan)["gain"] = gain

    def set_normalized_gain(self, share, chan):
        self.settings[chan]["gain"] = 76 * share  # As in gr-uhd, it is not mapped.

    def get_bandwidth_range(self, chan):
        return uhd.meta_range_t(200e3, 56e6, 0)

    def set_bandwidth(self, bandwidth, chan):
        self.of(chan)["bandwidth"] = bandwidth

    def get_bandwidth(self, chan):
        return self.of(chan)["bandwidth"]

    def get_freq_range(self, chan):
        return uhd.meta_range_t(70e6, 6e9, 0)

    def set_center_freq(self, request, chan):
        self.of(chan).update(frequency=request.target_freq, oscillator=request.rf_freq)

    def get_center_freq(self, chan):
        return self.of(chan)["frequency"]


class FakeUsrp(gr.sync_block):
    """`stations` maps a frequency on the air to the samples that are sent there, over and over.

    At each sample in `overflows` it loses that many. A retune is tagged at once, unless it is `untagged` as through
    the command port, and the tuner gets there `lateness` samples afterwards.
    """

    def __init__(
        self, stations, rate, freq, count=None, overflows=None, retunes=None, lateness=0, untagged=False, paced=False
    ):
        super().__init__("fake_usrp", None, [np.complex64])
        self.stations, self.rate, self.count, self.paced = stations, rate, count, paced
        self.overflows, self.retunes = dict(overflows or {}), dict(retunes or {})
        self.lateness, self.untagged = lateness, untagged
        self.asked = self.tuned = freq
        self.settles_at = self.sent = self.lost = 0
        self.owes_tags = True
        self.began = None

    def backlog(self):
        """The seconds of samples that have been taken and not yet sent; less than 0 if the next are not due."""
        if not (self.paced and self.began):
            return 0
        return min(time.monotonic() - self.began - self.sent / self.rate, BUFFER_SECONDS)

    def tune(self, freq):
        # What was due before now is of the old frequency, however late this thread is in making it.
        self.asked, self.settles_at = freq, self.sent + int(max(self.backlog(), 0) * self.rate) + self.lateness
        self.owes_tags |= not self.untagged
        return freq

    def work(self, inputs, outputs):
        if self.sent == self.count:
            return -1
        if self.paced:
            now = time.monotonic()
            self.began = max(self.began or now, now - BUFFER_SECONDS - self.sent / self.rate)
            time.sleep(max(-self.backlog(), 0))
        if self.sent in self.overflows:
            self.lost += self.overflows.pop(self.sent)
            self.owes_tags = True
        if self.sent in self.retunes:
            self.tune(self.retunes.pop(self.sent))
        if self.sent >= self.settles_at:
            self.tuned = self.asked
        clock = self.sent + self.lost
        if self.owes_tags:
            self.owes_tags = False
            whole, rest = divmod(clock, int(self.rate))
            for key, value in (
                ("rx_time", (BOOT_TIME + whole, rest / self.rate)),
                ("rx_rate", self.rate),
                ("rx_freq", self.asked),
            ):
                self.add_item_tag(0, tag(self.nitems_written(0), key, value))

        events = [
            at - self.sent
            for at in (*self.overflows, *self.retunes, self.settles_at, self.count or 0)
            if at > self.sent
        ]
        count = min(len(outputs[0]), PACKET, *events)
        outputs[0][:count] = noise(count, self.sent, 0.01)
        for freq, iq in self.stations.items():
            if abs(offset := (freq - self.tuned) / self.rate) < 0.45:
                turn = np.exp(2j * np.pi * (offset * clock % 1))
                outputs[0][:count] += (
                    0.03 * turn * iq.take(np.arange(clock, clock + count), mode="wrap") * tone(count, offset)
                )
        self.sent += count
        return count
