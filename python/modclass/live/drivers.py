"""Opening a radio through UHD, Soapy or ZeroMQ."""

import math
import re
import time
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from gnuradio import gr

from ..errors import RadioError
from .radios import USABLE_BAND, USUAL_RATE, Radio, Ranges, Settings, Tuner, driver_errors

RTL_BLOCK_BYTES = 16384
RTL_BUFFER_SECONDS = 0.02
RTL_DIRECT_SAMPLING = ((0.0, 28.8e6),)
USB_DEVICES = Path("/sys/bus/usb/devices")


def uhd_ranges(setting: str, unit: str, told: Any) -> Ranges:
    return Ranges(setting, unit, ((told.start(), told.stop()),))


def open_uhd(arguments: str, settings: Settings) -> Radio:
    """The wanted channel is the stream's only one, so its number in each call is 0."""
    name = f"UHD '{arguments}'"
    with driver_errors(name):
        from gnuradio import uhd

        source = uhd.usrp_source(arguments, uhd.stream_args(cpu_format="fc32", channels=[settings.channel]))
        # Not checked against the range, which on a B200 grows as UHD changes the master clock to suit the rate.
        source.set_samp_rate(settings.sample_rate or source.get_samp_rates().clip(USUAL_RATE, True))
        source.set_time_now(uhd.time_spec(time.time()), uhd.ALL_MBOARDS)  # So that rx_time is UTC.
        if settings.antenna:
            source.set_antenna(settings.antenna, 0)
        # Not set_normalized_gain(), which alone takes the device's number for the channel.
        gains = uhd_ranges("gain", "dB", source.get_gain_range(0))
        source.set_gain(sum(gains.spans[0]) / 2 if settings.gain is None else gains.checked(settings.gain), 0)
        rate = source.get_samp_rate()
        usable = USABLE_BAND * rate
        if settings.bandwidth:
            bandwidths = uhd_ranges("bandwidth", "Hz", source.get_bandwidth_range(0))
            source.set_bandwidth(bandwidths.checked(settings.bandwidth), 0)
            usable = min(usable, around_the_offset(source.get_bandwidth(0), settings.lo_offset))
        frequencies = uhd_ranges("frequency", "Hz", source.get_freq_range(0))

    def tune(hertz: float) -> float:
        source.set_center_freq(uhd.tune_request(hertz, settings.lo_offset) if settings.lo_offset else hertz, 0)
        return float(source.get_center_freq(0))

    return Radio(name, source, rate, Tuner(tune, usable, frequencies))


def around_the_offset(band: float, lo_offset: float) -> float:
    """The widest band that is centred on the wanted frequency, within one that is centred on the oscillator."""
    if 2 * abs(lo_offset) >= band:
        raise RadioError(f"--lo-offset must be under {band / 2:.10g} Hz, or the wanted frequency is out of the band")
    return band - 2 * abs(lo_offset)


def soapy_ranges(setting: str, unit: str, told: Iterable[Any]) -> Ranges:
    return Ranges(setting, unit, tuple((each.minimum(), each.maximum()) for each in told))


def rtl_stream_arguments(sample_rate: float) -> str:
    """SoapyRTLSDR's own buffers hold back half a second at 250 kS/s. These are short, and hold a second in all."""
    blocks = math.ceil(2 * sample_rate * RTL_BUFFER_SECONDS / RTL_BLOCK_BYTES)
    return f"bufflen={blocks * RTL_BLOCK_BYTES},buffers={round(1 / RTL_BUFFER_SECONDS)}"


def set_soapy_gain(source: Any, channel: int, gain: float | None) -> None:
    if source.has_gain_mode(channel):
        source.set_gain_mode(channel, gain is None)
        if gain is None:
            return
    gains = soapy_ranges("gain", "dB", [source.get_gain_range(channel)])
    ((low, high),) = gains.spans
    # At half of its range a HackRF turns on its first amplifier, which a strong signal can destroy.
    source.set_gain(channel, low + (high - low) / 3 if gain is None else gains.checked(gain))


def set_soapy_bandwidth(source: Any, channel: int, bandwidth: float) -> None:
    """A device with a list of filters takes the one that suits."""
    if not (ends := [end for each in source.get_bandwidth_range(channel) for end in (each.minimum(), each.maximum())]):
        raise RadioError("it has no filter for --bandwidth to set")
    source.set_bandwidth(channel, Ranges("bandwidth", "Hz", ((min(ends), max(ends)),)).checked(bandwidth))


def may_be_rtl_blog_v4(source: Any) -> bool:
    """librtlsdr knows that dongle by its name on the USB, which gr-soapy does not pass on."""
    is_plugged_in = any(name.read_bytes().startswith(b"Blog V4") for name in USB_DEVICES.glob("*/product"))
    return is_plugged_in and any(setting.key == "direct_samp" for setting in source.get_setting_info())


def soapy_frequencies(source: Any, channel: int, arguments: str) -> Ranges:
    """SoapyRTLSDR gives the range of the tuner chip, even where that is bypassed or has an upconverter before it."""
    if re.search(r"\bdirect_samp\s*=\s*[12]", arguments):
        return Ranges("frequency", "Hz", RTL_DIRECT_SAMPLING)
    told = soapy_ranges("frequency", "Hz", source.get_frequency_range(channel))
    if may_be_rtl_blog_v4(source):
        return replace(told, spans=tuple((0.0, highest) for _, highest in told.spans))
    return told


def open_soapy(arguments: str, settings: Settings) -> Radio:
    """gr-soapy streams channels from 0 up, so those below the wanted one are opened too."""
    name, channel, count = f"Soapy '{arguments}'", settings.channel, settings.channel + 1
    is_rtl = re.search(r"\bdriver\s*=\s*rtlsdr\b", arguments)
    stream_arguments = rtl_stream_arguments(settings.sample_rate or USUAL_RATE) if is_rtl else ""
    with driver_errors(name):
        from gnuradio import soapy

        source = soapy.source(arguments, "fc32", count, "", stream_arguments, [""] * count, [""] * count)
        rates = soapy_ranges("sample rate", "S/s", source.get_sample_rate_range(channel))
        source.set_sample_rate(channel, rates.checked(settings.sample_rate or rates.nearest(USUAL_RATE)))
        if settings.antenna:
            source.set_antenna(channel, settings.antenna)
        set_soapy_gain(source, channel, settings.gain)
        rate = source.get_sample_rate(channel)
        usable = USABLE_BAND * rate
        if settings.bandwidth:
            set_soapy_bandwidth(source, channel, settings.bandwidth)
            usable = min(usable, source.get_bandwidth(channel) or usable)
        usable = around_the_offset(usable, settings.lo_offset)
        frequencies = soapy_frequencies(source, channel, arguments)

    def tune(hertz: float) -> float:
        source.set_frequency(channel, hertz)
        return float(source.get_frequency(channel))

    tuner = Tuner(tune, usable, frequencies, settings.lo_offset)
    return Radio(name, source, rate, tuner, channel, tuple(range(channel)))


def open_zmq(address: str, settings: Settings, pull: bool, tags: bool) -> Radio:
    """Samples of complex64 from GNU Radio's ZMQ PUB Sink, or its PUSH Sink."""
    name = f"ZeroMQ '{address}'"
    with driver_errors(name):
        from gnuradio import zeromq

        source = (zeromq.pull_source if pull else zeromq.sub_source)(gr.sizeof_gr_complex, 1, address, 100, tags)

    def explain(cause: str) -> str:
        if "header" in cause:
            return "a message has no tags; leave out --zmq-tags, or set the sender's Pass Tags"
        if "vector sizes" in cause:
            cure = "" if tags else "; add --zmq-tags if the sender has Pass Tags set"
            return f"a message is not a whole number of complex64 samples{cure}"
        return cause

    return Radio(name, source, settings.sample_rate or 1, None, may_tag_rate=tags, explain=explain)
