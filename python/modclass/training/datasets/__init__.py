"""Labelled frames from files: ours, RadioML's, and annotated recordings."""

import zipfile
from collections.abc import Sequence
from os import PathLike
from pathlib import Path

import numpy as np

from ...errors import RecordingError
from ...recordings import open_recordings
from ...synth.frames import Frames, Rails
from .annotated import frames_in
from .radioml_2016 import read_pickle
from .radioml_2018 import read_hdf5


def read_npz(path: Path) -> Frames:
    try:
        with np.load(path) as arrays:
            rails, label, snr = (arrays["iq"], arrays["label"].astype(str), arrays["snr"].astype(np.float32))
    except (zipfile.BadZipFile, KeyError, ValueError, TypeError, EOFError) as error:
        raise RecordingError(f"{path}: not an .npz file with iq, label and snr: {error}") from error
    if rails.ndim != 3 or rails.shape[1] != 2 or not label.shape == snr.shape == rails.shape[:1] != (0,):
        raise RecordingError(f"{path}: iq must be [frames, 2, samples], with one label and one snr for each frame")
    if rails.dtype.kind not in "iuf":
        raise RecordingError(f"{path}: iq must hold real numbers, I then Q, not {rails.dtype}")
    return Frames(Rails(rails), label, snr)


READERS = {".npz": read_npz, ".pkl": read_pickle, ".dat": read_pickle, ".hdf5": read_hdf5, ".h5": read_hdf5}


def read_frames(paths: Sequence[str | PathLike[str]], samples: int) -> Frames:
    """Recordings are cut into frames of `samples`. The other files have their own length."""
    files = [Path(path).expanduser() for path in paths]
    sets = [READERS[file.suffix.lower()](file) for file in files if file.suffix.lower() in READERS]
    recordings = open_recordings(file for file in files if file.suffix.lower() not in READERS)
    return Frames.joined([*sets, *(frames_in(recording, samples) for recording in recordings)])
