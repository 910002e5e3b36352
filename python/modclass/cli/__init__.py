"""The `modclass` command. A subcommand imports what is slow inside its function, so that help comes at once."""

from typing import Any

import click

from ..errors import ModclassError
from .classify import classify
from .console import cause_of, complain
from .evaluate import evaluate
from .explain import explain
from .models import models
from .monitor import monitor
from .synth import synth
from .train import train


class Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except BrokenPipeError:
            complain("standard output was closed")
            raise
        except (ModclassError, OSError) as error:
            complain(cause_of(error))
            context.exit(1)


@click.group(
    cls=Commands,
    commands=[classify, monitor, explain, synth, train, evaluate, models],
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(package_name="gr-modclass")
def main() -> None:
    """Find every signal in a recording or a radio's stream, and name its modulation."""
