"""The training loop, for every architecture."""

from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, mse_loss, one_hot

from ..common.files import replacing
from ..common.progress import Report
from ..errors import ModelError
from ..model.card import Losses
from . import team
from .feeds import NO_LABEL, Feed, batches
from .precision import suits_bfloat16, without_denormals
from .recipe import Schedule
from .sampling import sampler

WATCHED = 1024
"""How many held-out examples give the loss after each epoch."""


def loss_of(outputs: Tensor, targets: Tensor, smoothing: float = 0) -> Tensor:
    """The target of an example that no label fits is the uniform distribution."""
    if targets.is_floating_point():
        return mse_loss(outputs.float(), targets.float())
    count = outputs.shape[1]
    shares = torch.where(targets[:, None] == NO_LABEL, 1 / count, one_hot(targets.clamp(min=0), count))
    return cross_entropy(outputs.float(), shares, label_smoothing=smoothing)


@torch.no_grad()
def mean_loss(network: nn.Module, feed: Feed, device: torch.device) -> float:
    outputs = torch.cat([network(torch.from_numpy(feed.batch(rows)).to(device)) for rows in batches(len(feed))])
    return loss_of(outputs.cpu(), torch.from_numpy(feed.targets)).item()


def draw_batches(count: int, batch: int, steps: int, device: torch.device) -> Iterator[Tensor]:
    """Shuffles again whenever every example has been drawn."""
    passes = [torch.randperm(count, device=device) for _ in range(-(-steps * batch // count))]
    return iter(torch.cat(passes).split(batch)[:steps])


def fit(
    network: nn.Module,
    feed: Feed,
    schedule: Schedule,
    seed: int,
    checkpoint: Path | None,
    report: Report,
    held_out: Feed | None = None,
) -> Losses:
    """AdamW on one cycle. An epoch depends only on the seed and the one before, so a resumed run ends the same.

    Nothing is read back from the device within an epoch, so a GPU works on one step while the next is queued.
    """
    weights = [each for each in network.parameters() if each.requires_grad]
    device = weights[0].device
    steps = max((schedule.epoch_size or len(feed)) // schedule.batch, 1)
    optimiser = torch.optim.AdamW(weights, schedule.learning_rate, weight_decay=schedule.weight_decay, fused=True)
    rates = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, schedule.learning_rate, total_steps=schedule.epochs * steps + 1, pct_start=0.15
    )
    parts: dict[str, Any] = {"network": network, "optimiser": optimiser, "rates": rates}
    record: dict[str, Any] = {"training": [], "held_out": [], "best": None}
    if saved := team.agreed(checkpoint and checkpoint.exists() and torch.load(checkpoint, "cpu", weights_only=True)):
        record = saved.pop("record")
        for name, state in saved.items():
            parts[name].load_state_dict(state)

    half = suits_bfloat16(network, torch.from_numpy(feed.batch(np.arange(min(len(feed), 2)))).to(device))
    runner, inputs, targets = team.shared(network), sampler(feed, device), torch.tensor(feed.targets, device=device)
    for epoch in range(rates.last_epoch // steps, schedule.epochs):
        if schedule.patience and record["held_out"] and epoch - np.argmin(record["held_out"]) > schedule.patience:
            break
        torch.manual_seed(seed * 1000 + epoch)
        total = torch.zeros((), device=device)
        network.train()
        with without_denormals():
            for drawn in draw_batches(len(feed), schedule.batch, steps, device):
                rows = drawn[team.rank() :: team.size()]
                batch = inputs(rows)
                with torch.autocast(device.type, torch.bfloat16, enabled=half):
                    outputs = runner(batch)
                loss = loss_of(outputs, targets[rows], schedule.label_smoothing)
                optimiser.zero_grad()
                loss.backward()
                if schedule.gradient_limit:
                    nn.utils.clip_grad_norm_(weights, schedule.gradient_limit)
                optimiser.step()
                rates.step()
                total += loss.detach()
                report("training", rates.last_epoch, schedule.epochs * steps)
        network.eval()
        team.agree_on_buffers(network)
        record["training"].append(team.agreed(round(total.item() / steps, 4)))
        state = torch.cat([each.flatten() for each in network.state_dict().values()])
        if not (np.isfinite(record["training"][-1]) and state.isfinite().all()):
            raise ModelError(
                "the loss or the weights are no longer finite; lower the learning_rate, or set a gradient_limit"
            )
        if held_out:
            record["held_out"].append(team.agreed(round(mean_loss(network, held_out[:WATCHED], device), 4)))
            if schedule.patience and np.argmin(record["held_out"]) == epoch:
                record["best"] = deepcopy(network.state_dict())
        if checkpoint and team.rank() == 0:
            with replacing(checkpoint) as scratch, scratch.open("wb") as file:
                torch.save({name: part.state_dict() for name, part in parts.items()} | {"record": record}, file)
    if record["best"]:
        network.load_state_dict(record["best"])
    network.eval()
    return Losses(tuple(record["training"]), tuple(record["held_out"]))
