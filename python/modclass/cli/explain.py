from pathlib import Path

import click

from . import options
from .options import OUTPUT


@click.command()
@click.argument("file")
@click.option(
    "--id", "wanted", type=int, help="The signal's id, as `classify --json` gives it.  [default: the strongest]"
)
@click.option("--plot", type=OUTPUT, default="explain.png", metavar="OUT.png", help="Where to draw it.")
@options.model_option
@options.recording_options
def explain(
    file: str,
    wanted: int | None,
    plot: Path,
    model: str,
    rate: float | None,
    freq: float | None,
    sample_type: str | None,
    channel: int,
) -> None:
    """Draw the evidence for one signal's label."""
    from ..errors import ModclassError
    from ..pipeline import Pipeline, single_out
    from ..plots.evidence import draw_evidence, summary
    from ..recordings import Overrides, open_recording

    recording = open_recording(file, Overrides(rate, freq, sample_type, channel))
    pipeline = Pipeline(model)
    records = (
        record for stretch in recording.stretches for record in pipeline.run(recording.chunks(stretch), stretch.tuning)
    )
    if not (found := single_out(records, wanted)):
        raise ModclassError(f"{file}: it holds no signal" + ("" if wanted is None else f" with the id {wanted}"))
    draw_evidence(*found, pipeline.classifier.model.labels, Path(file).name, plot)
    click.echo(f"{summary(found[0])}\nDrawn in {plot}")
