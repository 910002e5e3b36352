import click

from ..common.units import printable
from . import options

COLOURS = {"ok": "green", "note": "yellow", "broken": "red"}


@click.command()
@options.model_option
def doctor(model: str) -> None:
    """Check the install, and say how to mend what is broken."""
    from .diagnosis import diagnose

    is_broken = False
    for subject, state, finding, cure in diagnose(model):
        click.echo(f"{click.style(state.ljust(6), COLOURS[state])}  {subject:9}  {printable(finding)}")
        if cure:
            click.secho(f"{'':19}{printable(cure)}", bold=True)
        is_broken |= state == "broken"
    raise click.exceptions.Exit(is_broken)
