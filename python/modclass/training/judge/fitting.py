"""The judge's network, and its training loop."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ... import modclass_python as native
from ...common.arrays import Reals
from ...common.progress import Report
from ...synth.basics import Array
from ..precision import has_bfloat16

BATCH = 1024
IMPORTANCE = torch.tensor([1, 0.25, 0.7, 0.3, 0.3])
JITTER = 0.15
"""Noise on the inputs, so that it does not learn each band by heart."""
HELD_OUT = 0.03
HANG_QUANTILE = 0.75
"""A transmission cut in two is worse than a late end."""


def loss_of(said: Tensor, wanted: Tensor, counts: Tensor) -> Tensor:
    """One for each target."""
    beliefs = functional.binary_cross_entropy_with_logits(said[:, :3], wanted[:, :3], reduction="none")
    hang, noise = torch.nan_to_num(wanted[:, 3:] - said[:, 3:]).unbind(1)
    hang = torch.maximum(HANG_QUANTILE * hang, (HANG_QUANTILE - 1) * hang)
    return counts @ torch.column_stack([beliefs, hang, noise.abs()]) / counts.sum()


def flattened(network: nn.Sequential, mean: Tensor, spread: Tensor) -> Reals:
    """As the detector reads them. The first layer takes in the scaling of the inputs."""
    layers = [(each.weight.detach().T, each.bias.detach()) for each in network if isinstance(each, nn.Linear)]
    weights, biases = layers[0]
    layers[0] = weights / spread[:, None], biases - (mean / spread) @ weights
    return torch.cat([part.flatten() for layer in layers for part in layer]).numpy()


def fit(examples: Sequence[Array], epochs: int, learning_rate: float, seed: int, report: Report) -> Reals:
    """The weights that a detector takes, from shards that have been joined."""
    torch.manual_seed(seed)
    inputs, wanted, counts = map(torch.from_numpy, examples)
    spread, mean = torch.std_mean(inputs[:: len(inputs) // 50_000 + 1].float(), 0)
    spread += 0.02
    layers = [part for sizes in pairwise(native.JUDGE_LAYERS) for part in (nn.Linear(*sizes), nn.ReLU())]
    network = nn.Sequential(*layers[:-1])
    trained = int(len(inputs) * (1 - HELD_OUT))  # The rest come from other bands, since shards are in order.
    optimiser = torch.optim.AdamW(network.parameters(), learning_rate, weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, learning_rate, epochs * -(-trained // BATCH), pct_start=0.1, cycle_momentum=False
    )
    jitter = JITTER * torch.randn(2 * BATCH, inputs.shape[1])
    for epoch in range(epochs):
        for rows in torch.randperm(trained).split(BATCH):
            with torch.autocast("cpu", enabled=has_bfloat16(inputs.device)):
                said = network((inputs[rows] - mean) / spread + jitter[int(rows[0]) % BATCH :][: len(rows)])
            optimiser.zero_grad()
            (loss_of(said.float(), wanted[rows], counts[rows]) @ IMPORTANCE).backward()
            optimiser.step()
            schedule.step()
        with torch.no_grad():
            losses = loss_of(network((inputs[trained:] - mean) / spread), wanted[trained:], counts[trained:])
        report(f"held-out losses {np.round(losses.numpy(), 4)}", epoch + 1, epochs)
    return flattened(network, mean, spread)
