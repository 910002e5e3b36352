"""Failures that a user can mend. The message of each is one line that names the cause."""


class ModclassError(Exception):
    """The base of them all."""


class RecordingError(ModclassError):
    """A recording cannot be read or written."""


class RadioError(ModclassError):
    """A radio or a socket cannot be opened or set."""


class ModelError(ModclassError, ValueError):
    """A model or a recipe cannot be loaded, or does not fit its input."""


def one_line(error: BaseException) -> str:
    """Another library's message, fit to be quoted in one of ours."""
    return " ".join(str(error).split())[:300] or type(error).__name__


def cause_of(error: BaseException) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)
