"""Finding what is wrong with an install. Each trial runs in a process of its own, since a bad one may crash."""

import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Literal, NamedTuple

from ..common.extras import EXTRA_OF
from .companion import A_BLOCK, BLOCKS, blocks_folder, find_companion

PYTHON = shlex.quote(sys.executable)
TIMEOUT = 120
OLDEST_TORCH = (2, 4)
REBUILD = "Build gr-modclass again from a clean build folder"


class Diagnosis(NamedTuple):
    subject: str
    state: Literal["ok", "note", "broken"]
    finding: str
    cure: str = ""


class Trial(NamedTuple):
    passed: bool
    said: str
    """The last line that it printed."""
    errors: str


def attempt(code: str, python: str = sys.executable) -> Trial:
    try:
        done = subprocess.run([python, "-c", code], capture_output=True, text=True, errors="replace", timeout=TIMEOUT)
    except (OSError, subprocess.TimeoutExpired) as error:
        return Trial(False, str(error), "")
    lines = (done.stderr if done.returncode else done.stdout).strip().splitlines()
    return Trial(not done.returncode, lines[-1] if lines else f"it ended with {done.returncode}", done.stderr)


def companion_python() -> str | None:
    """The one that GNU Radio was installed for."""
    if not (companion := find_companion()):
        return None
    with Path(companion).open(errors="replace") as script:
        words = script.readline().removeprefix("#!").split()
    return next((word for word in words if "python" in Path(word).name), None)


def numpy_cure() -> str:
    theirs = attempt("import numpy, gnuradio.gr; print(numpy.__version__)", companion_python() or sys.executable)
    if theirs.passed:
        return f"GNU Radio needs the NumPy that it was built with: {PYTHON} -m pip install numpy=={theirs.said}"
    return (
        f"GNU Radio needs the NumPy that it came with; remove the one that pip added: {PYTHON} -m pip uninstall numpy"
    )


def check_gnu_radio() -> Diagnosis:
    trial = attempt("from gnuradio import gr, blocks; import numpy; print(gr.version(), 'on NumPy', numpy.__version__)")
    if trial.passed:
        is_known = trial.said.lstrip("v").startswith("3.10.")
        return Diagnosis("GNU Radio", "ok" if is_known else "broken", trial.said, "" if is_known else "Install 3.10.")
    theirs = companion_python()
    is_absent = re.search(r"No module named .*\bgr(_python)?'|cannot import name 'gr'", trial.said)
    if not is_absent and re.search("numpy|_ARRAY_API", trial.errors, re.IGNORECASE):
        return Diagnosis("NumPy", "broken", trial.said, numpy_cure())
    if theirs and attempt("import gnuradio.gr", theirs).passed:
        cure = f"Install gr-modclass for GNU Radio's Python: {theirs} -m venv --system-site-packages .venv"
        return Diagnosis("Python", "broken", f"{sys.executable} cannot import GNU Radio, but {theirs} can", cure)
    return Diagnosis("GNU Radio", "broken", trial.said, "Install GNU Radio 3.10, as with: apt install gnuradio-dev")


def check_blocks() -> Diagnosis:
    trial = attempt("from gnuradio import modclass as m; m.stft(64, 64), m.monitor, m.classify; print(m.__path__[0])")
    if trial.passed:
        return Diagnosis("Blocks", "ok", trial.said)
    if "unknown base type" in trial.said:
        cure = f"{REBUILD}, with the pybind11 and the compiler that built GNU Radio, and not pip's pybind11."
        return Diagnosis("pybind11", "broken", trial.said, cure)
    if missing := re.search(r"No module named '(?!gnuradio)(\w+)", trial.said):
        package = {"yaml": "pyyaml"}.get(missing[1], missing[1])
        return Diagnosis("Blocks", "broken", trial.said, f"{PYTHON} -m pip install {package}")
    return Diagnosis("Blocks", "broken", trial.said, f"They were built for another Python or GNU Radio. {REBUILD}.")


def check_torch() -> Diagnosis:
    trial = attempt("import torch; print(torch.__version__, 'with' + 'out' * (not torch.cuda.is_available()), 'CUDA')")
    if trial.passed and tuple(map(int, re.findall(r"\d+", trial.said)[:2])) >= OLDEST_TORCH:
        return Diagnosis("PyTorch", "ok", trial.said)
    wanted = "torch>={}.{}".format(*OLDEST_TORCH)
    return Diagnosis("PyTorch", "broken", trial.said, f"{PYTHON} -m pip install '{wanted}'")


def check_model(name: str) -> Diagnosis:
    trial = attempt(
        "import numpy; from gnuradio import modclass\n"
        f"model = modclass.load_model({name!r}); model.predict(numpy.ones((1, 4096), 'complex64'))\n"
        "print(model.card.architecture, 'with', len(model.labels), 'labels')"
    )
    if trial.passed:
        return Diagnosis("Model", "ok", f"{name}: {trial.said}")
    if missing := re.search(r"No module named '(\w+)", trial.said):
        return Diagnosis("Model", "broken", trial.said, f"{PYTHON} -m pip install {missing[1]}")
    cure = "Install gr-modclass again for a shipped model; for your own, restore its folder or train it again."
    return Diagnosis("Model", "broken", trial.said.partition(": ")[2] or trial.said, cure)


def check_companion() -> Iterator[Diagnosis]:
    """`modclass grc` works without either of these, so they are only notes."""
    if not (folder := blocks_folder()):
        yield Diagnosis("GRC", "broken", f"{A_BLOCK} is not installed", "Install gr-modclass again.")
        return
    if not (theirs := companion_python()):
        yield Diagnosis("GRC", "note", "there is no gnuradio-companion on the PATH", "Only the editor needs it.")
        return
    trial = attempt(
        "from gnuradio import gr\n"
        "places = [gr.prefs().get_string('grc', f'{key}_blocks_path', '') for key in ('local', 'global')]\n"
        f"print(*places, gr.prefix() + '/{BLOCKS}', sep=':')"
    )
    places = f"{trial.said}:{os.getenv('GRC_BLOCKS_PATH', '')}".split(":")
    if any(Path(place, A_BLOCK).expanduser().is_file() for place in places):
        yield Diagnosis("GRC", "ok", "the blocks are on its path")
    else:
        cure = f"Start it with `modclass grc`, or: export GRC_BLOCKS_PATH={shlex.quote(str(folder))}"
        yield Diagnosis("GRC", "note", "the blocks are not on its path", cure)
    if not attempt("import gnuradio.modclass, importlib.util as u; assert u.find_spec('torch')", theirs).passed:
        finding = f"it runs flowgraphs with {theirs}, which lacks gr-modclass or PyTorch"
        yield Diagnosis("GRC", "note", finding, "Start it with `modclass grc`.")


def diagnose(model: str) -> Iterator[Diagnosis]:
    """A check is left out where one that it rests on has failed."""
    yield Diagnosis("Python", "ok", f"{sys.version.split()[0]}, {sys.executable}")
    yield (radio := check_gnu_radio())
    yield (torch := check_torch())
    if radio.state == "ok":
        yield (blocks := check_blocks())
        if blocks.state == torch.state == "ok":
            yield check_model(model)
        yield from check_companion()
    if absent := sorted({extra for package, extra in EXTRA_OF.items() if not find_spec(package)}):
        yield Diagnosis("Extras", "ok", f"not installed, and needed only for some jobs: {', '.join(absent)}")
