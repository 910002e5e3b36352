from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pmt

from ..demodulation.demodulator import Outcome
from ..demodulation.selection import Selection
from ..labels import names_in
from ..model import Model, ModelName
from ..signals import Signal, Tuning
from ..systems.loading import Folder
from .base import WORK_DONE
from .gated import MOST_AT_ONCE, Gated
from .results import result_pdu

SYMBOLS, BITS = pmt.intern("symbols"), pmt.intern("bits")
MOST_UNPLAYED = 96_000
NEAR = 4000
"""In hertz. A box may be narrower than the channel whose frequency the user knows."""


class auto_demodulator(Gated):
    """Finds the signals in a complex stream, and demodulates those that are wanted.

    Its output is audio at 48 kHz: the strongest wanted voice until that ends, and silence while there is none. Digital
    signals go out as PDUs on `symbols` and `bits`. It delays the stream by up to about `window_seconds`.

    Args:
        labels: Labels, families or systems, as a list or with commas between. By default, all.
        frequency: Only the signal that covers it: on the air with `center_freq`, and otherwise as an offset.
        systems: A folder of entries to add to the catalogue.
    """

    def __init__(
        self,
        sample_rate: float,
        labels: str | Sequence[str] = "",
        frequency: float | None = None,
        center_freq: float | None = None,
        window_seconds: float = 1.0,
        model: Model | ModelName = "default",
        systems: Folder | None = None,
    ) -> None:
        super().__init__(np.float32, Tuning(sample_rate, center_freq), window_seconds, 0, model, systems)
        self.set_labels(labels)
        self.set_frequency(frequency)
        self.center_freq = center_freq
        self.selection = Selection(sample_rate, self.is_wanted)
        self.message_port_register_out(SYMBOLS)
        self.message_port_register_out(BITS)

    def set_labels(self, labels: str | Sequence[str]) -> None:
        super().set_labels([name for name in names_in(labels) if name])

    def set_frequency(self, frequency: float | None) -> None:
        self.frequency = frequency

    def set_center_freq(self, center_freq: float | None) -> None:
        self.center_freq = center_freq

    def on_air(self, signal: Signal) -> float | None:
        return None if self.center_freq is None else self.center_freq + (signal.offset_hz or 0)

    def is_wanted(self, signal: Signal) -> bool:
        center = self.on_air(signal) or signal.offset_hz or 0
        is_there = self.frequency is None or abs(center - self.frequency) <= max(signal.bandwidth_hz or 0, NEAR) / 2
        return is_there and (not self.labels or bool(self.labels & {signal.label, signal.family, signal.system}))

    def forecast(self, noutput_items: int, ninputs: int) -> list[int]:
        return [0] if len(self.selection.audio) else super().forecast(noutput_items, ninputs)

    def general_work(self, inputs: list[Any], outputs: list[Any]) -> int:
        if not (gate := self.gate):
            return WORK_DONE
        # It reads on while it writes, or a source would wait for as long as an audio sink takes to play the backlog.
        if len(inputs[0]) and len(self.selection.audio) < MOST_UNPLAYED:
            samples, _, _, is_last = self.take(inputs[0], MOST_AT_ONCE)
            gate.push(samples, is_last)
            while gate.ready:
                _, settled = gate.pull(MOST_AT_ONCE)
                self.send(self.selection.push(settled, gate.signals.values()))
            if is_last:
                self.send(self.selection.flush())
            self.release(len(samples), is_last)
        audio = self.selection.take_audio(len(outputs[0]))
        outputs[0][: len(audio)] = audio
        return len(audio)

    def send(self, pieces: list[Outcome]) -> None:
        for signal, piece in pieces:
            fields = pmt.car(result_pdu(replace(signal, center_hz=self.on_air(signal))))
            for key, value in (piece.record() | {"ambiguities": "; ".join(piece.ambiguities)}).items():
                fields = pmt.dict_add(fields, pmt.intern(key), pmt.to_pmt(value))
            vector = pmt.init_c32vector if np.iscomplexobj(piece.soft) else pmt.init_f32vector
            self.message_port_pub(SYMBOLS, pmt.cons(fields, vector(len(piece.soft), piece.soft.tolist())))
            self.message_port_pub(BITS, pmt.cons(fields, pmt.init_u8vector(len(piece.bits), piece.bits.tolist())))
