"""How samples are laid out in bytes."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..common.arrays import Samples
from ..errors import RecordingError

DATATYPE = re.compile(r"(?P<domain>[cr])(?P<kind>f32|f64|[isu](?:8|16|32)|i24)(?:_(?P<order>le|be))?")


@dataclass(frozen=True)
class Encoding:
    rail: np.dtype[Any]
    is_complex: bool = True
    channels: int = 1
    channel: int = 0
    is_packed: bool = False
    """Whether a rail is stored without its lowest byte, as 24 bits are."""
    headroom_bits: int = 0
    """How many of an integer's highest bits are beyond its full scale."""

    @classmethod
    def named(cls, name: str) -> "Encoding":
        """From SigMF's name for it. `s` may stand for `i`, and little-endian may go unsaid."""
        match = DATATYPE.fullmatch(name.lower())
        if not match:
            raise RecordingError(f"unknown sample type {name!r:.40}; the usual ones are cf32, cs16, cs8 and cu8")
        kind, bits = match["kind"][0].replace("s", "i"), int(match["kind"][1:])
        rail = np.dtype(f"{'>' if match['order'] == 'be' else '<'}{kind}{4 if bits == 24 else bits // 8}")
        return cls(rail, match["domain"] == "c", is_packed=bits == 24)

    @property
    def datatype(self) -> str:
        """SigMF's name for it."""
        order = {"<": "_le", ">": "_be", "|": ""}[self.rail.str[0]]
        return f"{'c' if self.is_complex else 'r'}{self.rail.kind}{8 * self.rail.itemsize}{order}"

    @property
    def rails(self) -> int:
        return 2 if self.is_complex else 1

    @property
    def size(self) -> int:
        """The bytes of one sample of every channel."""
        return (self.rail.itemsize - self.is_packed) * self.rails * self.channels

    def unpacked(self, data: bytes | memoryview) -> NDArray[Any]:
        """Each value is read with a byte of its neighbour, which is then cleared."""
        padded = b"".join([data, b"\0"] if self.rail.str[0] == ">" else [b"\0", data])
        return np.ndarray(len(data) // 3, self.rail, padded, strides=(3,)) & np.int32(-256)

    def decode(self, data: bytes | memoryview) -> Samples:
        """Integers are scaled so that full scale is 1."""
        stored = self.unpacked(data) if self.is_packed else np.frombuffer(data, self.rail)
        rails = stored.reshape(-1, self.channels, self.rails)[:, self.channel]
        if self.rail.kind == "f":
            with np.errstate(over="ignore", invalid="ignore"):
                values = np.ascontiguousarray(rails, np.float32)
        else:
            full_scale = 2.0 ** (8 * self.rail.itemsize - 1 - self.headroom_bits)
            values = np.multiply(rails, np.float32(1 / full_scale), dtype=np.float32)
            if self.rail.kind == "u":
                values -= np.float32(1 - 0.5 / full_scale)
        return (values.view(np.complex64) if self.is_complex else values.astype(np.complex64)).ravel()
