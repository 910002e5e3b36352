import click


@click.command()
def models() -> None:
    """List the shipped models, and the recipes and architectures that can be trained."""
    from ..labels import LABELS
    from ..model import read_card, shipped_models
    from ..model.nets import ARCHITECTURES, COMBINERS
    from ..training.recipe import shipped_recipes

    click.secho("Shipped models", bold=True)
    for name in shipped_models():
        card = read_card(name)
        click.echo(f"  {name}: {card.description}")
        click.echo(f"    {card.architecture} on {card.input.kind} {'x'.join(map(str, card.input.shape))}")
        is_usual = card.labels == LABELS and name != "default"
        click.echo("    The labels of default" if is_usual else f"    {' '.join(card.labels)}")
    click.secho("Architectures", bold=True)
    for name, network in ARCHITECTURES.items():
        click.echo(f"  {name}: {(network.__doc__ or '').splitlines()[0]}")
    click.secho("Ensembles", bold=True)
    click.echo(f"  {' '.join(COMBINERS)}")
    click.secho("Recipes", bold=True)
    click.echo(f"  {' '.join(shipped_recipes())}")
