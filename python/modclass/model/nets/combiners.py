"""Ways to make one verdict of several members'. Each reads log probabilities, [n, members, labels]."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from ...common.arrays import Indices, Reals
from ...common.extras import require
from .tables import Forest, Tables, Tree


class Vote(nn.Module):
    """A weighted mean of the members' probabilities."""

    weights: Tensor

    def __init__(self, members: int, labels: int) -> None:
        super().__init__()
        self.register_buffer("weights", torch.ones(members))

    def forward(self, opinions: Tensor) -> Tensor:
        return (self.weights @ opinions.exp()).log()


class LogisticStack(Tables):
    """Logistic regression on the members' opinions, fitted by scikit-learn."""

    weights: Tensor
    bias: Tensor

    def __init__(self, members: int, labels: int, penalty: float = 0.03) -> None:
        super().__init__(weights=torch.float32, bias=torch.float32)
        self.penalty = penalty

    def learn(self, opinions: Reals, labels: Indices) -> None:
        rows = opinions.reshape(len(labels), -1)
        mean, spread = rows.mean(0), rows.std(0) + 1e-3
        regression = require("sklearn.linear_model").LogisticRegression(C=self.penalty, max_iter=500)
        regression.fit((rows - mean) / spread, labels)
        weights = regression.coef_ / spread
        bias = regression.intercept_ - weights @ mean
        if len(weights) == 1:  # Of two labels, only the second's odds are given.
            weights, bias = np.r_[0 * weights, weights], np.r_[0, bias]
        self.fill(weights=weights.T, bias=bias)

    def forward(self, opinions: Tensor) -> Tensor:
        return opinions.flatten(1) @ self.weights + self.bias


def flattened(root: dict[str, Any]) -> Tree:
    """From one tree of LightGBM's `dump_model()`."""
    nodes, children = [root], []
    for index, node in enumerate(nodes):  # The list grows as it is walked.
        is_leaf = "leaf_value" in node
        children.append((index, index) if is_leaf else (len(nodes), len(nodes) + 1))
        nodes += [] if is_leaf else [node["left_child"], node["right_child"]]
    feature, threshold, score = (
        np.array([node.get(key, 0) for node in nodes]) for key in ("split_feature", "threshold", "leaf_value")
    )
    return Tree(feature, threshold, np.array(children), score[:, None])


class LightGBMStack(Forest):
    """Gradient-boosted trees that correct the mean of the members' opinions, grown by LightGBM."""

    def __init__(self, members: int, labels: int, rounds: int = 60, leaves: int = 6, rate: float = 0.05) -> None:
        super().__init__(labels)
        self.rounds = rounds
        self.settings = {"num_leaves": leaves, "learning_rate": rate, "num_class": labels}

    def learn(self, opinions: Reals, labels: Indices) -> None:
        lightgbm = require("lightgbm")
        fixed = {
            "objective": "multiclass",
            "lambda_l2": 5,
            "feature_fraction": 0.5,
            "deterministic": True,
            "verbose": -1,
        }
        rows = lightgbm.Dataset(opinions.reshape(len(labels), -1), labels, init_score=opinions.mean(1))
        grown = lightgbm.train(self.settings | fixed, rows, self.rounds).dump_model()
        self.plant([flattened(tree["tree_structure"]) for tree in grown["tree_info"]])

    def forward(self, opinions: Tensor) -> Tensor:
        return opinions.mean(1) + super().forward(opinions.flatten(1))
