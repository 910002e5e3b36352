"""Finds every signal in a radio stream or a recording, and names its modulation.

    signals = modclass.classify(iq, sample_rate=2.4e6)

The blocks are here too. Each name is imported on first use, so that a program pays only for what it needs.
"""

from importlib import import_module
from typing import Any

HOMES = {
    "classify": "pipeline",
    "Pipeline": "pipeline",
    "load_model": "model",
    "Model": "model",
    "Signal": "signals",
    "Tuning": "signals",
    "LABELS": "labels",
    "FAMILIES": "labels",
    "ModclassError": "errors",
    "open_recording": "recordings",
}
__all__ = list(HOMES)


def __getattr__(name: str) -> Any:
    if name not in HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *HOMES})
