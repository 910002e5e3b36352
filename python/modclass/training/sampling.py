"""Batches for the training loop. They are drawn, cut, augmented and formed on the device that trains."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from ..common.arrays import Samples, as_rails
from ..common.choices import Augmentation
from ..model.inputs.augmentation import VIEWS
from ..model.inputs.forms import FORMS
from ..model.inputs.kinds import SampleInput
from ..synth.frames import Rails
from .feeds import Examples, Feed, FrameFeed

Reader = Callable[[Tensor], Tensor]
"""From the numbers of some rows to those rows in single precision, both on the device."""
RESIDENT_SHARE = 0.6
"""Of a GPU's free memory. The rest is left to the network."""


def fits(table: object, device: torch.device) -> bool:
    if not isinstance(table, np.ndarray) or table.dtype not in (np.int8, np.int16, np.float16, np.float32):
        return False
    return device.type == "cpu" or table.nbytes < RESIDENT_SHARE * torch.cuda.mem_get_info(device)[0]


def resident(table: NDArray[Any], device: torch.device) -> Reader:
    kept = torch.from_numpy(np.ascontiguousarray(table)).to(device)
    return lambda rows: kept.index_select(0, rows).float()


def streamed(read: Callable[[NDArray[Any]], NDArray[Any]], device: torch.device) -> Reader:
    return lambda rows: torch.from_numpy(read(rows.cpu().numpy())).to(device).float()


def rails_reader(iq: Samples | Rails, device: torch.device) -> Reader:
    if isinstance(iq, Rails) and iq.axis == 1 and fits(iq.stored, device):
        return resident(iq.stored, device)
    return streamed(lambda rows: as_rails(iq[rows]), device)


def cut(rails: Tensor, samples: int) -> Tensor:
    """A run from anywhere in each frame. A frame that is too short is repeated."""
    count, _, length = rails.shape
    if length == samples:
        return rails
    starts = torch.randint(max(length - samples, 0) + 1, (count, 1, 1), device=rails.device)
    return rails.gather(2, ((starts + torch.arange(samples, device=rails.device)) % length).expand(-1, 2, -1))


def rms(rails: Tensor) -> Tensor:
    return torch.linalg.vector_norm(rails, dim=(1, 2), keepdim=True) / rails.shape[2] ** 0.5


def augmenter(augmentation: Augmentation, device: torch.device) -> Callable[[Tensor], Tensor]:
    """Shows each frame of rails in one of its views."""
    views, axes = VIEWS[augmentation], np.array([[1, 1j]], np.complex64)
    # A turn or a mirror is a matrix, whose columns are what it makes of the two axes.
    matrices = torch.from_numpy(as_rails(np.concatenate([view._replace(noise=0).of(axes) for view in views])))
    matrices, levels = matrices.to(device), torch.tensor([view.noise / 2**0.5 for view in views], device=device)

    def at_random(rails: Tensor) -> Tensor:
        chosen = torch.randint(len(views), (len(rails),), device=device)
        if augmentation == "noise":
            return rails + torch.randn_like(rails) * rms(rails) * levels[chosen, None, None]
        return (matrices[chosen, ..., None] * rails[:, None]).sum(2)

    return at_random if len(views) > 1 else lambda rails: rails


def formed(rails: Tensor, kind: SampleInput) -> Tensor:
    """What `kind.prepare` gives."""
    if kind.scale == "rms":
        rails = rails / rms(rails).clamp(min=1e-20)
    if kind.scale == "sum":
        rails = rails / torch.hypot(*rails.unbind(1)).sum(1).clamp(min=1e-20)[:, None, None]
    if kind.kind == "iq":
        return rails
    frames = torch.complex(*rails.unbind(1))
    if kind.kind == "spectrogram":  # Its transform is in C++.
        return torch.from_numpy(FORMS[kind.kind](frames.cpu().numpy())).to(rails.device)
    return FORMS[kind.kind](frames, torch)


def sampler(feed: Feed, device: torch.device) -> Reader:
    """The inputs of a feed's rows. Those of frames differ from one call to the next."""
    if isinstance(feed, Examples) and fits(feed.inputs, device):
        return resident(feed.inputs, device)
    if not (isinstance(feed, FrameFeed) and isinstance(kind := feed.input, SampleInput)):
        return streamed(feed.batch, device)
    read, at_random = rails_reader(feed.iq, device), augmenter(feed.augment, device)
    places = torch.tensor(feed.rows, device=device)
    return lambda rows: formed(at_random(cut(read(places[rows]), kind.samples).nan_to_num(0, 0, 0)), kind)
