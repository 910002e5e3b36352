from pathlib import Path
from typing import TYPE_CHECKING

import click

from . import options
from .guards import check_picture
from .options import OUTPUT

if TYPE_CHECKING:
    from ..recordings import Overrides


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
    from ..survey import Survey
    from .survey_inputs import Recordings, add_logs
    from .survey_printer import print_survey

    found = Survey(occupancy=plot is not None)
    others, succeeded = add_logs(found, inputs, is_stdin_raw=overrides.sample_type is not None)
    recordings = Recordings(found, others, overrides, systems)
    if recordings.jobs:
        recordings.run_here(as_model(model, device))
    succeeded &= recordings.succeeded
    if (rows := found.rows()) or succeeded:
        print_survey(rows, found.forgotten, "json" if as_json else "csv" if as_csv else "table")
        if plot:
            from ..presentation.plots.occupancy import draw_occupancy

            others_named = f" and {len(inputs) - 1} more" if inputs[1:] else ""
            draw_occupancy(rows, found.span, Path(inputs[0]).name + others_named, plot)
    if not succeeded:
        raise click.exceptions.Exit(1)
