import math

import numpy as np
from torch import Tensor

from ....common.arrays import Indices, Reals
from ....common.extras import require
from ..tables import Forest, Tree


class CART(Forest):
    """One decision tree, grown by scikit-learn."""

    def __init__(self, shape: tuple[int, ...], labels: int, depth: int = 24, leaf: int = 20) -> None:
        super().__init__(labels)
        self.inputs, self.depth, self.leaf = math.prod(shape), min(depth, self.DEEPEST), leaf

    def learn(self, inputs: Reals, labels: Indices) -> None:
        grower = require("sklearn.tree").DecisionTreeClassifier(
            max_depth=self.depth, min_samples_leaf=self.leaf, random_state=0
        )
        tree = grower.fit(inputs.reshape(-1, self.inputs), labels).tree_
        counts = np.full((tree.node_count, self.labels), 1 / self.labels)  # No label is ruled out by a few examples.
        shares = tree.value[:, 0] / tree.value[:, 0].sum(1, keepdims=True)
        counts[:, grower.classes_] += shares * tree.n_node_samples[:, None]
        children = np.stack([tree.children_left, tree.children_right], 1)
        children = np.where(children < 0, np.arange(tree.node_count)[:, None], children)
        self.plant([Tree(tree.feature.clip(0), tree.threshold, children, np.log(counts))])

    def forward(self, x: Tensor) -> Tensor:
        return super().forward(x.flatten(1))
