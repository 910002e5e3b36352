from collections.abc import Callable
from os import PathLike

from gnuradio import gr

from .. import blocks_python as runtime
from ..common.choices import Augmentation
from ..model import Model, ModelName
from ..signals import Signal
from ..systems.loading import Catalogue, Folder
from .classifier_sink import classifier_sink
from .signal_detector import signal_detector


class monitor(gr.hier_block2):
    """Finds and names every signal in a complex stream: signal_detector and classifier_sink in one block.

    It sends result PDUs on `results`, and takes retunes on `command`. The arguments are those of its two parts,
    which are `detector` and `classifier`.
    """

    def __init__(
        self,
        sample_rate: float,
        center_freq: float | None = None,
        model: Model | ModelName = "default",
        live: bool = False,
        device: str = "cpu",
        callback: Callable[[Signal], object] | None = None,
        settling: float = runtime.SETTLING,
        extract: str | PathLike[str] | None = None,
        augment: Augmentation = "none",
        systems: Folder | Catalogue | None = None,
    ) -> None:
        super().__init__("monitor", gr.io_signature(1, 1, gr.sizeof_gr_complex), gr.io_signature(0, 0, 0))
        self.detector = signal_detector(sample_rate, center_freq, live, settling, whole=bool(extract), backdrops=True)
        self.classifier = classifier_sink(
            model, "pdu", live=live, device=device, callback=callback, extract=extract, augment=augment, systems=systems
        )
        self.message_port_register_hier_in("command")
        self.message_port_register_hier_out("results")
        self.connect(self, self.detector)
        self.msg_connect(self, "command", self.detector, "command")
        self.msg_connect(self.detector, "pdus", self.classifier, "pdus")
        self.msg_connect(self.classifier, "results", self, "results")

        self.set_sample_rate = self.detector.set_sample_rate
        self.set_center_freq = self.detector.set_center_freq
        self.set_settling = self.detector.set_settling
        self.set_ppm = self.detector.set_ppm
        self.suspend = self.detector.suspend
        self.set_model = self.classifier.set_model
        self.set_systems = self.classifier.set_systems
        self.set_callback = self.classifier.set_callback

    def flush(self) -> None:
        """Judges the detections that are waiting. None is left once the flowgraph's wait() has returned."""
        self.classifier.handle_pdu()
