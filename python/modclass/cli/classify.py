from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..common.choices import Augmentation
from . import options
from .options import OUTPUT

if TYPE_CHECKING:
    from ..recordings import Overrides


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@options.json_option
@options.model_option
@options.systems_option
@options.augment_option
@options.recording_options
@click.option(
    "--annotate", type=OUTPUT, metavar="OUT", help="Write SigMF metadata with the signals added to your annotations."
)
@click.option("--plot", type=OUTPUT, metavar="OUT.png", help="Draw the spectrogram with labelled boxes.")
@options.extract_option
@options.device_option
@click.option("--scheduler", metavar="ADDRESS", help="Spread the files over a Dask cluster that sees the same paths.")
def classify(
    files: tuple[str, ...],
    as_json: bool,
    model: str,
    systems: Path | None,
    augment: Augmentation,
    overrides: "Overrides",
    annotate: Path | None,
    plot: Path | None,
    extract: Path | None,
    device: str,
    scheduler: str | None,
) -> None:
    """Find and name every signal in recordings.

    FILE is SigMF, WAV, audio, NumPy, an SDR program's own file, raw samples, or - for standard input.
    With several files, --annotate and --plot name folders.
    """
    if scheduler and extract:
        raise click.UsageError("--extract does not go with --scheduler, where a file may be searched twice")

    from ..model import as_model, check_model
    from ..systems.loading import load_catalogue
    from .batch import Batch, Outputs

    load_catalogue(systems)  # A mistake there would fail every file.
    batch = Batch(files, overrides, Outputs(as_json, annotate, plot, extract), systems)
    if batch.jobs and scheduler:
        from ..batch.cluster import Order, connected

        check_model(model, "cpu", augment)
        with connected(scheduler, Order(model, device, augment, overrides, batch.task)) as start:
            batch.run_elsewhere(start)
    elif batch.jobs:
        batch.run_here(as_model(model, device, augment))
    if not batch.succeeded:
        raise click.exceptions.Exit(1)
