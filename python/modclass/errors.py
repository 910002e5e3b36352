"""Failures that a user can mend. The message of each is one line that names the cause."""


class ModclassError(Exception):
    """The base of them all."""


class RecordingError(ModclassError):
    """A recording cannot be read or written."""


class RadioError(ModclassError):
    """A radio or a socket cannot be opened or set."""


class ModelError(ModclassError, ValueError):
    """A model or a recipe cannot be loaded, or does not fit its input."""
