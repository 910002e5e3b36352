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
from ...errors import ModelError
from ...synth.basics import Array
from ..precision import has_bfloat16

IMPORTANCE = (1, 0.25, 0.7, 0.3, 0.3)
JITTER = 0.1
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
    return torch.cat([part.flatten() for layer in layers for part in layer]).cpu().numpy()


def fit(
    examples: Sequence[Array], epochs: int, batch: int, learning_rate: float, seed: int, device: str, report: Report
) -> Reals:
    """The weights that a detector takes, from shards that have been joined."""
    torch.manual_seed(seed)
    inputs, wanted, counts = (torch.from_numpy(each).to(device) for each in examples)
    spread, mean = torch.std_mean(inputs[:: len(inputs) // 50_000 + 1].float(), 0)
    spread += 0.02
    layers = [part for sizes in pairwise(native.JUDGE_LAYERS) for part in (nn.Linear(*sizes), nn.ReLU())]
    network = nn.Sequential(*layers[:-1]).to(device)
    trained = int(len(inputs) * (1 - HELD_OUT))  # The rest come from other bands, since shards are in order.
    optimiser = torch.optim.AdamW(network.parameters(), learning_rate, weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, learning_rate, epochs * -(-trained // batch), pct_start=0.1, cycle_momentum=False
    )
    importance = torch.tensor(IMPORTANCE, device=device)
    jitter = JITTER * torch.randn(4 * batch, inputs.shape[1], device=device)
    half = has_bfloat16(inputs.device)
    for epoch in range(epochs):
        for rows in torch.randperm(trained, device=device).split(batch):
            with torch.autocast(inputs.device.type, torch.bfloat16, enabled=half):
                said = network(
                    (inputs[rows] - mean) / spread + jitter[int(torch.randint(3 * batch, ())) :][: len(rows)]
                )
            optimiser.zero_grad()
            (loss_of(said.float(), wanted[rows], counts[rows]) @ importance).backward()
            optimiser.step()
            schedule.step()
        with torch.no_grad():
            losses = loss_of(network((inputs[trained:] - mean) / spread), wanted[trained:], counts[trained:])
        if not losses.isfinite().all():
            raise ModelError("the judge's loss is no longer finite")
        report(f"held-out losses {np.round(losses.cpu().numpy(), 4)}", epoch + 1, epochs)
    return flattened(network, mean, spread)
