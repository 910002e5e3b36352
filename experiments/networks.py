"""Every network and baseline, trained on the same frames: networks.py TORCHSIG.npz [RECIPE...]"""

import sys
import time
from functools import partial

import numpy as np
from comparing import accuracies, kept, test_frames, trained
from gnuradio import modclass
from gnuradio.modclass.training.datasets import read_frames
from gnuradio.modclass.training.recipe import read_recipe
from gnuradio.modclass.training.scoring import score
from saving import once

RECIPES = [
    *("feature_mlp", "cart", "svm", "resnet", "cldnn", "mrnet", "recovernet_mrnet", "recovernet", "inception"),
    *("vtcnn2", "small_kernel_cnn", "clp", "lstm", "lstm_half", "image_cnn", "aligned_cnn"),
]
TIMED_SECONDS = 1


def judge(model: modclass.Model, torchsig: str) -> dict:
    return {
        "ours": accuracies(score(model, test_frames("challenge", 5000)), 10),
        "torchsig": accuracies(score(model, read_frames([torchsig], 4096)), 10),
    }


def measure(name: str, torchsig: str) -> dict:
    model, cost = trained(f"networks/{name}", read_recipe(name))
    return judge(model, torchsig) | cost


def samples_per_second(model: modclass.Model) -> float:
    """Through `predict`, on one thread."""
    frames = test_frames("challenge", 5000).iq[np.arange(64)]
    model.predict(frames)
    began, calls = time.process_time(), 0
    while time.process_time() - began < TIMED_SECONDS:
        model.predict(frames)
        calls += 1
    return calls * frames.size / (time.process_time() - began)


def speeds() -> dict[str, float]:
    folders = {name: kept(f"networks/{name}", read_recipe(name)) for name in RECIPES} | {"default": "default"}
    return {name: samples_per_second(modclass.load_model(folder)) for name, folder in folders.items()}


if __name__ == "__main__":
    torchsig, *chosen = sys.argv[1:]
    once("networks/default", lambda: judge(modclass.load_model(), torchsig))
    for name in chosen or RECIPES:
        once(f"networks/{name}", partial(measure, name, torchsig))
    if not chosen:
        once("networks/speed", speeds)
