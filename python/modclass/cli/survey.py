import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..errors import ModclassError
from . import options
from .console import complain
from .guards import check_picture
from .options import OUTPUT

if TYPE_CHECKING:
    from ..recordings import Overrides


@contextmanager
def outliving_the_sender() -> Iterator[None]:
    """Ctrl-C reaches a whole pipeline. The first only stops the sender, whose last records are still to come."""

    def wait_for_the_end(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's own handler may not run until a read returns.
        complain("waiting for the pipe to end; press Ctrl-C again to give up")

    before = signal.signal(signal.SIGINT, wait_for_the_end)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def is_piped() -> bool:
    return not (sys.stdin.isatty() or sys.stdin.seekable())


@click.command()
@click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")
@options.json_option
@click.option("--csv", "as_csv", is_flag=True, help="Comma-separated values with a heading, and nothing else.")
@click.option("--plot", type=OUTPUT, metavar="OUT.png", help="Draw each channel's occupancy over time.")
@options.model_option
@options.systems_option
@options.recording_options
@options.device_option
def survey(
    inputs: tuple[str, ...],
    as_json: bool,
    as_csv: bool,
    plot: Path | None,
    model: str,
    systems: Path | None,
    overrides: "Overrides",
    device: str,
) -> None:
    """Give one row for each emitter: what is on the air, how often and for how long.

    INPUT is a recording, or a .jsonl, .csv or .sigmf-meta log. All of them make one survey.
    - is JSON lines on standard input, or with --format raw samples.
    """
    if as_json and as_csv:
        raise click.UsageError("give only one of --json and --csv")
    check_picture(plot, inputs)

    from ..model import as_model
    from ..recordings import Overrides
    from ..survey import Survey
    from ..systems.loading import load_catalogue
    from .survey_inputs import Recordings, add_logs
    from .survey_printer import print_survey

    found = Survey(occupancy=plot is not None)
    if systems:
        load_catalogue(systems)  # A mistake there would fail every file.
    with outliving_the_sender() if "-" in inputs and is_piped() else nullcontext():
        others, succeeded = add_logs(found, inputs, is_stdin_raw=overrides.sample_type is not None)
        recordings = Recordings(found, others, overrides, systems)
        if recordings.jobs:
            recordings.run_here(as_model(model, device))
    if succeeded and not others and (overrides != Overrides() or systems or model != "default"):
        complain("logs are taken as they were written, so the options for recordings changed nothing")
    succeeded &= recordings.succeeded
    if (rows := found.rows()) or succeeded:
        print_survey(rows, found.forgotten, "json" if as_json else "csv" if as_csv else "table")
        if not (rows or as_json or as_csv):
            complain("no signals were found")
        if plot and not found.has_one_clock:
            raise ModclassError(f"{plot}: not drawn, as only some inputs have a date or a sample rate; plot them apart")
        if plot:
            from ..presentation.plots.occupancy import draw_occupancy

            others_named = f" and {len(inputs) - 1} more" if inputs[1:] else ""
            draw_occupancy(rows, found.span, Path(inputs[0]).name + others_named, plot)
    if not succeeded:
        raise click.exceptions.Exit(1)
