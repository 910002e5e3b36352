import click


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[FLOWGRAPH]...")
@click.option("--compile", "only_compile", is_flag=True, help="Write its Python to the working folder instead.")
def grc(arguments: tuple[str, ...], only_compile: bool) -> None:
    """Open GNU Radio Companion with the blocks present, on this Python."""
    from .companion import start_companion

    start_companion("grcc" if only_compile else "gnuradio-companion", arguments)
