"""Finds every signal in a radio stream or a recording, and names its modulation.

    signals = modclass.classify(iq, sample_rate=2.4e6)

The blocks are here too. Each name is imported on first use, so that a program pays only for what it needs.
"""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

HOMES = {
    "classify": "analysis.pipeline",
    "Pipeline": "analysis.pipeline",
    "demodulate": "demodulation.demodulator",
    "Demodulated": "demodulation.results",
    "Survey": "survey",
    "load_model": "model",
    "Model": "model",
    "Signal": "signals",
    "Tuning": "signals",
    "LABELS": "labels",
    "FAMILIES": "labels",
    "ModclassError": "errors",
    "open_recording": "recordings",
    "normalizer_cc": "blocks_python",
    "stft": "blocks_python",
    "signal_detector": "blocks.signal_detector",
    "normalizer": "blocks.normalizer",
    "spectrogram_image": "blocks.spectrogram_image",
    "classifier_sink": "blocks.classifier_sink",
    "monitor": "blocks.monitor",
    "label_gate": "blocks.label_gate",
    "auto_demodulator": "blocks.auto_demodulator",
    "log_sink": "blocks.log_sink",
    "signal_source": "blocks.signal_source",
    "recording_source": "blocks.recording_source",
    "accuracy_sink": "blocks.accuracy_sink",
    "signal_display": "blocks.signal_display",
    "read_result": "blocks.results",
}
__all__ = list(HOMES)


def __getattr__(name: str) -> Any:
    if name not in HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *HOMES})
