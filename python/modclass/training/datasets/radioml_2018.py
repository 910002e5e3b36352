"""RadioML 2018's HDF5 file. Its 21 GB of samples stay on disk, and are read a batch at a time."""

from pathlib import Path

import numpy as np

from ...common.extras import require
from ...errors import RecordingError
from ...synth.frames import Frames, Rails

LABELS = (
    *("OOK", "4ASK", "8ASK", "BPSK", "QPSK", "8PSK", "16PSK", "32PSK", "16APSK", "32APSK", "64APSK", "128APSK"),
    *("16QAM", "32QAM", "64QAM", "128QAM", "256QAM", "AM-SSB-WC", "AM-SSB-SC", "AM-DSB-WC", "AM-DSB-SC"),
    *("FM", "GMSK", "OQPSK"),
)
"""The `classes.txt` that comes with the set has them in the wrong order."""
STEP = 1 << 16


def read_hdf5(path: Path) -> Frames:
    path.stat()
    try:
        file = require("h5py").File(path, "r")
        iq, one_hot, snr = file["X"], file["Y"], file["Z"]
    except (OSError, KeyError) as error:
        raise RecordingError(f"{path}: not an HDF5 file with X, Y and Z: {error}") from error
    if iq.ndim != 3 or iq.shape[2] != 2 or one_hot.shape != (len(iq), len(LABELS)) or not 0 < snr.size == len(iq):
        raise RecordingError(f"{path}: X must be [frames, samples, 2], Y [frames, {len(LABELS)}] and Z [frames, 1]")
    classes = np.concatenate([one_hot[first : first + STEP].argmax(1) for first in range(0, len(iq), STEP)])
    return Frames(Rails(iq, axis=2), np.array(LABELS)[classes], snr[:].ravel().astype(np.float32))
