"""What the comparisons share. Each trains on a GPU if there is one, and keeps its data and models in runs/."""

import json
import time
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import torch
from gnuradio import modclass
from gnuradio.modclass.common import schema
from gnuradio.modclass.synth.frames import Frames
from gnuradio.modclass.training.data import frames_of
from gnuradio.modclass.training.recipe import Data, Recipe
from gnuradio.modclass.training.scoring import Scores
from gnuradio.modclass.training.shards import Workshop
from gnuradio.modclass.training.trainer import train

RUNS = Path(__file__).parents[1] / "runs"
SHOP = Workshop(RUNS / "work")
TEST_SEED = 999
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
clock = time.monotonic if DEVICE == "cuda" else time.process_time
torch.set_num_threads(1)


def keep(name: str, model: modclass.Model, minutes: float) -> None:
    model.save(RUNS / name)
    cost = {
        "parameters": sum(each.numel() for each in model.network.parameters()),
        "device": model.device,
        "minutes": minutes,
        "losses": schema.plain(model.card.losses),
    }
    (RUNS / name / "cost.json").write_text(json.dumps(cost))


def kept(name: str, recipe: Recipe) -> Path:
    """The folder of a model, which is trained if runs/ lacks it. The minutes are too few for a resumed run."""
    if not (RUNS / name / "cost.json").exists():
        began = clock()
        model, _ = train(recipe, SHOP, DEVICE)
        keep(name, model, (clock() - began) / 60)
    return RUNS / name


def trained(name: str, recipe: Recipe) -> tuple[modclass.Model, dict[str, Any]]:
    """The model, and what it cost."""
    folder = kept(name, recipe)
    return modclass.load_model(folder, DEVICE), json.loads((folder / "cost.json").read_text())


@cache
def test_frames(preset: str, count: int, least_snr_db: float = -np.inf) -> Frames:
    """From a seed that nothing is trained on."""
    frames = frames_of(Recipe(seed=TEST_SEED, data=Data(count, count, preset=preset)), SHOP)
    rows = np.flatnonzero(~(frames.snr < least_snr_db))
    return replace(frames, iq=frames.iq[rows], label=frames.label[rows], snr=frames.snr[rows])


def accuracies(scores: Scores, high_db: float) -> dict[str, float]:
    return {
        "accuracy": float(scores.right.mean()),
        f"from {high_db:g} dB": float(scores.right[scores.snr >= high_db].mean()),
        "challenge_score": scores.challenge_score(),
    }
