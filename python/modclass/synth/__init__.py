"""The signal generator. Everything is drawn from the `numpy.random.Generator` passed in, and from nothing else.

Frequencies are in cycles per sample, and times in samples.
"""

from .captures import Capture, Conditions, Truth, capture
from .scenes import scene, solo
from .waveforms import transmit

__all__ = ["Capture", "Conditions", "Truth", "capture", "scene", "solo", "transmit"]
