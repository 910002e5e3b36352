"""UHD, Soapy and ZeroMQ sources behind one face."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from gnuradio import gr

from ..errors import RadioError


@dataclass(frozen=True)
class Settings:
    """What is None is left to the device, but for the gain: half of UHD's range, or Soapy's automatic gain."""

    sample_rate: float
    gain: float | None = None
    antenna: str | None = None
    channel: int = 0


@dataclass(frozen=True)
class Radio:
    source: Any
    sample_rate: float
    """What the device made of the rate that was asked for."""
    tune: Callable[[float], float]
    """Returns the frequency that was reached."""
    port: int = 0
    spare_ports: tuple[int, ...] = ()


@contextmanager
def driver_errors(doing: str) -> Iterator[None]:
    try:
        yield
    except (RuntimeError, ValueError, IndexError, ImportError) as error:
        cause = " ".join(str(error).split())
        is_absent = re.search("no .*devices? found|no match", cause, re.IGNORECASE)
        raise RadioError(f"{doing}: {'no device found' if is_absent else cause}") from error


def open_uhd(arguments: str, settings: Settings) -> Radio:
    with driver_errors(f"UHD '{arguments}'"):
        from gnuradio import uhd

        source = uhd.usrp_source(arguments, uhd.stream_args(cpu_format="fc32", channels=[settings.channel]))
        source.set_samp_rate(settings.sample_rate)
        source.set_time_now(uhd.time_spec(time.time()), uhd.ALL_MBOARDS)  # So that rx_time is UTC.
        if settings.antenna:
            source.set_antenna(settings.antenna, 0)
        if settings.gain is None:
            source.set_normalized_gain(0.5, 0)
        else:
            source.set_gain(settings.gain, 0)

    def tune(hertz: float) -> float:
        with driver_errors(f"tuning to {hertz:.10g} Hz"):
            source.set_center_freq(hertz, 0)
            return float(source.get_center_freq(0))

    return Radio(source, source.get_samp_rate(), tune)


def open_soapy(arguments: str, settings: Settings) -> Radio:
    """gr-soapy streams channels from 0 up, so those below the wanted one are opened too."""
    channel, count = settings.channel, settings.channel + 1
    with driver_errors(f"Soapy '{arguments}'"):
        from gnuradio import soapy

        source = soapy.source(arguments, "fc32", count, "", "", [""] * count, [""] * count)
        source.set_sample_rate(channel, settings.sample_rate)
        if settings.antenna:
            source.set_antenna(channel, settings.antenna)
        if source.has_gain_mode(channel):
            source.set_gain_mode(channel, settings.gain is None)
        if settings.gain is not None:
            source.set_gain(channel, settings.gain)

    def tune(hertz: float) -> float:
        with driver_errors(f"tuning to {hertz:.10g} Hz"):
            source.set_frequency(channel, hertz)
            return float(source.get_frequency(channel))

    return Radio(source, source.get_sample_rate(channel), tune, channel, tuple(range(channel)))


def open_zmq(address: str, settings: Settings, pull: bool, tags: bool) -> Radio:
    """Samples of complex64 from GNU Radio's ZMQ PUB Sink, or its PUSH Sink. The sender does the tuning."""
    with driver_errors(f"ZeroMQ '{address}'"):
        from gnuradio import zeromq

        source = (zeromq.pull_source if pull else zeromq.sub_source)(gr.sizeof_gr_complex, 1, address, 100, tags)
    return Radio(source, settings.sample_rate, lambda hertz: hertz)
