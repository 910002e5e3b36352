"""NumPy's files."""

import io
import math
from pathlib import Path
from tokenize import TokenError

import numpy as np

from ..errors import RecordingError, one_line
from ..signals import Tuning
from .encodings import Encoding
from .recording import Recording, single

SIGNATURE = b"\x93NUMPY"


def open_npy(name: str, sample_type: str | None) -> Recording:
    """Complex samples, or I and Q in two columns or two rows. One row of real numbers needs `sample_type`."""
    path = Path(name)
    with path.open("rb") as file:
        try:
            is_old = np.lib.format.read_magic(file) == (1, 0)
            read = np.lib.format.read_array_header_1_0 if is_old else np.lib.format.read_array_header_2_0
            shape, is_fortran, kind = read(file)
        except (ValueError, SyntaxError, TypeError, TokenError) as error:
            raise RecordingError(f"its NumPy header is damaged: {one_line(error)}") from error
        first = file.tell()
    sizes = [size for size in (shape[::-1] if is_fortran else shape) if size != 1]
    is_paired = kind.kind != "c" and len(sizes) == 2 and 2 in sizes
    if kind.kind not in "ciuf" or min(shape, default=0) < 0 or (len(sizes) > 1 and not is_paired):
        raise RecordingError(f"it holds {kind!s:.40} {list(shape)}, not complex [samples] or real [samples, 2]")
    if kind.kind != "c" and not is_paired and not sample_type:
        raise RecordingError("its real numbers may be I and Q in turn, or a real signal; pass --format cf32 or rf32")
    is_complex = kind.kind == "c" or is_paired or Encoding.named(sample_type or "").is_complex
    rail = np.dtype(f"{kind.str[0]}f{kind.itemsize // 2}") if kind.kind == "c" else kind
    encoding = Encoding(rail, is_complex)

    promised = kind.itemsize * math.prod(shape)
    size = min(promised, path.stat().st_size - first)
    if is_paired and sizes[1] != 2:
        if size < promised:
            raise RecordingError(
                "cut off, and its I and Q are stored one after the other, so it cannot be read in part"
            )
        paired = np.fromfile(path, kind, math.prod(shape), offset=first).reshape(sizes).T.tobytes()
        return single(name, lambda: io.BytesIO(paired), encoding, [(0, size)], Tuning())
    recording = single(name, lambda: path.open("rb"), encoding, [(first, size)], Tuning())
    if size < promised:
        recording.note("cut off; it was read as far as it goes")
    return recording
