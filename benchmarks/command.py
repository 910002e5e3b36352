"""`modclass` as a whole process: its start, its rate and memory on large files, and its other jobs."""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from gnuradio.modclass.synth import scene
from timing import Cost, in_turn, row

MODCLASS = str(Path(sys.executable).with_name("modclass"))
LABELS = ["FM", "QPSK", "2FSK", "OOK", "OFDM"]
JOBS = (
    "synth scene small",
    "synth scene large --samples 16000000",
    "classify small",
    "classify large",
    "classify large --rate 20M",
    "classify large --rate 250k",
    "classify large --plot large.png",
    "classify large --extract iq",
    "classify small --augment flip",
    "classify small --model resnet",
    "explain small",
    "explain small --method lime",
    "synth frames frames.npz --count 5000",
    "evaluate frames.npz",
    "synth preset radioml2016 rebuilt.npz",
    "evaluate rebuilt.npz --model radioml",
    "doctor",
)


def process(*arguments: str | Path) -> tuple[Cost, float]:
    """Also its peak memory in MB. A fresh interpreter starts it, as a child inherits its parent's peak."""
    starter = "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)"
    starter += "; print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    began = time.perf_counter()
    peak = subprocess.check_output([sys.executable, "-S", "-c", starter, *map(os.fspath, arguments)])
    return Cost(np.nan, time.perf_counter() - began), int(peak) / 1024


def start() -> None:
    with TemporaryDirectory() as folder:
        scene(np.random.default_rng(8), LABELS, 1 << 17).iq.tofile(path := Path(folder, "small.cf32"))
        calls = (
            (MODCLASS, "classify", path, "--rate", "2M"),
            (sys.executable, "-c", "import torch"),
            (MODCLASS, "--help"),
        )
        ours, torch, help_ = (cost.wall for cost in in_turn(*(lambda call=call: process(*call)[0] for call in calls)))
    row("`modclass classify`, 1 MB", f"{ours:.2f} s", f"{torch:.2f} s", f"{ours - torch:+.2f} s")
    row("`modclass --help`", f"{help_:.2f} s", "", "")


def large_files() -> None:
    piece = scene(np.random.default_rng(9), LABELS, 1 << 22).iq.tobytes()
    with TemporaryDirectory() as folder:
        path = Path(folder, "large.cf32")
        start_up, _ = process(sys.executable, "-c", "import torch")
        for gigabytes in 1, 10:
            with path.open("ab") as file:
                while file.tell() < gigabytes * 1e9:
                    file.write(piece)
            os.sync()
            cost, peak = process(MODCLASS, "classify", path, "--rate", "20M")
            rate = path.stat().st_size / 8 / (cost.wall - start_up.wall) / 1e6
            row(
                f"`modclass classify`, {gigabytes} GB", f"{rate:.1f} MS/s after PyTorch's import, {peak:.0f} MB", "", ""
            )


def jobs() -> None:
    with TemporaryDirectory() as folder:
        for job in JOBS:
            began = time.perf_counter()
            subprocess.run([MODCLASS, *job.split()], cwd=folder, stdout=subprocess.DEVNULL, check=True)
            row(f"`{job}`", f"{time.perf_counter() - began:.1f} s", "", "")
