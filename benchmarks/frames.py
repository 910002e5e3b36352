"""The default model against the ResNet, on 4096-sample frames: samples for each second of CPU time."""

import numpy as np
import torch
from gnuradio import modclass
from gnuradio.modclass.synth import Conditions
from gnuradio.modclass.synth.basics import white_noise
from gnuradio.modclass.synth.frames import synthesise
from resnet import as_batches, resnet
from timing import cost_of, in_turn, row, stream

FRAMES = 4000
BASELINE_FRAMES = 256
SIZE = 4096


def compare(name: str, iq: np.ndarray) -> None:
    model, network, batches = modclass.load_model(), resnet(), as_batches(iq[:BASELINE_FRAMES])

    def baseline() -> None:
        with torch.inference_mode():
            for batch in batches:
                network(batch)

    theirs, predict, sink, idle = in_turn(
        lambda: cost_of(baseline),
        lambda: cost_of(lambda: model.predict(iq)),
        lambda: stream(iq.ravel(), iq.size, modclass.classifier_sink(model)),
        lambda: stream(iq.ravel(), iq.size),
    )
    their_rate = BASELINE_FRAMES * SIZE / theirs.cpu / 1e6
    for what, seconds in ("`model.predict`", predict.cpu), ("`classifier_sink`", sink.cpu - idle.cpu):
        rate = iq.size / seconds / 1e6
        row(
            f"{what}, {name}",
            f"{rate:.1f} MS/s, {SIZE / rate:.0f} µs a frame",
            f"{their_rate:.2f} MS/s",
            f"{rate / their_rate:.1f}×",
        )


def frames() -> None:
    torch.set_num_threads(1)
    conditions = Conditions(snr_db=(-10, 20), bandwidth=(1 / 16, 1 / 2.5), impaired=0.5, bursts=0)
    compare("all labels", synthesise(3, modclass.LABELS, FRAMES, SIZE, conditions).iq)
    compare("noise", white_noise(np.random.default_rng(3), FRAMES * SIZE).reshape(FRAMES, SIZE))
