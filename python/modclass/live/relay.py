"""Hearing of what goes wrong inside the Python blocks, which survive an exception and only log it."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ..blocks.base import log
from ..errors import ModclassError, one_line


class Relay(logging.Handler):
    def __init__(self, notify: Callable[[str], None], fail: Callable[[Exception], None]) -> None:
        super().__init__(logging.WARNING)
        self.notify, self.fail = notify, fail

    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info[1] if record.exc_info else None
        if error is None:
            self.notify(record.getMessage())
        elif isinstance(error, OSError | ModclassError):
            self.fail(error)
        else:
            self.fail(ModclassError(f"{record.getMessage()}: {one_line(error)}"))

    @contextmanager
    def installed(self) -> Iterator[None]:
        log.addHandler(self)
        try:
            yield
        finally:
            log.removeHandler(self)
