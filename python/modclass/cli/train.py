from pathlib import Path

import click

from . import options
from .console import progress
from .options import OUTPUT


def from_recipe(name: str, out: Path, work: Path, device: str, workers: int) -> None:
    from ..training.loop import train
    from ..training.recipe import read_recipe

    with progress(log=True) as report:
        model, accuracy = train(read_recipe(name), work, device, workers, report)
    model.save(out)
    click.echo(f"On held-out examples: {accuracy:.1%}")


def from_model(
    base: str,
    files: tuple[str, ...],
    held: tuple[str, ...],
    out: Path,
    work: Path,
    device: str,
    workers: int,
    seed: int,
) -> None:
    from ..model import load_model
    from ..recordings import open_recording
    from ..training.adapting import adapt, split
    from ..training.annotated import annotations_of

    recordings = {
        recording.files[-1:]: recording for recording in map(open_recording, files)
    }  # A glob may give both files of a pair.
    validation = [each for name in held for each in annotations_of(open_recording(name))]
    for each in validation:
        recordings.pop(each.recording.files[-1:], None)
    training = [each for recording in recordings.values() for each in annotations_of(recording)]
    if not training:
        raise click.UsageError("every recording is held out, so there is nothing to learn from")
    if not held:
        training, validation = split(training, seed)
    with progress(log=True) as report:
        outcome = adapt(load_model(base, device), training, validation, work, seed, workers, report)
    outcome.model.save(out)
    if outcome.validated:
        names = {each.recording.name for each in validation}
        click.echo(
            "On {} annotations in {} held-out recordings: {:.1%} before, {:.1%} after".format(
                outcome.validated, len(names), *outcome.on_recordings
            )
        )
    else:
        click.echo("Not validated: that takes a second recording of a label.")
    click.echo("On generated signals of the old classes: {:.1%} before, {:.1%} after".format(*outcome.on_old_classes))


@click.command()
@click.argument("inputs", nargs=-1, metavar="[RECIPE | RECORDING...]")
@click.option("--out", type=OUTPUT, required=True, metavar="DIR", help="The new model's folder.")
@click.option("--from", "base", metavar="MODEL", help="Adapt this model to annotated SigMF recordings.")
@click.option(
    "--validate",
    multiple=True,
    metavar="RECORDING",
    help="With --from: hold out this one.  [default: a quarter of them]",
)
@click.option("--seed", type=click.IntRange(0), default=0, help="With --from. A recipe has its own.")
@click.option(
    "--work", type=OUTPUT, metavar="DIR", help="Where examples and checkpoints are kept.  [default: OUT.work]"
)
@click.option(
    "--workers", type=click.IntRange(1), default=options.cores, show_default="all cores", help="How many make examples."
)
@options.device_option
@options.force_option
def train(
    inputs: tuple[str, ...],
    out: Path,
    base: str | None,
    validate: tuple[str, ...],
    seed: int,
    work: Path | None,
    workers: int,
    device: str,
    force: bool,
) -> None:
    """Train a model from a recipe, or adapt one to your recordings.

    RECIPE is a shipped one (by default `default`), a YAML file, or a model's folder. The same command resumes an
    interrupted run. With --from, each annotation's core:label is its class, and may be a new one.
    """
    from ..model.card import CARD_FILE, WEIGHTS_FILE

    if base is None and (len(inputs) > 1 or validate):
        raise click.UsageError("give one recipe, or --from MODEL with recordings")
    if base is not None and not inputs:
        raise click.UsageError("--from needs annotated recordings")
    options.refuse_to_replace([out / CARD_FILE, out / WEIGHTS_FILE], force)
    work = work or Path(f"{out.resolve()}.work")
    if base is None:
        from_recipe(inputs[0] if inputs else "default", out, work, device, workers)
    else:
        from_model(base, inputs, validate, out, work, device, workers, seed)
    click.echo(f"Saved {out}; {work} is no longer needed.")
