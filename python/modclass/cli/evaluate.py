import json
from pathlib import Path
from typing import Any

import click

from ..common.choices import Augmentation
from ..common.units import printable
from . import options
from .console import progress
from .guards import check_picture
from .options import OUTPUT

MOST_CONFUSIONS = 10


def print_figures(figures: dict[str, Any]) -> None:
    click.echo(
        "Accuracy {accuracy:.3f} on {frames} frames; calibration error {calibration_error:.3f}; "
        "challenge score {challenge_score:.1f}".format(**figures)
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
@click.argument("data", nargs=-1)
@options.model_option
@options.augment_option
@click.option("--json", "as_json", is_flag=True, help="All the figures, confusion matrix included, as one JSON object.")
@click.option(
    "--plot", type=OUTPUT, metavar="OUT.png", help="Draw accuracy by SNR and class, confusions and loss curves."
)
@options.seed_option
@options.device_option
def evaluate(
    data: tuple[str, ...], model: str, augment: Augmentation, as_json: bool, plot: Path | None, seed: int, device: str
) -> None:
    """Score a model on labelled frames.

    DATA is .npz as `modclass synth` writes it, RadioML's .pkl or .hdf5, or annotated SigMF.
    Without any, fresh frames are generated.
    """
    from ..common import schema
    from ..model import as_model, check_model
    from ..training.datasets import read_frames
    from ..training.scoring import fresh_frames, score

    card = check_model(model, device, augment)
    check_picture(plot, data)
    frames = read_frames(data, card.input.frame_size) if data else fresh_frames(card, seed)
    with progress() as report:
        figures = score(as_model(model, device, augment), frames, report).figures()
    figures["losses"] = schema.plain(card.losses)
    if as_json:
        click.echo(json.dumps(figures))
    else:
        print_figures(figures)
    if plot:
        from ..presentation.plots.scores import draw_scores

        draw_scores(figures, plot)
