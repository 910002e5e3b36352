"""Which parts of its input made a network choose a label, by Captum's methods."""

import warnings
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from .. import modclass_python as native
from ..common.arrays import Indices, Reals
from ..common.extras import require
from ..errors import ModelError
from .inputs.expert import NAMES
from .inputs.kinds import ExpertInput, FeatureInput, Input
from .model import Model, on_threads

if TYPE_CHECKING:
    from torch import Tensor

SEGMENTS = 16
LIME_SAMPLES = 256


class Attribution(NamedTuple):
    method: str
    label: str
    shares: dict[str, float]
    """What each part adds to the label's logit, over the mean of all the logits."""


def parts_of(kind: Input) -> tuple[list[str], Indices]:
    """Their names, and the part of each value along the input's last axis."""
    if isinstance(kind, FeatureInput):
        sizes = [native.FEATURE_GROUPS[each] for each in kind.groups]
        return list(kind.groups), np.repeat(range(len(sizes)), sizes)
    if isinstance(kind, ExpertInput):
        return list(NAMES), np.arange(len(NAMES))
    axis, size = "band" if kind.kind in ("image", "spectrum") else "time", kind.shape[-1]
    count = min(SEGMENTS, size)
    return [f"{axis} {index + 1}/{count}" for index in range(count)], np.arange(size) * count // size


def baseline_of(model: Model, like: "Tensor") -> "Tensor":
    """A part that is taken away is 0, or for features their mean in training."""
    from .nets.standardise import Standardise

    means = (
        [] if model.card.members else [each.mean for each in model.network.modules() if isinstance(each, Standardise)]
    )
    return means[0][None] if means else like.new_zeros(like.shape)


def attribute(model: Model, inputs: Reals, label: str, method: str) -> Attribution:
    """For one input. `method` is deeplift, lime or ablation."""
    import torch

    from .nets.contrast import Contrast

    captum, (names, owners) = require("captum.attr"), parts_of(model.card.input)
    network = Contrast(model.network, model.card.calibration.temperature)
    x = torch.tensor(inputs[None]).to(model.device)
    mask = torch.from_numpy(owners).to(x.device).expand(x.shape)
    given = {"baselines": baseline_of(model, x), "target": model.labels.index(label)}
    with on_threads(model.threads), torch.random.fork_rng([]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Setting forward, backward hooks")  # DeepLIFT says so on every call.
        torch.manual_seed(0)
        if method == "deeplift":
            if model.card.members or not list(model.network.parameters()):
                raise ModelError(f"DeepLIFT cannot look inside {model.card.architecture}; use lime or ablation")
            values = captum.DeepLift(network).attribute(x.requires_grad_(), **given)
        elif method == "lime":
            explainer = captum.Lime(network, require("captum._utils.models.linear_model").SkLearnRidge(alpha=0.1))
            values = explainer.attribute(
                x, feature_mask=mask, n_samples=LIME_SAMPLES, perturbations_per_eval=32, **given
            )
        else:
            values = captum.FeatureAblation(network).attribute(x, feature_mask=mask, **given)
    places = mask.flatten().cpu().numpy()
    shares = np.bincount(places, values.detach().flatten().cpu().numpy())
    repeats = 1 if method == "deeplift" else np.bincount(places)  # The others give each value its whole part's share.
    return Attribution(method, label, dict(zip(names, (shares / repeats).tolist(), strict=True)))
