"""`modclass monitor` while it runs, so that a test can act on what it has said."""

import json
import signal
import subprocess
from contextlib import contextmanager
from datetime import datetime
from threading import Thread

from harness import COMMAND, TIMEOUT, wait_until


def seconds_of(iso_time):
    return datetime.strptime(iso_time, "%Y-%m-%dT%H:%M:%S.%f%z").timestamp()


class Running:
    def __init__(self, process):
        self.process, self.records, self.complaints = process, [], []
        self.readers = [
            Thread(target=self.read, args=each, daemon=True)
            for each in ((process.stdout, self.records, json.loads), (process.stderr, self.complaints, str.rstrip))
        ]
        for reader in self.readers:
            reader.start()

    @staticmethod
    def read(stream, lines, parse):
        for line in stream:
            lines.append(parse(line))

    @property
    def finals(self):
        return [each for each in self.records if each["final"]]

    def wait_until(self, condition):
        wait_until(lambda: condition() or not any(reader.is_alive() for reader in self.readers))
        assert condition(), self.complaints

    def exits_with(self, status):
        self.process.wait(TIMEOUT)
        for reader in self.readers:
            reader.join()
        assert self.process.returncode == status, self.complaints

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        self.exits_with(0)


@contextmanager
def monitoring(options, folder, prefix=()):
    arguments = [*prefix, COMMAND, "monitor", "--json", *options.split()]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, cwd=folder) as process:
        try:
            yield Running(process)
        finally:
            process.kill()
