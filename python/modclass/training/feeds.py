"""What the training loop draws its batches from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..common.arrays import Indices, Reals, Samples
from ..common.choices import Augmentation
from ..common.progress import Report
from ..model.inputs.kinds import Input, SampleInput
from ..model.inputs.pieces import BATCH, pieces_of
from ..synth.frames import Rails

NO_LABEL = -1
Rows = slice | Indices
Self = TypeVar("Self")


class Feed(Protocol):
    @property
    def targets(self) -> NDArray[Any]:
        """Indices of labels, or the outputs themselves."""

    def __len__(self) -> int: ...

    def __getitem__(self: Self, rows: Rows) -> Self: ...

    def batch(self, rows: Indices) -> Reals:
        """The inputs of some examples, always the same ones."""


@dataclass(frozen=True)
class Examples:
    """Inputs that were prepared beforehand."""

    inputs: NDArray[Any]
    targets: NDArray[Any]

    @classmethod
    def joined(cls, parts: Sequence["Examples"]) -> "Examples":
        return cls(np.concatenate([part.inputs for part in parts]), np.concatenate([part.targets for part in parts]))

    def __len__(self) -> int:
        return len(self.targets)

    def __getitem__(self, rows: Rows) -> "Examples":
        return Examples(self.inputs[rows], self.targets[rows])

    def batch(self, rows: Indices) -> Reals:
        import torch  # It widens half precision with vector instructions.

        return torch.from_numpy(self.inputs[rows]).float().numpy()


@dataclass(frozen=True)
class FrameFeed:
    """Frames, which training cuts and augments anew for each batch."""

    iq: Samples | Rails
    rows: Indices
    targets: Indices
    input: Input
    augment: Augmentation = "none"

    def __len__(self) -> int:
        return len(self.targets)

    def __getitem__(self, rows: Rows) -> "FrameFeed":
        return replace(self, rows=self.rows[rows], targets=self.targets[rows])

    def batch(self, rows: Indices) -> Reals:
        return self.input.prepare(self.iq[self.rows[rows]])[0]

    def ready(self, report: Report) -> Feed:
        """Inputs that cost more to make than to keep are made once, for every part and view of each frame."""
        if isinstance(self.input, SampleInput):
            return self
        parts = []
        for rows in batches(len(self)):
            pieces, _ = pieces_of(self.input, self.iq[self.rows[rows]], None, self.augment)
            inputs = pieces.reshape(-1, *self.input.shape).astype(np.float16)
            parts.append(Examples(inputs, np.repeat(self.targets[rows], pieces.shape[1])))
            report("preparing", int(rows[-1]) + 1, len(self))
        return Examples.joined(parts)


def batches(count: int) -> list[Indices]:
    return np.split(np.arange(count), range(BATCH, count, BATCH))


def inputs_of(feed: Feed) -> Reals:
    return np.concatenate([feed.batch(rows) for rows in batches(len(feed))])


def labelled(feed: Feed) -> Feed:
    """Without the examples that no label fits."""
    return feed[np.flatnonzero(feed.targets != NO_LABEL)]
