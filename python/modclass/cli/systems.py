import json
from pathlib import Path

import click

from . import options


@click.command()
@click.option("--json", "as_json", is_flag=True, help="One JSON object a line, with all that each entry gives.")
@options.systems_option
def systems(as_json: bool, systems: Path | None) -> None:
    """List the systems that can be named, and what confirms each."""
    from ..common.schema import plain
    from ..systems.loading import load_catalogue

    catalogue = sorted(load_catalogue(systems), key=lambda system: system.name.casefold())
    for system in catalogue:
        if as_json:
            click.echo(json.dumps(plain(system)))
            continue
        click.echo(f"{click.style(system.name, bold=True)}: {system.description}")
        for line in dict.fromkeys(mode.summary for mode in system.modes):
            click.echo(f"  {line}")
