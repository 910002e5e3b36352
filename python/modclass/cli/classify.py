from pathlib import Path

import click

from . import options
from .options import OUTPUT, Hertz


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@options.json_option
@options.model_option
@click.option("--rate", type=Hertz(positive=True), help="The sample rate, in place of the file's own.")
@click.option("--freq", type=Hertz(), help="The tuned frequency, in place of the file's own.")
@click.option("--format", "sample_type", metavar="TYPE", help="For raw samples: cf32, cs16, cs8, cu8, or a SigMF datatype.")
@click.option("--channel", type=click.IntRange(0), default=0, help="Which channel of several.")
@click.option("--annotate", type=OUTPUT, metavar="OUT", help="Write SigMF metadata with the signals added to your annotations.")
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
    from ..errors import RecordingError
    from ..model import load_model
    from ..recordings import Overrides
    from ..recordings.encodings import Encoding
    from .batch import Batch, Outputs

    try:
        Encoding.named(sample_type or "cf32")
    except RecordingError as error:
        raise click.BadParameter(str(error), param_hint="--format") from error
    batch = Batch(files, Overrides(rate, freq, sample_type, channel), Outputs(as_json, annotate, plot, extract))
    if not batch.run(lambda: load_model(model, device)):
        raise click.exceptions.Exit(1)
