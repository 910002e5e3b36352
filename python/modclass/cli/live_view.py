"""Signals and a status line on one terminal."""

import sys
from threading import Lock

import click

from ..common.units import pretty
from ..live.station import Status
from ..signals import Signal
from .console import complain
from .printer import Printer

ERASE_LINE = "\r\x1b[K"


class LiveView:
    """Prints a signal when it is first named, if its label changes and when it ends; with `interim`, every time."""

    def __init__(self, as_json: bool, interim: bool) -> None:
        self.printer, self.interim = Printer(as_json), interim
        self.labels: dict[int, str] = {}
        self.count = 0
        self.lock = Lock()

    def write(self, signal: Signal) -> None:
        known = self.labels.pop(signal.id, None)
        self.count += known is None
        if not signal.final:
            self.labels[signal.id] = signal.label
        if signal.final or self.interim or signal.label != known:
            with self.lock:
                self.overwrite("")
                self.printer(signal)

    def notify(self, message: str) -> None:
        with self.lock:
            self.overwrite("")
            complain(message)

    def overwrite(self, text: str) -> None:
        if sys.stderr.isatty():
            click.echo(ERASE_LINE + text, err=True, nl=False)

    def summary(self, status: Status) -> str:
        shed = f"shed {status.shed_samples} samples and {status.shed_signals} detections"
        return f"{pretty(status.rate, 'S/s')}, {self.count} signals, {status.gaps} gaps, {shed}"

    def show(self, status: Status) -> None:
        with self.lock:
            self.overwrite(self.summary(status))

    def finish(self, status: Status) -> None:
        click.echo(self.summary(status), err=True)
