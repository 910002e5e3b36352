from collections.abc import Iterator
from os import PathLike
from typing import Any

import pmt

from ..analysis import real
from ..recordings import Overrides, open_recording
from ..signals import Tuning
from .player import Piece, Player


def radio_tags(tuning: Tuning) -> list[tuple[int, Any, Any]]:
    values = {"rx_rate": tuning.sample_rate, "rx_freq": tuning.center_hz}
    tags = [(0, pmt.intern(key), pmt.from_double(value)) for key, value in values.items() if value is not None]
    if tuning.seconds is not None and tuning.seconds >= 0:
        whole, fraction = divmod(tuning.seconds, 1)
        tags.append((0, pmt.intern("rx_time"), pmt.make_tuple(pmt.from_uint64(int(whole)), pmt.from_double(fraction))))
    return tags


class recording_source(Player):
    """Plays any file that `modclass classify` reads, with its rate, frequency and time as a radio's tags.

    `sample_rate`, `center_freq` and `sample_type` are for what the file does not tell. A real recording is played as
    complex samples at half its rate, tuned to about a quarter of it.
    """

    def __init__(
        self,
        path: str | PathLike[str],
        repeat: bool = False,
        sample_rate: float | None = None,
        center_freq: float | None = None,
        sample_type: str | None = None,
        channel: int = 0,
    ) -> None:
        recording = open_recording(path, Overrides(sample_rate, center_freq, sample_type, channel))
        super().__init__()
        self.recording, self.repeat = recording, repeat

    def set_repeat(self, repeat: bool) -> None:
        self.repeat = repeat

    def pieces(self) -> Iterator[Piece]:
        while True:
            for segment in self.recording.stretches:
                chunks, tuning = self.recording.chunks(segment), segment.tuning
                if tuning.is_real:
                    chunks, tuning = real.as_complex(chunks), real.complex_tuning(tuning)
                for number, chunk in enumerate(filter(len, chunks)):
                    yield chunk, [] if number else radio_tags(tuning)
            if not (self.repeat and self.recording.files):
                return
