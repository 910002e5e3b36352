"""The `modclass` command. A subcommand imports what is slow inside its function, so that help comes at once."""

import errno
import os
import sys
from contextlib import suppress
from typing import Any

import click

from .. import __version__
from ..errors import ModclassError, cause_of, one_line
from .classify import classify
from .console import complain
from .demodulate import demodulate
from .doctor import doctor
from .evaluate import evaluate
from .explain import explain
from .grc import grc
from .models import models
from .monitor import monitor
from .survey import survey
from .synth import synth
from .systems import systems
from .train import train
from .view import view


class Commands(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except (ModclassError, OSError) as error:
            complain("standard output was closed" if getattr(error, "errno", 0) == errno.EPIPE else cause_of(error))
            # What could not be written would be tried again at exit, with a second complaint.
            with suppress(OSError):
                sys.stdout.flush()
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        except ImportError as error:
            complain(f"{one_line(error)}; `modclass doctor` tells how to mend the install")
        except MemoryError:
            complain("out of memory")
        raise click.exceptions.Exit(1)


@click.group(
    cls=Commands,
    commands=[
        classify,
        monitor,
        survey,
        view,
        demodulate,
        explain,
        systems,
        synth,
        train,
        evaluate,
        models,
        grc,
        doctor,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(__version__, prog_name="modclass")
def main() -> None:
    """Find every signal in a recording or a radio's stream, and name its modulation."""
