from pathlib import Path

import click

from . import options
from .options import OUTPUT


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@options.json_option
@options.model_option
@options.recording_options
@click.option(
    "--annotate", type=OUTPUT, metavar="OUT", help="Write SigMF metadata with the signals added to your annotations."
)
@click.option("--plot", type=OUTPUT, metavar="OUT.png", help="Draw the spectrogram with labelled boxes.")
@options.extract_option
@options.device_option
def classify(
    files: tuple[str, ...],
    as_json: bool,
    model: str,
    rate: float | None,
    freq: float | None,
    sample_type: str | None,
    channel: int,
    annotate: Path | None,
    plot: Path | None,
    extract: Path | None,
    device: str,
) -> None:
    """Find and name every signal in recordings.

    FILE is SigMF, raw samples, or - for standard input. With several files, --annotate and --plot name folders.
    """
    from ..model import load_model
    from ..recordings import Overrides
    from .batch import Batch, Outputs

    batch = Batch(files, Overrides(rate, freq, sample_type, channel), Outputs(as_json, annotate, plot, extract))
    if not batch.run(lambda: load_model(model, device)):
        raise click.exceptions.Exit(1)
