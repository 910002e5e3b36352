from pathlib import Path

import click

from . import options
from .console import progress
from .options import OUTPUT


@click.command()
@click.argument("recipe", default="default")
@click.option("--out", type=OUTPUT, required=True, metavar="DIR", help="The new model's folder.")
@click.option("--work", type=OUTPUT, metavar="DIR", help="Where examples and checkpoints are kept.  [default: OUT.work]")
@click.option("--workers", type=click.IntRange(1), default=options.cores, show_default="all cores", help="Processes that make examples.")
@options.device_option
@options.force_option
def train(recipe: str, out: Path, work: Path | None, workers: int, device: str, force: bool) -> None:
    """Train a model from a recipe.

    RECIPE is a shipped one, a YAML file, or a model's folder. The same command resumes an interrupted run.
    """
    from ..model.card import CARD_FILE, WEIGHTS_FILE
    from ..training import loop
    from ..training.recipe import read_recipe

    options.refuse_to_replace([out / CARD_FILE, out / WEIGHTS_FILE], force)
    work = work or Path(f"{out.resolve()}.work")
    with progress(log=True) as report:
        model, accuracy = loop.train(read_recipe(recipe), work, device, workers, report)
    model.save(out)
    click.echo(f"Saved {out}: {accuracy:.1%} right on held-out examples. {work} is no longer needed.")
