"""Reading and writing files. A recording is read a chunk at a time, so its size does not matter."""

from .choosing import identity, open_each, open_recordings
from .opening import Overrides, open_all, open_recording
from .recording import CaptureSegment, Recording

__all__ = [
    "CaptureSegment",
    "Overrides",
    "Recording",
    "identity",
    "open_all",
    "open_each",
    "open_recording",
    "open_recordings",
]
