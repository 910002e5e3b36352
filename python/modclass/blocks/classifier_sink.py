import gc
from collections.abc import Callable, Iterable, Sequence
from os import PathLike
from pathlib import Path
from threading import RLock
from typing import Any

import pmt

from .. import blocks_python as runtime
from ..analysis.classifier import Classifier
from ..common.choices import Augmentation
from ..model import Model, ModelName, check_model
from ..recordings.extracts import ExtractWriter
from ..signals import Signal
from ..systems.loading import Catalogue, Folder, load_catalogue
from .base import WORK_DONE, Block, Reader
from .inputs.frames import SampleStream
from .inputs.images import ImageStream
from .inputs.pdus import LIVE_PDUS, Result, judge_pdus
from .inputs.stream import Frame, Stream
from .loading import load_aside
from .results import RESULTS, result_pdu
from .shedding import Tally, Worker
from .signal_detector import PDUS

INPUTS = ("iq", "image", "pdu")
COMMAND = pmt.intern("command")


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
        augment: Average the results over each `rotation`, `flip`, `noise` or `rotation_flip` of the samples.
        systems: For signal_detector's PDUs: a folder of entries to add to the catalogue.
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
        systems: Folder | Catalogue | None = None,
    ) -> None:
        if input not in INPUTS:
            raise ValueError(f"input must be one of {', '.join(INPUTS)}, not {input!r}")
        if input == "image" and augment != "none":
            raise ValueError("augment needs samples, and the input is images")
        model = model or ("spectrogram" if input == "image" else "default")
        card, catalogue = check_model(model, device, augment), load_catalogue(systems)
        tracker = runtime.TuningTracker(sample_rate, center_freq, settling)
        stream: Stream | None = None
        if input == "image":
            stream = ImageStream(tracker, card, image_shape)
        elif input == "iq":
            stream = SampleStream(tracker, frame_size or card.input.frame_size)
        super().__init__([stream.item] if stream else None)

        self.chosen, self.device, self.augment = model, device, augment
        self.live, self.callback, self.extract = live, callback, extract
        self.tracker, self.stream, self.catalogue = tracker, stream, catalogue
        self.tally = Tally()
        self.judging = RLock()
        self.classifier: Classifier | None = None
        self.extracts: ExtractWriter | None = None
        self.worker: Worker[Frame] | None = None
        self.is_running = False

        self.message_port_register_out(RESULTS)
        port, handler = (COMMAND, self.handle_command) if stream else (PDUS, self.handle_pdu)
        self.message_port_register_in(port)
        self.set_msg_handler(port, handler)
        self.set_max_noutput_items(1)  # It has no output, and more only makes the scheduler ask forecast() again.
        self.reserve()

    def set_model(self, model: Model | ModelName) -> None:
        card = check_model(model, self.device, self.augment)
        if self.stream:
            self.stream.check(card)
        if self.classifier:
            loaded = load_aside(model, self.device, self.augment)
            with self.judging:
                self.classifier.set_model(loaded)
        self.chosen = model

    def set_systems(self, systems: Folder | Catalogue | None) -> None:
        self.catalogue = load_catalogue(systems)
        if self.classifier:
            self.classifier.identifier.systems = self.catalogue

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
        if self.stream:
            runtime.reserve_input(self.gateway, self.stream.batch_items * (4 if self.live else 2))

    def start(self) -> bool:
        self.is_running = True
        runtime.start_reading(self.gateway)
        with self.surviving("starting"):
            self.extracts = self.extracts or (ExtractWriter(Path(self.extract)) if self.extract else None)
            if self.classifier is None:
                self.classifier = Classifier(load_aside(self.chosen, self.device, self.augment), self.catalogue)
                if self.live:  # PyTorch's import leaves a full collection due, which would stall the results later.
                    gc.collect()
        if self.live and self.stream:
            self.tracker.start_clock()
            self.worker = Worker(self.judge, self.tally, self.stream.batch)
        return True

    def stop(self) -> bool:
        self.dismiss_worker()
        if not self.stream:
            self.drain(self.handle_pdu)
        self.reserve()
        self.is_running = False
        return True

    def may_send_to(self, block: Block) -> bool:
        return self.is_running and block.listens_to(self, RESULTS)

    def dismiss_worker(self) -> None:
        if self.worker:
            self.worker.close()
            self.worker = None

    def wanted(self) -> int:
        return self.stream.wanted() if self.stream else 1

    def general_work(self, inputs: list[Any], outputs: list[Any]) -> int:
        if not (self.classifier and self.stream):
            return WORK_DONE
        items, tags, origin, is_last = self.take(inputs[0], len(inputs[0]) if self.live else self.stream.batch_items)
        self.tracker.arrived(len(items) * self.stream.span // self.stream.frame_items)
        frames = self.stream.cut(items, tags, origin)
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
            assert self.classifier and self.stream
            self.deliver(self.stream.judge(self.classifier, frames))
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

    def deliver(self, results: Iterable[Result]) -> None:
        sender = self.unique_id()
        for signal, seen in results:
            self.message_port_pub(RESULTS, result_pdu(signal, sender))
            if self.callback:
                with self.surviving("the callback"):
                    self.callback(signal)
            if self.extracts and seen:
                with self.surviving("saving a signal's IQ"):
                    self.extracts.write(signal, seen)
