"""A survey on standard output."""

import json
from collections.abc import Sequence
from typing import Literal

import click

from ..presentation.survey_table import lines
from ..recordings.logs import as_cell, csv_line
from ..survey import ROW_FIELDS, Row
from .console import complain


def print_survey(rows: Sequence[Row], forgotten: int, form: Literal["table", "json", "csv"], err: bool = False) -> None:
    """With `err`, a table goes to standard error."""
    if form == "json":
        for row in rows:
            click.echo(json.dumps(row.record()))
    elif form == "csv":
        table = [csv_line(ROW_FIELDS), *(csv_line(map(as_cell, row.record().values())) for row in rows)]
        click.echo(b"".join(table), nl=False)
    elif rows:
        heading, *body = lines(rows)
        click.echo("\n".join([click.style(heading, bold=True), *body]), err=err)
    if forgotten:
        complain(f"there were too many emitters, so {forgotten} transmissions of the least heard were left out")
