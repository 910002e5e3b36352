import math

import numpy as np
import torch
from torch import Tensor

from ....common.arrays import Indices, Reals
from ....common.extras import require
from ....errors import ModelError
from ..standardise import Standardise
from ..tables import Tables

SHARPNESS = 3
"""The log odds of a pair of labels at the margin between them."""


class SVM(Tables):
    """Support vector machines with a Gaussian kernel, one for each pair of labels, fitted by scikit-learn."""

    vectors: Tensor
    counts: Tensor
    coefficients: Tensor
    intercepts: Tensor

    def __init__(self, shape: tuple[int, ...], labels: int, penalty: float = 10, most_examples: int = 20_000) -> None:
        """Fitting takes time as the square of the examples, so only so many are used."""
        super().__init__(
            vectors=torch.float32, counts=torch.int64, coefficients=torch.float32, intercepts=torch.float32
        )
        self.standardise = Standardise(*shape)
        self.labels, self.gamma, self.penalty, self.most_examples = labels, 1 / math.prod(shape), penalty, most_examples

    def learn(self, inputs: Reals, labels: Indices) -> None:
        inputs, labels = inputs[: self.most_examples], labels[: self.most_examples]
        if len(np.unique(labels)) < self.labels:
            raise ModelError("an SVM needs examples of every label")
        rows = self.standardise(torch.from_numpy(inputs).to(self.vectors.device)).flatten(1).cpu().numpy()
        machine = require("sklearn.svm").SVC(C=self.penalty, gamma=self.gamma, cache_size=1000).fit(rows, labels)
        sign = -1 if self.labels == 2 else 1  # scikit-learn turns a lone pair round.
        self.fill(
            vectors=machine.support_vectors_,
            counts=machine.n_support_,
            coefficients=sign * machine.dual_coef_.T,
            intercepts=sign * machine.intercept_,
        )

    def margins(self, x: Tensor) -> Tensor:
        """[n, labels, labels]: how far the row's label beats the column's."""
        kernel = torch.cdist(self.standardise(x).flatten(1), self.vectors).square_().mul_(-self.gamma).exp_()
        sizes = self.counts.tolist()
        pulls = torch.stack([*map(torch.matmul, kernel.split(sizes, 1), self.coefficients.split(sizes))], 1)
        first, second = torch.triu_indices(self.labels, self.labels, 1)
        margins = x.new_zeros(len(x), self.labels, self.labels)
        margins[:, first, second] = pulls[:, first, second - 1] + pulls[:, second, first] + self.intercepts
        return margins - margins.mT

    def forward(self, x: Tensor) -> Tensor:
        """Pairwise odds give probabilities by the rule of Price, Knerr, Personnaz and Dreyfus."""
        return -torch.logsumexp(-SHARPNESS * self.margins(x), 2)
