"""Reading and writing files. A recording is read a chunk at a time, so its size does not matter."""

from .opening import Overrides, open_recording, open_recordings
from .recording import Recording, Stretch

__all__ = ["Overrides", "Recording", "Stretch", "open_recording", "open_recordings"]
