"""The image chain against the same steps in one NumPy and PyTorch block, an image at a time."""

from typing import Any

import numpy as np
import pmt
import torch
from gnuradio import blocks, gr, modclass
from gnuradio.modclass.synth import scene
from timing import in_turn, row, stream

SIZE, ROWS = 256, 128
COUNT = 1500 * SIZE * ROWS


class InOneBlock(gr.sync_block):
    def __init__(self, model: modclass.Model) -> None:
        super().__init__("in_one_block", [(np.complex64, SIZE * ROWS)], None)
        self.model, self.window = model, (np.hanning(SIZE + 1)[:-1] * 2 / SIZE).astype(np.float32)
        self.message_port_register_out(pmt.intern("results"))

    def work(self, inputs: list[Any], outputs: list[Any]) -> int:
        for iq in inputs[0]:
            scaled = iq / np.sqrt(np.mean(np.abs(iq) ** 2))
            bins = np.fft.fftshift(np.fft.fft(scaled.reshape(ROWS, SIZE) * self.window), 1)
            image = np.clip(1 + 10 * np.log10(np.abs(bins) ** 2 + 1e-30) / 80, 0, 1).astype(np.float32)
            with torch.inference_mode():
                confidence, best = self.model.network(torch.from_numpy(image)[None, None]).softmax(1)[0].max(0)
            self.message_port_pub(
                pmt.intern("results"), pmt.to_pmt({"label": self.model.labels[best], "confidence": float(confidence)})
            )
        return len(inputs[0])


def images() -> None:
    torch.set_num_threads(1)
    model, iq = modclass.load_model("spectrogram"), scene(np.random.default_rng(4), ["2FSK"], 1 << 18).iq
    baseline = InOneBlock(model)
    idle, ours, theirs = in_turn(
        lambda: stream(iq, COUNT),
        lambda: stream(
            iq,
            COUNT,
            modclass.normalizer_cc(),
            modclass.stft(SIZE, SIZE),
            modclass.spectrogram_image(SIZE, ROWS),
            modclass.classifier_sink(model, "image"),
        ),
        lambda: stream(iq, COUNT, blocks.stream_to_vector(gr.sizeof_gr_complex, SIZE * ROWS), baseline),
    )
    mine, other = (COUNT / (cost.cpu - idle.cpu) / 1e6 for cost in (ours, theirs))
    row("Image chain, by CPU time", f"{mine:.1f} MS/s", f"{other:.1f} MS/s", f"{mine / other:.1f}×")
    mine, other = (COUNT / cost.wall / 1e6 for cost in (ours, theirs))
    row("Image chain, by the clock", f"{mine:.1f} MS/s", f"{other:.1f} MS/s", f"{mine / other:.1f}×")
