"""The training loop, for every architecture."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import torch
from scipy.optimize import minimize_scalar
from torch import nn
from torch.nn.functional import cross_entropy, one_hot

from ..arrays import Reals
from ..files import replacing
from ..model import Model
from ..model.model import BATCH, check_device
from ..nets import build_network
from ..nets.standardise import Standardise
from ..progress import Report
from .examples import NO_LABEL
from .recipe import Recipe, Schedule
from .shards import Examples, fingerprint, generate

HELD_OUT = 0.04


def targets(labels: torch.Tensor, count: int) -> torch.Tensor:
    """An example that no label fits asks for equal doubt of all."""
    return torch.where(labels[:, None] == NO_LABEL, 1 / count, one_hot(labels.clamp(min=0), count))


def fit(
    network: nn.Module, examples: Examples, schedule: Schedule, seed: int, checkpoint: Path | None, report: Report
) -> None:
    """AdamW on one cycle. An epoch depends only on the seed and the one before, so a resumed run ends the same."""
    device = next(network.parameters()).device
    steps = max(len(examples) // schedule.batch, 1)
    optimiser = torch.optim.AdamW(
        network.parameters(), schedule.learning_rate, weight_decay=schedule.weight_decay, fused=True
    )
    rates = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, schedule.learning_rate, total_steps=schedule.epochs * steps + 1, pct_start=0.15
    )
    parts: dict[str, Any] = {"network": network, "optimiser": optimiser, "rates": rates}
    if checkpoint and checkpoint.exists():
        for name, state in torch.load(checkpoint, map_location=device, weights_only=True).items():
            parts[name].load_state_dict(state)

    # Twice as fast where the hardware has it, and far slower where it has not.
    half = (
        torch.cuda.is_bf16_supported()
        if device.type == "cuda"
        else torch.cpu.get_capabilities().get("avx512_bf16", False)
    )
    inputs, labels = torch.from_numpy(examples.inputs), torch.from_numpy(examples.labels)
    network.train()
    for epoch in range(rates.last_epoch // steps, schedule.epochs):
        torch.manual_seed(seed * 1000 + epoch)
        for rows in torch.randperm(len(examples)).split(schedule.batch)[:steps]:
            with torch.autocast(device.type, torch.bfloat16, enabled=half):
                logits = network(inputs[rows].to(device).float())
            loss = cross_entropy(
                logits.float(),
                targets(labels[rows].to(device), logits.shape[1]),
                label_smoothing=schedule.label_smoothing,
            )
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            rates.step()
            report("training", rates.last_epoch, schedule.epochs * steps)
        if checkpoint:
            with replacing(checkpoint) as scratch:
                torch.save({name: part.state_dict() for name, part in parts.items()}, scratch)
    network.eval()


def logits_of(model: Model, examples: Examples) -> Reals:
    return np.concatenate(
        [
            model.logits(examples.inputs[first : first + BATCH].astype(np.float32))
            for first in range(0, len(examples), BATCH)
        ]
    )


def calibrate(model: Model, held_out: Examples) -> float:
    """Set the temperature that makes the held-out labels likeliest. Returns the accuracy on them."""
    now, held_out = model.card.calibration, held_out[np.flatnonzero(held_out.labels != NO_LABEL)]
    logits, labels = (torch.from_numpy(logits_of(model, held_out)) * now.temperature, torch.from_numpy(held_out.labels))
    best = minimize_scalar(
        lambda temperature: cross_entropy(logits / temperature, labels).item(), bounds=(0.3, 5), method="bounded"
    )
    model.card = replace(model.card, calibration=replace(now, temperature=round(float(best.x), 3)))
    return (logits.argmax(1) == labels).float().mean().item()


def train(recipe: Recipe, work: Path, device: str, workers: int, report: Report) -> tuple[Model, float]:
    """A calibrated model, and its accuracy on held-out examples. A run resumes from what `work` holds."""
    check_device(device)
    torch.manual_seed(recipe.seed)
    network = build_network(recipe.card()).to(device)
    work.mkdir(parents=True, exist_ok=True)
    examples = generate(recipe, work, workers, report)
    held = max(int(HELD_OUT * len(examples)), 1)
    for layer in network.modules():
        if isinstance(layer, Standardise):
            layer.fit(torch.from_numpy(examples.inputs[held : held + 50_000]).float())
    fit(network, examples[held:], recipe.schedule, recipe.seed, work / f"{fingerprint(recipe)}.checkpoint", report)
    model = Model(recipe.card(), network, device)
    return model, calibrate(model, examples[:held])
