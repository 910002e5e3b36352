import gc
import math
from collections.abc import Callable, Iterable, Sequence
from os import PathLike
from pathlib import Path
from threading import RLock
from typing import Any

import numpy as np
import pmt

from .. import blocks_python as runtime
from .. import modclass_python as native
from ..choices import Augmentation
from ..classifier import Classifier
from ..errors import ModelError
from ..frames import judge_frames, judge_images
from ..model import Card, Model, ModelName, check_model
from ..model.inputs import ImageInput
from ..recordings.extracts import ExtractWriter
from ..reports import Place, report
from ..signals import Signal
from .base import WORK_DONE, Reader
from .bursts import Record, judge_pdus
from .framing import Frame, ImageFramer, SampleFramer
from .loading import load_aside
from .results import RESULTS, result_pdu
from .shedding import Tally, Worker

INPUTS = ("iq", "image", "pdu")
PDUS = pmt.intern("pdus")
COMMAND = pmt.intern("command")
BATCH_SAMPLES = 1 << 19
BATCH_IMAGES = 32
LIVE_PDUS = 512
"""A live sink that finds more than this many waiting sheds the oldest."""


def check_fit(card: Card, image_shape: Sequence[int] | None) -> None:
    """Any model reads samples; only one trained on spectrograms of that shape reads images."""
    if image_shape is None:
        return
    if card.input.kind == "image" and card.input.transform != "stft":
        raise ModelError(f"the model reads {card.input.transform} images, which it makes itself; use the input iq")
    if card.input.kind != "image" or (1, *image_shape)[-3:] != card.input.shape:
        given, needed = ("x".join(map(str, shape)) for shape in ((1, *image_shape)[-3:], card.input.shape))
        raise ModelError(
            f"the model reads {card.input.kind} of the shape {needed}, but the input is images of the shape {given}"
        )


class classifier_sink(Reader):
    """Names the modulation of what it is given, and sends a result PDU for each on the port `results`.

    Args:
        model: A shipped name, a folder, or a loaded `Model`. By default `default`, or `spectrogram` for images.
        input: `iq` for a stream that is cut into frames, `image` for spectrogram_image, `pdu` for IQ PDUs on `pdus`.
        sample_rate, center_freq, settling: As for signal_detector. PDUs carry their own.
        frame_size: For `iq`; by default the model's, which is 4096 for `default`.
        image_shape: For `image`: (height, width) or (channels, height, width); by default the model's.
        live: Shed work rather than hold up the source.
        callback: Called with each `Signal`, on the block's thread.
        extract: For signal_detector's PDUs: a folder in which to save each signal's IQ.
        augment: Fuse the verdicts on each `rotation`, `flip`, `noise` or `rotation_flip` of the samples.
    """

    def __init__(
        self,
        model: Model | ModelName | None = None,
        input: str = "iq",
        sample_rate: float = 1,
        center_freq: float | None = None,
        frame_size: int | None = None,
        image_shape: Sequence[int] | None = None,
        live: bool = False,
        device: str = "cpu",
        callback: Callable[[Signal], object] | None = None,
        settling: float = runtime.SETTLING,
        extract: str | PathLike[str] | None = None,
        augment: Augmentation = "none",
    ) -> None:
        if input not in INPUTS:
            raise ValueError(f"input must be one of {', '.join(INPUTS)}, not {input!r}")
        if input == "image" and augment != "none":
            raise ValueError("augment needs samples, and the input is images")
        model = model or ("spectrogram" if input == "image" else "default")
        card = check_model(model, device, augment)
        usual_shape = (card.input if card.input.kind == "image" else ImageInput()).shape
        shape = (image_shape or usual_shape) if input == "image" else None
        check_fit(card, shape)
        span = card.input.stride if shape else frame_size or card.input.frame_size
        if not native.SHORTEST_FRAME <= span <= native.LONGEST_FRAME and not shape:
            raise ValueError(f"frame_size must be from {native.SHORTEST_FRAME} to {native.LONGEST_FRAME}, not {span}")
        super().__init__(None if input == "pdu" else [(np.float32, (math.prod(shape),)) if shape else np.complex64])

        self.chosen, self.device, self.image_shape, self.augment = model, device, shape, augment
        self.live, self.callback, self.extract = live, callback, extract
        self.tracker = runtime.TuningTracker(sample_rate, center_freq, settling)
        self.framer = (ImageFramer if shape else SampleFramer)(self.tracker, span)
        self.batch = BATCH_IMAGES if shape else max(BATCH_SAMPLES // span, 1)
        self.batch_items = 0 if input == "pdu" else self.batch * (1 if shape else span)
        self.tally = Tally()
        self.judging = RLock()
        self.classifier: Classifier | None = None
        self.extracts: ExtractWriter | None = None
        self.worker: Worker[Frame] | None = None

        self.message_port_register_out(RESULTS)
        port, handler = (PDUS, self.handle_pdu) if input == "pdu" else (COMMAND, self.handle_command)
        self.message_port_register_in(port)
        self.set_msg_handler(port, handler)
        self.set_max_noutput_items(1)  # It has no output, and more only makes the scheduler ask forecast() again.
        self.reserve()

    def set_model(self, model: Model | ModelName) -> None:
        check_fit(check_model(model, self.device, self.augment), self.image_shape)
        if self.classifier:
            loaded = load_aside(model, self.device, self.augment)
            with self.judging:
                self.classifier.set_model(loaded)
        self.chosen = model

    def set_callback(self, callback: Callable[[Signal], object] | None) -> None:
        self.callback = callback

    def set_sample_rate(self, sample_rate: float) -> None:
        self.tracker.set_sample_rate(sample_rate)

    def set_center_freq(self, center_freq: float | None) -> None:
        self.tracker.set_center_freq(center_freq)

    def set_settling(self, seconds: float) -> None:
        self.tracker.set_settling(seconds)

    def offered(self) -> int:
        """Frames, images or PDUs so far."""
        return self.tally.offered

    def classified(self) -> int:
        return self.tally.classified

    def shed(self) -> int:
        return self.tally.shed

    def reserve(self) -> None:
        runtime.reserve_input(self.gateway, self.batch_items * (4 if self.live else 2))

    def start(self) -> bool:
        runtime.start_reading(self.gateway)
        with self.surviving("starting"):
            self.extracts = self.extracts or (ExtractWriter(Path(self.extract)) if self.extract else None)
            if self.classifier is None:
                self.classifier = Classifier(load_aside(self.chosen, self.device, self.augment))
                if self.live:  # PyTorch's import leaves a full collection due, which would stall the results later.
                    gc.collect()
        if self.live and self.batch_items:
            self.worker = Worker(self.judge, self.tally, self.batch)
        return True

    def stop(self) -> bool:
        self.dismiss_worker()
        self.reserve()
        return True

    def dismiss_worker(self) -> None:
        if self.worker:
            self.worker.close()
            self.worker = None

    def wanted(self) -> int:
        return self.framer.wanted()

    def general_work(self, inputs: list[Any], outputs: list[Any]) -> int:
        if not self.classifier:
            return WORK_DONE
        items, tags, origin, is_last = self.take(inputs[0], len(inputs[0]) if self.live else self.batch_items)
        frames = self.framer.cut(items, tags, origin)
        self.tally.offered += len(frames)
        if self.worker:
            self.worker.offer(frames, Frame.copied)
        elif frames:
            self.judge(frames)
        if is_last:  # Results that were sent after this call would be lost.
            self.dismiss_worker()
        self.release(len(items), is_last)
        return 0

    def judge(self, frames: list[Frame]) -> None:
        with self.surviving("classifying"), self.judging:
            assert self.classifier
            model, values = self.classifier.model, np.stack([frame.values for frame in frames])
            findings = judge_images(model, values) if self.image_shape else judge_frames(model, values[:, None])
            places = [Place(next(self.classifier.ids), frame.start, self.framer.span, frame.tuning) for frame in frames]
            self.deliver((report(finding, place), None) for finding, place in zip(findings, places, strict=True))
        self.tally.classified += len(frames)

    def handle_command(self, message: Any) -> None:
        with self.surviving("a command"):
            self.tracker.command(message)

    def handle_pdu(self, *first: Any) -> None:
        """Judges all that wait, as one batch."""
        pdus = [*first, *runtime.take_messages(self.gateway, PDUS)]
        shed = max(len(pdus) - LIVE_PDUS, 0) if self.live else 0
        self.tally.offered += len(pdus)
        self.tally.count_shed(shed)
        with self.surviving("classifying"), self.judging:
            if self.classifier:
                self.deliver(judge_pdus(self.classifier, pdus, shed))
        self.tally.classified += len(pdus) - shed

    def deliver(self, records: Iterable[Record]) -> None:
        for signal, seen in records:
            self.message_port_pub(RESULTS, result_pdu(signal))
            if self.callback:
                with self.surviving("the callback"):
                    self.callback(signal)
            if self.extracts and seen:
                with self.surviving("saving a signal's IQ"):
                    self.extracts.write(signal, seen)
