from pathlib import Path
from typing import TYPE_CHECKING

import click

from . import options
from .console import progress
from .guards import refuse_to_replace
from .options import OUTPUT

if TYPE_CHECKING:
    from ..training.shards import Workshop


def from_recipe(name: str, data: tuple[str, ...], network: str | None, out: Path, shop: "Workshop", device: str) -> str:
    """Returns what to tell the user, as `from_model` does."""
    from ..training import team
    from ..training.own import export, import_network
    from ..training.recipe import read_recipe, recipe_on_files
    from ..training.trainer import train

    recipe = recipe_on_files(name, data) if data else read_recipe(name)
    model, accuracy = train(recipe, shop, device, import_network(network) if network else None)
    if team.rank() > 0:
        return ""
    model.save(out)
    return f"On held-out examples: {accuracy:.1%}" + (f"\nRun it with --model {export(model, out)}" if network else "")


def from_model(
    base: str, files: tuple[str, ...], held: tuple[str, ...], seed: int, out: Path, shop: "Workshop", device: str
) -> str:
    from ..model import load_model
    from ..recordings import identity, open_recordings
    from ..training import team
    from ..training.adapting import adapt, split
    from ..training.annotations import annotations_of

    held_out = open_recordings(held)
    apart = {identity(recording) for recording in held_out}
    validation = [each for recording in held_out for each in annotations_of(recording)]
    recordings = [recording for recording in open_recordings(files) if identity(recording) not in apart]
    training = [each for recording in recordings for each in annotations_of(recording)]
    if not training:
        raise click.UsageError("every recording is held out, so there is nothing to learn from")
    if not held:
        training, validation = split(training, seed)
    outcome = adapt(load_model(base, device), training, validation, seed, shop)
    if team.rank() > 0:
        return ""
    outcome.model.save(out)
    change, names = "{:.1%} before, {:.1%} after".format, {each.recording.name for each in validation}
    return (
        f"On {len(validation)} annotations in {len(names)} held-out recordings: {change(*outcome.on_recordings)}"
        if validation
        else "Not validated: that takes a second recording of a label."
    ) + f"\nOn generated signals of the old classes: {change(*outcome.on_old_classes)}"


@click.command()
@click.argument("inputs", nargs=-1, metavar="[RECIPE] [DATA]...")
@click.option("--out", type=OUTPUT, required=True, metavar="DIR", help="The new model's folder.")
@click.option("--network", metavar="FILE.py:CLASS", help="Run this file, and train its nn.Module.")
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
    network: str | None,
    base: str | None,
    validate: tuple[str, ...],
    seed: int,
    work: Path | None,
    workers: int,
    device: str,
    force: bool,
) -> None:
    """Train a model from a recipe, or adapt one to your recordings.

    RECIPE is a shipped one (by default `default`), a YAML file, or a model's folder. DATA takes the place of the
    recipe's own: .npz frames, RadioML's .pkl or .hdf5, or annotated SigMF. The same command resumes an interrupted run,
    and it runs under torchrun.

    With --from there is no RECIPE. Each annotation's core:label is its class, and may be a new one.
    """
    if base is None and validate:
        raise click.UsageError("--validate goes with --from")
    if base is not None and (network or not inputs):
        raise click.UsageError("--from needs annotated recordings, and takes no --network")

    from ..model.card import CARD_FILE, WEIGHTS_FILE
    from ..training import team
    from ..training.own import EXPORT_FILE
    from ..training.shards import Workshop

    refuse_to_replace([out / CARD_FILE, out / WEIGHTS_FILE, out / EXPORT_FILE], force)
    work = work or Path(f"{out.resolve()}.work")
    with team.joining(device) as device, progress(log=True) as report:
        shop = Workshop(work, workers, report) if team.rank() == 0 else Workshop(work, workers)
        if base is None:
            told = from_recipe(inputs[0] if inputs else "default", inputs[1:], network, out, shop, device)
        else:
            told = from_model(base, inputs, validate, seed, out, shop, device)
    if told:
        click.echo(f"{told}\nSaved {out}; {work} is no longer needed.")
