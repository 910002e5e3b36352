"""What a monitor shows while it runs, and when it ends."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from threading import Lock

import click
from rich.console import Console
from rich.live import Live
from rich.text import Text

from ..common.units import pretty
from ..live.station import Status
from ..presentation.survey_table import screenful
from ..signals import Signal
from ..survey import Survey
from .printer import Printer
from .survey_printer import print_survey

REFRESH_SECONDS = 0.5
REST_PER_REFRESH = 20
"""A large table is redrawn less often, so that it takes little from the radio."""


class LiveView:
    """A terminal gets the survey's table, or else a line for each signal. A pipe always gets the lines.

    A signal's line comes when it is first named, if its label changes and when it ends; with `interim`, every time.
    """

    def __init__(self, as_json: bool, each: bool, interim: bool) -> None:
        self.printer, self.interim = Printer(as_json), interim
        self.has_lines = as_json or each or interim or not sys.stdout.isatty()
        self.has_table = not (self.has_lines and sys.stdout.isatty())
        self.labels: dict[int, str] = {}
        self.count = 0
        self.survey, self.lock = Survey(), Lock()
        self.next_refresh = 0.0
        console = Console(stderr=True, force_terminal=sys.stderr.isatty(), soft_wrap=True)
        self.screen = Live(console=console, auto_refresh=False, transient=True, redirect_stdout=sys.stdout.isatty())

    def write(self, signal: Signal) -> None:
        with self.lock:
            self.survey.add(signal)
        known = self.labels.pop(signal.id, None)
        self.count += known is None
        if not signal.final:
            self.labels[signal.id] = signal.label
        if self.has_lines and (signal.final or self.interim or signal.label != known):
            self.printer(signal)

    def summary(self, status: Status) -> str:
        shed = f"shed {status.shed_samples} samples and {status.shed_signals} detections"
        return f"{pretty(status.rate, 'S/s')}, {self.count} signals, {status.gaps} gaps, {shed}"

    def advance(self, status: Status) -> None:
        with self.lock:
            self.survey.advance(status.listened)

    def show(self, status: Status) -> None:
        self.advance(status)
        if not self.screen.is_started or (began := time.monotonic()) < self.next_refresh:
            return
        with self.lock:
            rows = self.survey.rows() if self.has_table else []
        width, height = self.screen.console.size
        lines = [*screenful(rows, height - 2), self.summary(status)]
        self.screen.update(Text("\n".join(line[:width] for line in lines)), refresh=True)
        self.next_refresh = began + max(REFRESH_SECONDS, REST_PER_REFRESH * (time.monotonic() - began))

    @contextmanager
    def shown(self) -> Iterator[None]:
        """The table is printed at the end even if the radio fails, since it may be all there is of a night's work."""
        try:
            with self.screen if self.screen.console.is_interactive else nullcontext():
                yield
        except BaseException:
            with suppress(OSError):  # The first failure is the one to report.
                self.print_table()
            raise
        self.print_table()

    def print_table(self) -> None:
        """Standard output holds nothing but JSON, if that was asked for."""
        as_json = self.printer.as_json
        with self.lock:
            rows = self.survey.rows() if not as_json or sys.stderr.isatty() else []
        if rows and self.has_lines:
            click.echo(err=as_json)
        print_survey(rows, self.survey.forgotten, "table", err=as_json)

    def finish(self, status: Status) -> None:
        click.echo(self.summary(status), err=True)
