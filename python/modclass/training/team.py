"""The processes that train one model together under `torchrun`. Without it, the team is this process alone."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import TypeVar

import torch
from torch import distributed, nn

T = TypeVar("T")


@contextmanager
def joining(device: str) -> Iterator[str]:
    """Gives this process's own device."""
    if not (distributed.is_available() and distributed.is_torchelastic_launched()):
        yield device
        return
    if device == "cuda":
        device = f"cuda:{os.environ['LOCAL_RANK']}"
        torch.cuda.set_device(device)
    distributed.init_process_group("gloo" if device == "cpu" else "nccl", timeout=timedelta(days=1))
    try:
        yield device
    finally:
        distributed.destroy_process_group()


def size() -> int:
    return distributed.get_world_size() if distributed.is_available() and distributed.is_initialized() else 1


def rank() -> int:
    return distributed.get_rank() if size() > 1 else 0


def agreed(value: T) -> T:
    """The first process's value, once every process has come this far."""
    values = [value]
    if size() > 1:
        distributed.barrier()
        distributed.broadcast_object_list(values)
    return values[0]


def shared(network: nn.Module) -> nn.Module:
    """The network, with its gradients averaged over the team."""
    return nn.parallel.DistributedDataParallel(network) if size() > 1 else network


def agree_on_buffers(network: nn.Module) -> None:
    """Each process has seen other batches, so their batch norms differ."""
    for buffer in network.buffers() if size() > 1 else ():
        distributed.broadcast(buffer, 0)
