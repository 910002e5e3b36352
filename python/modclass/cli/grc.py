import click


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[FLOWGRAPH]...")
def grc(arguments: tuple[str, ...]) -> None:
    """Open GNU Radio Companion with the blocks present, on this Python."""
    from ..companion import start_companion

    start_companion(arguments)
