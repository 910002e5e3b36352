"""Searching the same samples in each format, in one process, against raw cf32."""

import struct
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import sigmf
import soundfile
from command import LABELS
from gnuradio import modclass
from gnuradio.modclass.batch.task import Task
from gnuradio.modclass.recordings import Overrides
from gnuradio.modclass.synth import scene
from timing import cost_of, in_turn, row

RATE = 20_000_000
PIECE, REPEATS = 1 << 22, 8


def write_kiwi(path: Path, rails: np.ndarray) -> None:
    soundfile.write(path, rails[:0], RATE, "PCM_16")
    runs = np.int16(rails * 32767).reshape(-1, 1024).view(np.uint8)
    headers = np.frombuffer(struct.pack("<4sI10x4sI", b"kiwi", 10, b"data", 2048), np.uint8)
    path.write_bytes(path.read_bytes()[:36] + np.hstack([np.tile(headers, (len(runs), 1)), runs]).tobytes())


def formats() -> None:
    iq = scene(np.random.default_rng(10), LABELS, PIECE).iq
    iq = np.tile(iq / np.abs(iq).max(), REPEATS)
    rails = iq.view(np.float32).reshape(-1, 2)
    writers = {
        "raw.cf32": iq.tofile,
        "array.npy": lambda path: np.save(path, iq),
        "with-checksum.sigmf": lambda path: sigmf.fromarray(iq).tofile(path),
        "16-bit.wav": lambda path: soundfile.write(path, rails, RATE, "PCM_16"),
        "24-bit.wav": lambda path: soundfile.write(path, rails, RATE, "PCM_24"),
        "kiwi.wav": lambda path: write_kiwi(path, rails),
        "mono.wav": lambda path: soundfile.write(path, iq.real, RATE, "PCM_16"),
    }
    model = modclass.load_model()
    with TemporaryDirectory() as folder:
        for name, write in writers.items():
            write(Path(folder, name))

        def analyse(name: str) -> None:
            Task().run(modclass.open_recording(Path(folder, name), Overrides(RATE)), model)

        costs = in_turn(*(lambda name=name: cost_of(lambda: analyse(name)) for name in writers))
    for name, cost in zip(writers, costs, strict=True):
        rate, raw = (f"{len(iq) / each.wall / 1e6:.0f} MS/s" for each in (cost, costs[0]))
        row(f"`{name}`", rate, raw, f"{costs[0].wall / cost.wall:.2f}×")
