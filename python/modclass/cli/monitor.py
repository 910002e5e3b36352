import math
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import click

from ..common.choices import Augmentation
from . import options
from .console import complain
from .options import OUTPUT, Hertz, Range


def quieten_drivers() -> None:
    """Their greetings would bury the one line that names a failure. The watchdog passes on GNU Radio's warnings."""
    os.environ["GR_CONF_LOG_LOG_FILE"] = os.devnull
    os.environ["GR_CONF_LOG_LOG_LEVEL"] = "warn"
    os.environ.setdefault("UHD_LOG_CONSOLE_LEVEL", "warning")
    os.environ.setdefault("SOAPY_SDR_LOG_LEVEL", "WARNING")


@contextmanager
def leaving_a_lost_radio() -> Iterator[None]:
    """An ordinary exit would wait for its driver."""
    from ..live.watchdog import RadioLost

    try:
        yield
    except RadioLost as error:
        with suppress(OSError):
            complain(str(error))
            sys.stdout.flush()
        os._exit(1)


@click.command()
@click.option("--uhd", metavar="ARGS", help="A USRP, such as type=b200; '' takes the first.")
@click.option("--soapy", metavar="ARGS", help="A Soapy device, such as driver=rtlsdr.")
@click.option("--zmq", metavar="ADDRESS", help="A ZMQ PUB Sink that sends complex64, such as tcp://127.0.0.1:5555.")
@click.option("--zmq-pull", is_flag=True, help="The sender is a PUSH Sink.")
@click.option("--zmq-tags", is_flag=True, help="The sender has Pass Tags set.")
@click.option("--rate", type=Hertz(positive=True), help="The sample rate.  [default: the radio's nearest to 2M]")
@click.option("--freq", type=Hertz(), help="The frequency to tune to.")
@click.option("--scan", type=Range(), metavar="START:STOP", help="Sweep a range, over and over.")
@click.option("--dwell", type=click.FloatRange(0.02, 3600), default=0.5, help="Seconds to listen at each step.")
@click.option("--settle", type=click.FloatRange(0, 60), default=0.05, help="Seconds to discard after a retune.")
@click.option("--gain", type=float, help="In dB.  [default: automatic where the radio has that]")
@click.option("--bandwidth", type=Hertz(positive=True), help="Of the radio's analogue filter.")
@click.option("--lo-offset", type=Hertz(), help="Put the radio's oscillator, and its DC, this far above the frequency.")
@click.option("--antenna", help="Such as RX2.")
@click.option("--channel", type=click.IntRange(0), default=0, help="Which of the radio's receivers.")
@click.option("--ppm", type=click.FloatRange(-1000, 1000), default=0.0, help="How fast the radio's reference runs.")
@click.option("--duration", type=click.FloatRange(0, min_open=True), help="Stop after this many seconds.")
@options.json_option
@click.option("--each", is_flag=True, help="On a terminal, print each signal in place of the table of emitters.")
@click.option("--interim", is_flag=True, help="Print every record of a long signal, ten a second.")
@click.option(
    "--log", type=OUTPUT, multiple=True, metavar="FILE", help="Add final records to a .jsonl, .csv or .sigmf-meta file."
)
@click.option("--publish", metavar="ADDRESS", help="Send every record as JSON on a ZeroMQ PUB socket.")
@options.extract_option
@options.model_option
@options.systems_option
@options.augment_option
@options.device_option
def monitor(
    uhd: str | None,
    soapy: str | None,
    zmq: str | None,
    zmq_pull: bool,
    zmq_tags: bool,
    rate: float | None,
    freq: float | None,
    scan: tuple[float, float] | None,
    dwell: float,
    settle: float,
    gain: float | None,
    bandwidth: float | None,
    lo_offset: float | None,
    antenna: str | None,
    channel: int,
    ppm: float,
    duration: float | None,
    as_json: bool,
    each: bool,
    interim: bool,
    log: tuple[Path, ...],
    publish: str | None,
    extract: Path | None,
    model: str,
    systems: Path | None,
    augment: Augmentation,
    device: str,
) -> None:
    """Find and name signals live, until Ctrl-C."""
    if [uhd, soapy, zmq].count(None) != 2:
        raise click.UsageError("give one of --uhd, --soapy and --zmq")
    if scan and (freq is not None or zmq is not None):
        raise click.UsageError("--scan tunes the radio, so it goes with neither --freq nor --zmq")
    if zmq is not None and (bandwidth or lo_offset):
        raise click.UsageError("--bandwidth and --lo-offset set the radio, so they do not go with --zmq")

    quieten_drivers()
    from .. import blocks_python as runtime
    from ..live import drivers
    from ..live.radios import Settings
    from ..live.station import Station
    from ..live.sweep import Sweep
    from ..model import as_model, check_model
    from ..recordings.logs import log_kind
    from ..signals import Signal
    from ..systems.loading import load_catalogue
    from .live_view import LiveView

    check_model(model, device, augment)
    catalogue = load_catalogue(systems)
    log_kinds = [log_kind(path) for path in log]
    settings = Settings(rate, gain, antenna, channel, bandwidth, lo_offset or 0)
    if zmq is not None:
        radio = drivers.open_zmq(zmq, settings, zmq_pull, zmq_tags)
    else:
        radio = drivers.open_soapy(soapy or "", settings) if uhd is None else drivers.open_uhd(uhd, settings)
        if freq is None and scan is None:
            raise click.UsageError("give --freq or --scan")
    sweep = Sweep(() if freq is None else (freq,))
    if scan and radio.tuner:
        sweep = Sweep.over(*scan, radio.tuner.usable_hz, dwell)

    with leaving_a_lost_radio(), ExitStack() as outputs:
        view = LiveView(as_json, each, interim)
        logs = [outputs.enter_context(closing(kind(path))) for kind, path in zip(log_kinds, log, strict=True)]
        writers = [view.write]
        if publish:
            from ..live.publisher import Publisher

            writers.append(outputs.enter_context(closing(Publisher(publish))).write)
        if extract:
            extract.mkdir(parents=True, exist_ok=True)

        def record(found: Signal) -> None:
            for opened in logs if found.final else ():
                opened.write(found)

        loaded = as_model(model, device, augment)
        station = Station(radio, loaded, sweep, [record, *writers], complain, settle, ppm, extract)
        station.monitor.set_systems(catalogue)
        runtime.defer_aborts()  # Only now: making a flowgraph sets GNU Radio's own handler.
        for number in (signal.SIGINT, signal.SIGTERM):
            outputs.callback(signal.signal, number, signal.signal(number, lambda *_: station.ending.set()))
        with view.shown():
            view.advance(status := station.run(duration or math.inf, view.show))
    view.finish(status)
