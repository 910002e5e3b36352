"""Classifiers that another library fits, kept as plain tensors so that loading one needs no pickle."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray
from torch import Tensor, nn


class Tables(nn.Module):
    """Buffers whose sizes are known only once they are fitted or loaded."""

    def __init__(self, **types: torch.dtype) -> None:
        super().__init__()
        for name, kind in types.items():
            self.register_buffer(name, torch.zeros(0, dtype=kind))

    def fill(self, **tables: ArrayLike) -> None:
        for name, values in tables.items():
            old = self.get_buffer(name)
            setattr(self, name, torch.as_tensor(np.array(values), dtype=old.dtype, device=old.device))

    def _load_from_state_dict(self, state: dict[str, Tensor], prefix: str, *rest: Any) -> None:
        for name, old in self.named_buffers(recurse=False):
            if prefix + name in state:
                setattr(self, name, old.new_empty(state[prefix + name].shape))
        super()._load_from_state_dict(state, prefix, *rest)


class Tree(NamedTuple):
    """Each field has a row for each node, the root first. A leaf's children are itself."""

    feature: NDArray[Any]
    threshold: NDArray[Any]
    children: NDArray[Any]
    """Where to go up to the threshold, and above it."""
    scores: NDArray[Any]


class Forest(Tables):
    """Sums the scores of decision trees. Trees that give one score each take the labels in turn."""

    roots: Tensor
    feature: Tensor
    threshold: Tensor
    successors: Tensor
    scores: Tensor
    DEEPEST = 256

    def __init__(self, labels: int) -> None:
        whole, real = torch.int32, torch.float32
        super().__init__(roots=whole, feature=whole, threshold=real, successors=whole, scores=real)
        self.labels = labels

    def plant(self, trees: Sequence[Tree]) -> None:
        roots = np.cumsum([0, *(len(tree.feature) for tree in trees[:-1])])
        threshold = np.concatenate([tree.threshold for tree in trees])
        # Rounded down, a threshold parts single-precision inputs exactly as it did in double precision.
        single = threshold.astype(np.float32)
        self.fill(
            roots=roots,
            feature=np.concatenate([tree.feature for tree in trees]),
            threshold=np.where(single > threshold, np.nextafter(single, np.float32(-np.inf)), single),
            successors=np.concatenate([tree.children + root for tree, root in zip(trees, roots, strict=True)]),
            scores=np.concatenate([tree.scores for tree in trees]),
        )

    def forward(self, x: Tensor) -> Tensor:
        nodes = self.roots.expand(len(x), -1)
        for _ in range(self.DEEPEST):
            is_above = x.gather(1, self.feature[nodes].long()) > self.threshold[nodes]
            nodes, before = self.successors[nodes, is_above.int()], nodes
            if torch.equal(nodes, before):
                break
        return self.scores[nodes].view(len(x), -1, self.labels).sum(1)
