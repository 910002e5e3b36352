"""Signals on standard output."""

import json
import sys

import click

from ..common.units import printable
from ..presentation.table import HEADING, cells, row
from ..signals import Signal


class OutputLost(OSError):
    """Standard output is closed or full, so no later file could be reported either."""


class Printer:
    """JSON lines, or a table that begins with the first signal."""

    def __init__(self, as_json: bool, file: str | None = None, titled: bool = False) -> None:
        self.as_json = as_json
        self.file = file
        self.heading = [f"\n{printable(file)}", HEADING] if titled and file else [HEADING]

    def __call__(self, signal: Signal) -> None:
        try:
            self.write(signal)
        except OSError as error:
            raise OutputLost(error.errno, error.strerror, "standard output") from error

    def write(self, signal: Signal) -> None:
        if self.as_json:
            click.echo(json.dumps(signal.record() | ({"file": self.file} if self.file else {})), sys.stdout)
            return
        for line in self.heading:
            click.secho(line, sys.stdout, bold=True)
        self.heading = []
        click.echo(row(cells(signal)), sys.stdout)
