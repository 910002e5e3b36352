"""`monitor` on a busy band: its rate beside a chain that classifies nothing, and how late its results come."""

import time
from typing import Any
from unittest.mock import patch

import numpy as np
from blocks_alone import stock_stft
from busy_band import busy_band, share_named
from gnuradio import blocks, gr, modclass
from gnuradio.modclass.analysis.identification import Identified, Identifier
from gnuradio.modclass.synth import transmit
from gnuradio.modclass.synth.basics import tone, white_noise
from scipy import signal
from timing import Cost, in_turn, row, stream

LOOP_SECONDS = 0.32
"""Not a multiple of the finest rung's hop, at which it would meet the same noise again, and take it for lines."""


def monitor() -> None:
    rate, loops = 56e6, 10
    band, model, shares = busy_band(rate, int(LOOP_SECONDS * rate), seed=5), modclass.load_model(), []
    count = loops * len(band.iq)

    def ours() -> Cost:
        found: list[modclass.Signal] = []
        cost = stream(band.iq, count, modclass.monitor(rate, model=model, callback=found.append))
        shares.append(share_named(band, loops, rate, found))
        return cost

    mine, theirs = (
        count / cost.wall / 1e6 for cost in in_turn(ours, lambda: stream(band.iq, count, *stock_stft(1024)))
    )
    row(
        f"`monitor`, {min(shares):.1%} found and named",
        f"{mine:.1f} MS/s",
        f"{theirs:.1f} MS/s",
        f"{mine / theirs:.2f}×",
    )


def systems() -> None:
    rate, loops = 56e6, 10
    band, model = busy_band(rate, int(LOOP_SECONDS * rate), seed=5), modclass.load_model()
    count = loops * len(band.iq)

    def as_shipped() -> Cost:
        return stream(band.iq, count, modclass.monitor(rate, model=model))

    def without() -> Cost:
        with patch.object(Identifier, "identify", lambda *_: Identified(None, [], {}, None)):
            return as_shipped()

    mine, theirs = (count / cost.wall / 1e6 for cost in in_turn(as_shipped, without))
    row("`monitor`, with systems and details", f"{mine:.1f} MS/s", f"{theirs:.1f} MS/s", f"{mine / theirs:.2f}×")


class Paced(gr.sync_block):
    """Gives each millisecond of samples when a radio would."""

    def __init__(self, iq: np.ndarray, rate: float) -> None:
        super().__init__("paced", None, [np.complex64])
        self.iq, self.rate, self.began = iq, rate, 0.0
        self.set_min_output_buffer(0, 1 << 20)

    def work(self, inputs: list[Any], outputs: list[Any]) -> int:
        self.began = self.began or time.perf_counter()
        sent = self.nitems_written(0)
        part = self.iq[sent % len(self.iq) :][: min(int(self.rate / 1000), len(outputs[0]))]
        time.sleep(max(self.began + (sent + len(part)) / self.rate - time.perf_counter(), 0))
        outputs[0][: len(part)] = part
        return len(part)


def latency() -> None:
    rate, seconds, delays = 20e6, 10, []
    radio = Paced(busy_band(rate, int(LOOP_SECONDS * rate), seed=6).iq, rate)

    def hear(signal: modclass.Signal) -> None:
        if signal.final and signal.sample_count < rate / 100 and signal.sample_start > rate:
            delays.append(time.perf_counter() - radio.began - signal.sample_end / rate)

    flowgraph, live = gr.top_block(), modclass.monitor(rate, live=True, callback=hear)
    flowgraph.connect(radio, blocks.head(gr.sizeof_gr_complex, int(seconds * rate)), live)
    flowgraph.run()
    typical, worst = np.percentile(delays, [50, 99]) * 1e3
    shed = live.detector.shed_samples() + live.classifier.shed()
    row(
        f"Delay of {len(delays)} bursts at 20 MS/s, {shed} shed",
        f"median {typical:.0f} ms, 99% within {worst:.0f} ms",
        "",
        "",
    )
    for slow in 16e3, 48e3, 250e3, 2.4e6, 20e6, 56e6:
        row(f"A voice channel's first record at {slow / 1e6:g} MS/s", f"{first_record(slow):.2f} s", "", "")


def first_record(rate: float) -> float:
    """In the stream's own time, from the start of the transmission."""
    rng, start, chunk = np.random.default_rng(7), int(0.23 * rate), int(rate / 200)
    iq = white_noise(rng, int(0.8 * rate))
    voice = signal.resample(transmit(rng, "FM", 9120, 0.5).iq, len(iq) - start)
    iq[start:] += voice * tone(len(voice), 2e3 / rate) * np.sqrt(300 * 8e3 / rate)
    pipeline = modclass.Pipeline()
    pipeline.begin(modclass.Tuning(rate))
    heard = (first + chunk for first in range(0, len(iq), chunk) if list(pipeline.push(iq[first : first + chunk])))
    return (next(heard) - start) / rate
