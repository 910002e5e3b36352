"""The recordings that a list of files makes. A glob gives every file of a recording, and it counts once."""

import os
from collections.abc import Iterable
from pathlib import Path

from ..errors import RecordingError
from .opening import Name, Overrides, open_all
from .recording import Recording
from .sigmf_metadata import pair_of


def open_each(names: Iterable[str], overrides: Overrides) -> tuple[list[Recording], list[RecordingError]]:
    """The recordings in the order given, and why the other files were refused."""
    opened: list[Recording] = []
    refused: dict[Path, tuple[str, RecordingError]] = {}
    for name in names:
        try:
            opened += open_all(name, overrides)
        except RecordingError as error:
            refused.setdefault(pair_of(Path(name))[0], (name, error))

    # Samples that another file describes are read through that, and not bare as well.
    described = {each.files[-1].resolve() for each in opened if each.files[1:]}
    first_names: dict[tuple[Path, ...], str] = {}

    def is_new(recording: Recording) -> bool:
        files = tuple(file.resolve() for file in recording.files)
        if len(files) > 1:
            return first_names.setdefault(files, recording.name) == recording.name
        return described.isdisjoint(files)

    errors = [error for name, error in refused.values() if Path(os.path.realpath(name)) not in described]
    return list(filter(is_new, opened)), errors


def identity(recording: Recording) -> tuple[object, ...]:
    """The same for either file of a pair."""
    return (*(file.resolve() for file in recording.files[-1:]), recording.is_wrapped and recording.name)


def open_recordings(paths: Iterable[Name]) -> list[Recording]:
    """Each once, though a glob gives both files of a pair."""
    return list({identity(recording): recording for path in paths for recording in open_all(path)}.values())
