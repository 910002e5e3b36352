"""RadioML 2016's pickle. Whatever it asks for, it gets inert stand-ins, so it can run nothing."""

import pickle
from pathlib import Path
from typing import Any

import numpy as np

from ...common.arrays import Reals
from ...errors import RecordingError, one_line
from ...synth.frames import Frames, Rails


class Described:
    """Keeps what a pickle says of a NumPy object."""

    state: Any = None

    def __init__(self, *arguments: Any) -> None:
        self.arguments = arguments

    def __setstate__(self, state: Any) -> None:
        self.state = state


def as_bytes(text: str | bytes, *_: str) -> bytes:
    return text.encode("latin-1") if isinstance(text, str) else text


class InertUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if module.partition(".")[0] == "numpy" and name in ("_reconstruct", "_frombuffer", "ndarray", "dtype"):
            return Described
        if (module, name) == ("_codecs", "encode"):  # How Python 3 writes bytes in the old protocols.
            return as_bytes
        raise pickle.UnpicklingError(f"it asks for {module:.40}.{name:.40}, which was not run")


def as_array(described: Described) -> Reals:
    if described.state:
        _, shape, kind, is_fortran, data = described.state
    else:
        data, kind, shape, order = described.arguments
        is_fortran = order == "F"
    if kind.arguments[0] not in ("f2", "f4", "f8") or len(shape) != 3 or shape[1] != 2:
        raise ValueError("its values are not real arrays of [frames, 2, samples]")
    values = np.frombuffer(as_bytes(data), kind.state[1] + kind.arguments[0])
    return values.reshape(shape, order="F" if is_fortran else "C")


def read_pickle(path: Path) -> Frames:
    """A dictionary from (label, SNR) to frames."""
    with path.open("rb") as file:
        try:
            groups = {key: as_array(value) for key, value in InertUnpickler(file, encoding="latin-1").load().items()}
            counts = [len(rails) for rails in groups.values()]
            labels = np.repeat([as_bytes(label).decode() for label, _ in groups], counts)
            levels = np.repeat([float(level) for _, level in groups], counts).astype(np.float32)
            return Frames(Rails(np.concatenate(list(groups.values()))), labels, levels)
        except Exception as error:  # A damaged pickle may raise any.
            raise RecordingError(f"{path}: not a RadioML 2016 pickle: {one_line(error)}") from error
