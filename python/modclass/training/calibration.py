"""Making a model's confidence match its accuracy."""

from dataclasses import replace

import numpy as np
import torch
from scipy.optimize import minimize_scalar
from torch.nn.functional import cross_entropy

from ..common.arrays import Reals
from ..model import Model
from .feeds import Feed, batches, labelled


def logits_of(model: Model, feed: Feed) -> Reals:
    return np.concatenate([model.logits(feed.batch(rows)) for rows in batches(len(feed))])


def calibrate(model: Model, held_out: Feed) -> float:
    """Set the temperature that makes the held-out labels likeliest. Returns the accuracy on them."""
    now, held_out = model.card.calibration, labelled(held_out)
    logits, labels = torch.from_numpy(logits_of(model, held_out)) * now.temperature, torch.from_numpy(held_out.targets)
    best = minimize_scalar(
        lambda temperature: cross_entropy(logits / temperature, labels).item(), bounds=(0.3, 5), method="bounded"
    )
    model.card = replace(model.card, calibration=replace(now, temperature=round(float(best.x), 3)))
    return (logits.argmax(1) == labels).float().mean().item()
