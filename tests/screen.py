"""An X server of the tests' own, whose mouse and keys xdotool works."""

import shutil
import subprocess
from contextlib import contextmanager

import pytest
from harness import TIMEOUT


class Screen:
    def __init__(self, name):
        self.name = name

    def command(self, *arguments):
        return ["env", f"DISPLAY={self.name}", "xdotool", *map(str, arguments)]

    def xdotool(self, *arguments):
        return subprocess.run(self.command(*arguments), capture_output=True, text=True, timeout=TIMEOUT).stdout


@contextmanager
def x_server(*options):
    """It listens on no network port."""
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp", *options]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    try:
        yield Screen(f":{int(server.stdout.readline())}")
    finally:
        server.stdout.close()
        if "-terminate" not in options:
            server.terminate()
            server.wait()
