from pathlib import Path
from typing import TYPE_CHECKING

import click

from . import options
from .console import complain
from .guards import check_picture
from .options import OUTPUT

if TYPE_CHECKING:
    from ..recordings import Overrides


@click.command()
@click.argument("file")
@click.option("--id", "wanted", type=int, help="The signal's id, as `classify` gives it.  [default: the strongest]")
@click.option("--plot", type=OUTPUT, default="explain.png", metavar="OUT.png", help="Where to draw it.")
@click.option(
    "--method", type=click.Choice(["deeplift", "lime", "ablation"]), help="Also show what the network went by."
)
@options.model_option
@options.systems_option
@options.recording_options
def explain(
    file: str,
    wanted: int | None,
    plot: Path,
    method: str | None,
    model: str,
    systems: Path | None,
    overrides: "Overrides",
) -> None:
    """Draw the evidence for one signal's label."""
    from ..analysis.pipeline import Pipeline, single_out
    from ..analysis.snapshots import middle_snapshot
    from ..errors import ModclassError
    from ..model.attribution import attribute
    from ..presentation.plots.evidence import draw_evidence, summary
    from ..recordings import open_recording

    check_picture(plot, [file])
    recording = open_recording(file, overrides)
    pipeline = Pipeline(model, systems=systems)
    records = (
        record for segment in recording.stretches for record in pipeline.run(recording.chunks(segment), segment.tuning)
    )
    found = single_out(records, wanted)
    for note in recording.notes:
        complain(f"{file}: {note}")
    if not found:
        raise ModclassError(f"{file}: it holds no signal" + ("" if wanted is None else f" with the id {wanted}"))
    (signal, seen), loaded, attribution = found, pipeline.classifier.model, None
    click.echo(summary(signal))
    if method:
        (inputs,), _ = loaded.card.input.prepare(
            middle_snapshot(seen.iq, loaded.card.input.snapshot_size), seen.iq_band
        )
        attribution = attribute(loaded, inputs, loaded.labels[signal.probabilities.argmax()], method)
        for part, share in sorted(attribution.shares.items(), key=lambda item: -abs(item[1])):
            click.echo(f"  {share:+7.2f}  {part}")
    draw_evidence(signal, seen, loaded.labels, Path(file).name, plot, attribution)
    click.echo(f"Drawn in {plot}")
