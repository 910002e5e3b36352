"""What each feature group, a learned branch, and rotation and flip are worth, in small models on the same frames."""

import time

import numpy as np
import torch
from gnuradio import modclass
from gnuradio.modclass import modclass_python as native
from gnuradio.modclass.model.nets.feature_mlp import FeatureMLP
from gnuradio.modclass.synth import Conditions
from gnuradio.modclass.synth.frames import synthesise
from gnuradio.modclass.training.feeds import Examples
from gnuradio.modclass.training.loop import fit
from gnuradio.modclass.training.recipe import Schedule, read_recipe
from saving import save
from torch import nn

TRAINING, TESTING, SHARD = 50_000, 10_000, 2500
SYMBOLS = 256
GROUPS = {name: native.FEATURE_GROUPS[name] for name in read_recipe("default").input.groups}
FEATURES = sum(GROUPS.values())
SCHEDULE = Schedule(epochs=10, batch=256, weight_decay=0.1)
VIEWS = {"plain": lambda iq: iq, "flipped": np.conj, "rotated": lambda iq: 1j * iq}


def examples(first_seed: int, count: int, views: list[str]) -> dict[str, Examples]:
    """Each row is the features, and then the rails of the first equalised symbols."""
    parts: dict[str, list[Examples]] = {view: [] for view in views}
    for seed in range(first_seed, first_seed + count // SHARD):
        frames = synthesise(
            seed, modclass.LABELS, SHARD, 4096, Conditions(snr_db=(-10, 25), bandwidth=(0.05, 0.5), bursts=0)
        )
        for view in views:
            iq = VIEWS[view](frames.iq)
            (features, _), (_, found) = native.describe(iq, list(GROUPS)), native.describe(iq, ["symbols-1"])
            symbols = np.stack([np.resize(each.symbols, SYMBOLS) for each in found]).view(np.float32)
            parts[view].append(
                Examples(np.hstack([features, symbols]).astype(np.float16), np.arange(SHARD) % len(modclass.LABELS))
            )
    return {view: Examples.joined(shards) for view, shards in parts.items()}


class Network(nn.Module):
    def __init__(self, training: Examples, without: str = "", branch: int = 0) -> None:
        super().__init__()
        owners = np.repeat(list(GROUPS), list(GROUPS.values()))
        self.columns = torch.from_numpy(np.flatnonzero(owners != without))
        self.body = FeatureMLP((len(self.columns) + branch,), len(modclass.LABELS), width=256)
        self.body.stem[0].fit(
            nn.functional.pad(torch.from_numpy(training.inputs)[:, self.columns].float(), (0, branch))
        )
        self.body.stem[0].spread[len(self.columns) :] = 0.1
        self.branch = (
            nn.Sequential(nn.Linear(4, branch), nn.ReLU(), nn.Linear(branch, branch), nn.ReLU()) if branch else None
        )

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        """The branch reads each symbol with the next, and averages over them."""
        learned = [self.branch(rows[:, FEATURES:].unfold(1, 4, 2)).mean(1)] if self.branch else []
        return self.body(torch.cat([rows[:, self.columns], *learned], 1))


def trained(training: Examples, epochs: int = SCHEDULE.epochs, **changes: object) -> Network:
    torch.manual_seed(0)
    network = Network(training, **changes)
    fit(
        network,
        training,
        Schedule(epochs, SCHEDULE.batch, weight_decay=SCHEDULE.weight_decay),
        0,
        None,
        lambda *_: None,
    )
    return network


def judge(network: Network, *views: Examples) -> dict[str, float]:
    began = time.process_time()
    with torch.inference_mode():
        logits = sum(
            torch.cat([network(rows.float()) for rows in torch.from_numpy(view.inputs).split(256)]) for view in views
        )
    return {
        "accuracy": np.mean(logits.argmax(1).numpy() == views[0].targets),
        "network µs": (time.process_time() - began) / TESTING * 1e6,
    }


if __name__ == "__main__":
    torch.set_num_threads(1)
    training, testing = examples(1000, TRAINING, ["plain", "flipped"]), examples(2000, TESTING, list(VIEWS))
    plain, base = testing["plain"], trained(training["plain"])
    figures = {
        "all features": judge(base, plain),
        "rotation at test time": judge(base, plain, testing["rotated"]),
        "flip at test time": judge(base, plain, testing["flipped"]),
        "flip in training, as many steps": judge(
            trained(Examples.joined(list(training.values())), SCHEDULE.epochs // 2), plain
        ),
        "learned branch": judge(trained(training["plain"], branch=32), plain),
    }
    save(
        "ablation",
        figures | {f"without {group}": judge(trained(training["plain"], without=group), plain) for group in GROUPS},
    )
