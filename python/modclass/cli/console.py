"""Messages and progress, on standard error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from ..common.progress import Report
from ..common.units import printable


def complain(message: str) -> None:
    click.echo(f"modclass: {printable(message)}", sys.stderr)


@contextmanager
def progress(log: bool = False) -> Iterator[Report]:
    """A bar for each stage on a terminal. Elsewhere nothing, or with `log` a line for each tenth."""
    if not sys.stderr.isatty():
        told: dict[str, int] = {}

        def tell(stage: str, done: int, total: int) -> None:
            if log and told.get(stage) != (tenth := 10 * done // total):
                told[stage] = tenth
                click.echo(f"{stage}: {done} of {total}", err=True)

        yield tell
        return

    from rich.console import Console
    from rich.progress import Progress, TaskID

    with Progress(
        console=Console(stderr=True, soft_wrap=True), transient=True, redirect_stdout=sys.stdout.isatty()
    ) as bars:
        tasks: dict[str, TaskID] = {}

        def show(stage: str, done: int, total: int) -> None:
            if stage not in tasks:
                tasks[stage] = bars.add_task(stage)
            bars.update(tasks[stage], completed=done, total=total)

        yield show
