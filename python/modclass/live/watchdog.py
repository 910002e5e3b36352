"""Watching a radio's source from outside, since one that dies or falls silent tells nobody."""

import re
import time
from collections.abc import Callable
from threading import Thread

from .. import blocks_python as runtime
from ..errors import RadioError
from .radios import Radio

TICK_SECONDS = 0.25
SENDER_PAUSE_SECONDS = 1
DEVICE_SILENCE_SECONDS = 3
LONGEST_CALL_SECONDS = 30
THREAD_NAME = re.compile(r"^ERROR thread\[.*?>\]: ")


class RadioLost(RadioError):
    """The source has failed, and its flowgraph is left as it is: stopping it could hang or abort the process."""


class Watchdog:
    """It takes over GNU Radio's log. A warning is passed on if samples follow it, and is the cause if none do."""

    def __init__(self, radio: Radio, notify: Callable[[str], None], on_pause: Callable[[], None]) -> None:
        self.radio, self.notify, self.on_pause = radio, notify, on_pause
        self.warnings: list[str] = []
        self.last_warning = ""
        self.count = self.batch = 0
        self.checked = time.monotonic()
        self.silence = 0.0
        self.is_paused = False
        runtime.take_log()

    def lost(self, cause: str) -> RadioLost:
        return RadioLost(f"{self.radio.name}: {cause}")

    def read_log(self) -> None:
        for words, is_fatal in runtime.take_log():
            text = " ".join(words.decode(errors="replace").split())
            if is_fatal:
                raise self.lost(self.radio.explain(THREAD_NAME.sub("", text)))
            self.warnings.append(text)

    def pass_on_warnings(self) -> None:
        for text in self.warnings:
            if text != self.last_warning:
                self.notify(text)
            self.last_warning = text
        self.warnings.clear()

    def call(self, action: Callable[[], None], verb: str, is_hurried: Callable[[], bool] = lambda: False) -> None:
        """The scheduler waits for ever for a block that threw as it started, or for a driver that is stuck."""
        errors: list[Exception] = []

        def act() -> None:
            try:
                action()
            except RuntimeError as error:
                errors.append(error)

        thread, deadline = Thread(target=act, daemon=True), time.monotonic() + LONGEST_CALL_SECONDS
        thread.start()
        thread.join(TICK_SECONDS)
        while thread.is_alive():
            self.read_log()
            if is_hurried():
                deadline = min(deadline, time.monotonic() + DEVICE_SILENCE_SECONDS)
            if time.monotonic() > deadline:
                raise self.lost(f"it did not {verb}")
            thread.join(TICK_SECONDS)
        if errors:
            raise self.lost(f"it did not {verb}: {errors[0]}")

    def check(self, count: int) -> None:
        """Given how many samples have come so far."""
        now = time.monotonic()
        # A longer time is one in which this process was held up, as by Ctrl-Z or a slow retune.
        elapsed, self.checked = min(now - self.checked, 2 * TICK_SECONDS), now
        self.silence += elapsed
        if count > self.count:
            if self.is_paused:
                self.notify(f"{self.radio.name}: samples are coming")
            self.count, self.batch, self.silence, self.is_paused = count, count - self.count, 0, False
            self.pass_on_warnings()
        self.read_log()
        if self.radio.tuner and self.silence > DEVICE_SILENCE_SECONDS:
            cause = f" ({self.warnings[-1]})" if self.warnings else ""
            raise self.lost(f"no samples for {DEVICE_SILENCE_SECONDS} s{cause}; it may have been unplugged")
        if not (self.radio.tuner or self.is_paused) and self.silence > self.longest_wait():
            self.is_paused = True
            self.on_pause()
            self.notify(f"{self.radio.name}: {'the sender has paused' if count else 'no samples yet'}; waiting")

    def longest_wait(self) -> float:
        """A slow sender's messages are far apart, and each holds as much time."""
        rate = self.radio.sample_rate
        return SENDER_PAUSE_SECONDS + (0 if rate == 1 else self.batch / rate)
