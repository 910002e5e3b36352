import math
import os
import signal
from contextlib import ExitStack, closing
from pathlib import Path

import click

from ..common.choices import Augmentation
from . import options
from .options import OUTPUT, Hertz, Range

DEFAULT_RATE = 2e6
MOST_SCAN_STEPS = 100_000


@click.command()
@click.option("--uhd", metavar="ARGS", help="A USRP, such as type=b200; '' takes the first.")
@click.option("--soapy", metavar="ARGS", help="A Soapy device, such as driver=rtlsdr.")
@click.option("--zmq", metavar="ADDRESS", help="A ZMQ PUB Sink that sends complex64, such as tcp://127.0.0.1:5555.")
@click.option("--zmq-pull", is_flag=True, help="The sender is a PUSH Sink.")
@click.option("--zmq-tags", is_flag=True, help="The sender has Pass Tags set.")
@click.option("--rate", type=Hertz(positive=True), help="The sample rate.  [default: 2M for a radio]")
@click.option("--freq", type=Hertz(), help="The frequency to tune to.")
@click.option("--scan", type=Range(), metavar="START:STOP", help="Sweep a range, over and over.")
@click.option("--dwell", type=click.FloatRange(0.02, 3600), default=0.5, help="Seconds at each step of a scan.")
@click.option("--settle", type=click.FloatRange(0, 60), default=0.05, help="Seconds to discard after a retune.")
@click.option("--gain", type=float, help="In dB.  [default: half for UHD, automatic for Soapy]")
@click.option("--antenna", help="Such as RX2.")
@click.option("--channel", type=click.IntRange(0), default=0, help="Which of the radio's receivers.")
@click.option("--ppm", type=click.FloatRange(-1000, 1000), default=0.0, help="How fast the radio's reference runs.")
@click.option("--duration", type=click.FloatRange(0, min_open=True), help="Stop after this many seconds.")
@options.json_option
@click.option("--interim", is_flag=True, help="Print every record of a long signal, ten a second.")
@click.option(
    "--log", type=OUTPUT, multiple=True, metavar="FILE", help="Add final records to a .jsonl, .csv or .sigmf-meta file."
)
@click.option("--publish", metavar="ADDRESS", help="Send every record as JSON on a ZeroMQ PUB socket.")
@options.extract_option
@options.model_option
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
    antenna: str | None,
    channel: int,
    ppm: float,
    duration: float | None,
    as_json: bool,
    interim: bool,
    log: tuple[Path, ...],
    publish: str | None,
    extract: Path | None,
    model: str,
    augment: Augmentation,
    device: str,
) -> None:
    """Find and name signals live, until Ctrl-C."""
    if [uhd, soapy, zmq].count(None) != 2:
        raise click.UsageError("give one of --uhd, --soapy and --zmq")
    if scan and (freq is not None or zmq is not None):
        raise click.UsageError("--scan tunes the radio, so it goes with neither --freq nor --zmq")
    if scan and (dwell <= settle or scan[1] - scan[0] > MOST_SCAN_STEPS * (rate or DEFAULT_RATE)):
        raise click.UsageError(f"--dwell must be longer than --settle, and a scan has at most {MOST_SCAN_STEPS} steps")

    # Standard output is for results, and a driver's greeting would bury the one line that names a failure.
    os.environ["GR_CONF_LOG_LOG_FILE"] = "stderr"
    os.environ.setdefault("GR_CONF_LOG_LOG_LEVEL", "warn")
    os.environ.setdefault("UHD_LOG_CONSOLE_LEVEL", "warning")
    from ..live import radios
    from ..live.station import Station, Sweep
    from ..model import as_model, check_model
    from ..recordings.logs import log_kind
    from ..signals import Signal
    from .console import complain
    from .live_view import LiveView

    check_model(model, device, augment)
    log_kinds = [log_kind(path) for path in log]
    settings = radios.Settings(rate or (DEFAULT_RATE if zmq is None else 1), gain, antenna, channel)
    if zmq is not None:
        radio = radios.open_zmq(zmq, settings, zmq_pull, zmq_tags)
    else:
        radio = radios.open_soapy(soapy or "", settings) if uhd is None else radios.open_uhd(uhd, settings)
        if freq is None and scan is None:
            raise click.UsageError("give --freq or --scan")
    if radio.sample_rate == 1 and not zmq_tags:
        complain("the sample rate is unknown and taken as 1, so frequencies are in cycles per sample; pass --rate")
    sweep = Sweep.over(*scan, radio.sample_rate, dwell) if scan else Sweep(() if freq is None else (freq,))

    with ExitStack() as outputs:
        view = LiveView(as_json, interim)
        logs = [outputs.enter_context(closing(kind(path))) for kind, path in zip(log_kinds, log, strict=True)]
        writers = [view.write]
        if publish:
            from ..live.publisher import Publisher

            writers.append(outputs.enter_context(closing(Publisher(publish))).write)
        if extract:
            extract.mkdir(parents=True, exist_ok=True)

        def report(found: Signal) -> None:
            for write in [each.write for each in logs if found.final] + writers:
                write(found)

        station = Station(radio, as_model(model, device, augment), sweep, report, settle, ppm, extract)
        for number in (signal.SIGINT, signal.SIGTERM):
            outputs.callback(signal.signal, number, signal.signal(number, lambda *_: station.ending.set()))
        view.finish(station.run(duration or math.inf, view.show))
