from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from .. import modclass_python as native
from .base import Block


class normalizer(Block):
    """Scales each vector on its own, by `mode`: rms, peak or minmax. `dtype` is complex64 or float32."""

    def __init__(self, vlen: int, mode: str = "rms", dtype: DTypeLike = np.complex64) -> None:
        if vlen < 1:
            raise ValueError(f"vlen must be positive, not {vlen}")
        kinds = {"c": np.complex64, "f": np.float32}
        if np.dtype(dtype).kind not in kinds:
            raise ValueError(f"dtype must be complex64 or float32, not {np.dtype(dtype)}")
        signature = [(kinds[np.dtype(dtype).kind], (vlen,))]
        super().__init__(signature, signature)
        self.set_mode(mode)

    def set_mode(self, mode: str) -> None:
        native.normalise(np.zeros(1, np.float32), mode)  # Refuses a wrong name now, and not while running.
        self.mode = mode

    def scale(self, vectors: Any) -> Any:
        """[n, vlen] -> the same. A subclass may replace it."""
        return native.normalise(vectors, self.mode)

    def general_work(self, inputs: list[Any], outputs: list[Any]) -> int:
        count = min(len(inputs[0]), len(outputs[0]))
        outputs[0][:count] = self.scale(inputs[0][:count])
        self.consume_each(count)
        return count
