from os import PathLike
from pathlib import Path
from threading import Lock
from typing import Any

from .. import blocks_python as runtime
from ..recordings.logs import Log, log_kind
from ..signals import Signal
from .base import Block
from .results import RESULTS, read_result, sender_of


class log_sink(Block):
    """Adds the results on its port `results` to a file: .jsonl, .csv or .sigmf-meta.

    Only final records are logged unless `interim` is set. Any number of monitors may share it, and a signal that
    is still on when the flowgraph stops is logged once.
    """

    def __init__(self, path: str | PathLike[str], interim: bool = False) -> None:
        log_kind(Path(path).expanduser())
        super().__init__()
        self.path, self.interim = Path(path).expanduser(), interim
        self.log: Log | None = None
        self.unlogged: dict[tuple[object, int], Signal] = {}
        self.logged_early: set[tuple[object, int]] = set()
        self.writing = Lock()
        self.message_port_register_in(RESULTS)
        self.set_msg_handler(RESULTS, self.handle_result)

    def set_path(self, path: str | PathLike[str]) -> None:
        """Goes on in another file."""
        log_kind(Path(path).expanduser())
        with self.writing:
            self.close()
            self.path = Path(path).expanduser()

    def set_interim(self, interim: bool) -> None:
        self.interim = interim

    def opened(self) -> Log:
        self.log = self.log or log_kind(self.path)(self.path)
        return self.log

    def close(self) -> None:
        log, self.log = self.log, None
        if log:
            log.close()

    def start(self) -> bool:
        with self.surviving(f"opening {self.path}"), self.writing:
            self.opened()
        return True

    def handle_result(self, pdu: Any) -> None:
        with self.surviving(f"logging to {self.path}"), self.writing:
            signal = read_result(pdu)
            key = sender_of(pdu), signal.id
            if key in self.logged_early:
                if signal.final:
                    self.logged_early.remove(key)
                return
            self.unlogged[key] = signal
            if signal.final or self.interim:
                self.opened().write(self.unlogged.pop(key))

    def handle_waiting(self) -> None:
        for pdu in runtime.take_messages(self.gateway, RESULTS):
            self.handle_result(pdu)

    def stop(self) -> bool:
        self.drain(self.handle_waiting)
        with self.surviving(f"closing {self.path}"), self.writing:
            # Another module's block on the way holds final records back until the next start, which may never come.
            for key in list(self.unlogged):
                self.logged_early.add(key)
                self.opened().write(self.unlogged.pop(key))
            self.close()
        return True
