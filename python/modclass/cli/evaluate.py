import json
from pathlib import Path
from typing import Any

import click

from ..units import printable
from . import options
from .options import OUTPUT

FRAMES_FOR_EACH_LABEL = 100
MOST_CONFUSIONS = 10


def print_figures(figures: dict[str, Any]) -> None:
    click.echo(
        "Accuracy {accuracy:.3f} on {frames} frames; calibration error {calibration_error:.3f}".format(**figures)
    )
    if figures["skipped"]:
        click.echo(f"{figures['skipped']} more frames have labels that the model lacks")
    click.secho("By SNR", bold=True)
    for level, accuracy in figures["by_snr"].items():
        click.echo(f"  {level:5g} dB  {accuracy:.3f}")
    click.secho("By class", bold=True)
    for label, accuracy in figures["by_class"].items():
        click.echo(f"  {printable(label):8}  {accuracy:.3f}")
    click.secho("Commonest confusions", bold=True)
    labels = figures["labels"]
    rows = zip(labels, figures["confusion"], strict=True)
    mistakes = [
        (count, truth, said)
        for truth, row in rows
        for said, count in zip(labels, row, strict=True)
        if count and said != truth
    ]
    for count, truth, said in sorted(mistakes, reverse=True)[:MOST_CONFUSIONS]:
        click.echo(printable(f"  {truth} taken for {said}: {count}"))


@click.command()
@click.argument("frames", type=click.Path(path_type=Path), required=False)
@options.model_option
@click.option("--json", "as_json", is_flag=True, help="All the figures, confusion matrix included, as one JSON object.")
@click.option(
    "--plot", type=OUTPUT, metavar="OUT.png", help="Draw accuracy by SNR and class, and the confusion matrix."
)
@options.seed_option
@options.device_option
def evaluate(frames: Path | None, model: str, as_json: bool, plot: Path | None, seed: int, device: str) -> None:
    """Score a model on labelled frames.

    FRAMES is an .npz file as `modclass synth frames` writes it. Without one, fresh frames are generated.
    """
    from ..labels import LABELS
    from ..model import load_model
    from ..synth import Conditions
    from ..synth.frames import Frames, synthesise
    from ..training.scoring import score

    given = Frames.load(frames) if frames else None
    loaded = load_model(model, device)
    labels = [label for label in loaded.labels if label in LABELS]
    size = loaded.card.input.frame_size
    figures = score(
        loaded, given or synthesise(seed, labels, FRAMES_FOR_EACH_LABEL * len(labels), size, Conditions())
    ).figures()
    if as_json:
        click.echo(json.dumps(figures))
    else:
        print_figures(figures)
    if plot:
        from ..plots.scores import draw_scores

        draw_scores(figures, plot)
