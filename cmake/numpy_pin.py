"""Makes a wheel require the NumPy that GNU Radio uses where it is built, so that pip does not replace that one."""

import platform
import subprocess
import sys
from typing import Any

CURE = """\
gr-modclass runs only in the Python that GNU Radio was built for. With a distribution's GNU Radio, use a venv from
    /usr/bin/python3 -m venv --system-site-packages ~/radio
With conda's, use the pip of its environment. See docs/install.md"""


def dynamic_metadata(settings: Any, project: Any) -> dict[str, list[str]]:
    # -E leaves pip's build environment, which hides what is installed.
    asked = [sys.executable, "-E", "-c", "import gnuradio.gr, numpy; print(numpy.__version__)"]
    answer = subprocess.run(asked, capture_output=True, text=True)
    if answer.returncode:
        cause = answer.stderr.strip().rpartition("\n")[2]
        sys.exit(
            f"{sys.executable}, which is Python {platform.python_version()}, cannot import GNU Radio: {cause}\n{CURE}"
        )
    major, minor, *_ = answer.stdout.split()[-1].split(".")
    return {"dependencies": [f"numpy=={major}.{minor}.*"]}


def dynamic_wheel(settings: Any) -> dict[str, bool]:
    return {"dependencies": True}
