"""What `recovernet` makes of GMSK from GNU Radio's own modulator, after an echo and noise."""

from pathlib import Path

import numpy as np
from comparing import kept
from gnuradio import blocks, digital, modclass
from gnuradio.modclass.synth.basics import white_noise
from gnuradio.modclass.synth.radioml import through
from gnuradio.modclass.training.recipe import read_recipe
from matplotlib.figure import Figure
from saving import once

FRAMES, SAMPLES = 200, 1024
ECHO = [1, 0, 0, 0.3j]
DRAWN_DB, SHOWN = 4, slice(300, 560)


def likeness_db(iq: np.ndarray, sent: np.ndarray) -> float:
    """The power that matches what was sent, at the best gain and phase for each frame, over the rest."""
    share = np.abs((iq * sent.conj()).sum(1)) ** 2 / (np.abs(iq) ** 2).sum(1) / (np.abs(sent) ** 2).sum(1)
    return float(np.mean(10 * np.log10(share / (1 - share))))


def draw(waveforms: dict[str, np.ndarray]) -> None:
    figure = Figure((11, 4.5), dpi=80, layout="constrained")
    for axes, (title, iq) in zip(figure.subplots(3, sharex=True, sharey=True), waveforms.items(), strict=True):
        axes.plot(np.stack([iq.real, iq.imag], 1)[SHOWN], linewidth=1)
        axes.set_ylabel(title)
    axes.set_xlabel("Sample")
    figure.savefig(Path(__file__).parents[1] / "docs/images/recovered.png")


def measure() -> dict:
    model = modclass.load_model(kept("networks/recovernet", read_recipe("recovernet")))
    rng, figures = np.random.default_rng(0), {}
    data = blocks.vector_source_b(rng.integers(256, size=FRAMES * SAMPLES // 64).tolist())
    sent = through(data, digital.gmsk_mod(8, bt=0.3))
    echoed = np.convolve(sent, ECHO)[: len(sent)]
    for level in -4, 0, DRAWN_DB, 10:
        received = (echoed / echoed.std() + white_noise(rng, len(sent)) * 10 ** (-level / 20)).reshape(-1, SAMPLES)
        restored, frames = model.recover(received), sent.reshape(-1, SAMPLES)
        figures[level] = {"before": likeness_db(received, frames), "after": likeness_db(restored, frames)}
        if level == DRAWN_DB:
            draw({"Sent": frames[1], f"Received at {level} dB": received[1], "Restored": restored[1]})
    return figures


if __name__ == "__main__":
    once("recovering", measure)
