"""The picture of docs/architecture.md: one band at three resolutions, with what was judged and what was kept."""

from pathlib import Path

import numpy as np
from gnuradio import modclass
from gnuradio.modclass import modclass_python as native
from gnuradio.modclass.synth.bands import on_air
from gnuradio.modclass.synth.basics import white_noise
from gnuradio.modclass.synth.plans import Station
from gnuradio.modclass.training.judge.hearings import hear
from gnuradio.modclass.training.judge.targets import Boxes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

RATE, COUNT = 1e6, 1 << 18
STATIONS = [
    Station("OFDM", -0.25, 0.3, 18, 0.34, burst_cycles=3000),
    Station("2FSK", 0.05, 0.04, 25, 0.08, burst_cycles=1200),
    *(
        Station("QPSK", 0.2 + 0.005 * k, 0.003, snr_db, 0.005, is_steady=True)
        for k, snr_db in enumerate((20, 35, 18, 28))
    ),
]
VIEWS = {64: (-500, 500), 1024: (0, 250), 4096: (190, 225)}

if __name__ == "__main__":
    rng = np.random.default_rng(4)
    iq = on_air(rng, STATIONS, COUNT)[0] + white_noise(rng, COUNT)
    heard = Boxes(*hear(iq, RATE, None)[0].T)
    figure = Figure((13, 4), dpi=80, layout="constrained")
    for axes, (bins, span) in zip(figure.subplots(1, 3), VIEWS.items(), strict=True):
        levels = native.spectrogram(iq, bins, bins // 2)
        floor = np.median(levels)
        axes.imshow(
            levels.T,
            "bone",
            aspect="auto",
            origin="lower",
            extent=(0, COUNT / 1e3, -500, 500),
            vmin=floor,
            vmax=floor + 45,
        )
        for start, end, low, high in zip(*heard[:4], strict=True):
            axes.add_patch(
                Rectangle(
                    (start / 1e3, low * 1e3),
                    (end - start) / 1e3,
                    (high - low) * 1e3,
                    fill=False,
                    color="C1",
                    linewidth=0.5,
                    alpha=0.6,
                )
            )
        for each in modclass.classify(iq, RATE):
            corner = (each.sample_start / 1e3, (each.offset_hz - each.bandwidth_hz / 2) / 1e3)
            axes.add_patch(
                Rectangle(
                    corner, each.sample_count / 1e3, each.bandwidth_hz / 1e3, fill=False, color="lime", linewidth=1.3
                )
            )
        axes.set(title=f"{bins} bins", xlabel="Time (ms)", ylabel="Offset (kHz)", ylim=span, xlim=(0, COUNT / 1e3))
    figure.suptitle("Orange boxes were judged, and green ones kept")
    figure.savefig(Path(__file__).parents[1] / "docs/images/detector.png")
