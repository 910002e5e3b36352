"""Reading and writing files. A recording is read a chunk at a time, so its size does not matter."""

from .choosing import open_each
from .opening import Overrides, identity, open_all, open_recording, open_recordings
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
