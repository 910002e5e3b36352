"""Makes a wheel require the NumPy that GNU Radio uses where it is built, so that pip does not replace that one."""

import subprocess
import sys
from typing import Any


def dynamic_metadata(settings: Any, project: Any) -> dict[str, list[str]]:
    # -E leaves pip's build environment, which hides what is installed.
    asked = [sys.executable, "-E", "-c", "import gnuradio.gr, numpy; print(numpy.__version__)"]
    answer = subprocess.run(asked, capture_output=True, text=True)
    if answer.returncode:
        sys.exit(
            f"{sys.executable} cannot import GNU Radio: {answer.stderr.strip().splitlines()[-1:]}\n"
            "Use GNU Radio's own Python, or a venv that it made with --system-site-packages."
        )
    major, minor, *_ = answer.stdout.split()[-1].split(".")
    return {"dependencies": [f"numpy=={major}.{minor}.*"]}


def dynamic_wheel(settings: Any) -> dict[str, bool]:
    return {"dependencies": True}
