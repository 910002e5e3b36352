"""The published image CNN on five classes in white noise, with one thing changed at a time."""

from dataclasses import replace
from functools import partial

import numpy as np
from comparing import RUNS, trained
from gnuradio.modclass.model.inputs.images import ImageStyle
from gnuradio.modclass.model.inputs.kinds import ImageInput
from gnuradio.modclass.synth.frames import Frames
from gnuradio.modclass.training.recipe import Data, Recipe, Schedule
from gnuradio.modclass.training.scoring import score
from saving import once
from textbook import clean, received

LABELS = ["OOK", "2FSK", "BPSK", "AM", "FM"]
LEVELS_DB = [-10, -6, -2, 2, 10]
TRAINING = RUNS / "five_classes.npz"
IMAGE = ImageInput(fft_size=64, hop=32, rows=64, style=ImageStyle(dynamic_range_db=50))
BASE = Recipe(
    architecture="image_cnn",
    input=IMAGE,
    data=Data(files=(str(TRAINING),)),
    schedule=Schedule(epochs=3, batch=64, learning_rate=0.002),
)


def styled(**changes: object) -> Recipe:
    return replace(BASE, input=replace(IMAGE, style=replace(IMAGE.style, **changes)))


VARIANTS = {
    "base": BASE,
    **{f"depth-{depth}": replace(BASE, arguments={"depth": depth}) for depth in (1, 3, 4)},
    **{f"size-{size}": styled(height=size, width=size) for size in (16, 32)},
    **{f"kernel-{kernel}": replace(BASE, arguments={"kernel": kernel}) for kernel in (3, 7)},
    **{f"grey-{grey}": styled(colour_map="jet", grey=grey) for grey in ("average", "maximum", "red")},
    "grey-binary": styled(binary=True),
    "wigner_ville": replace(BASE, input=replace(IMAGE, transform="wigner_ville")),
}


def frames(seed: int, count: int) -> Frames:
    rng = np.random.default_rng(seed)
    label, snr = np.resize(LABELS, count), np.resize(np.repeat(LEVELS_DB, len(LABELS)), count).astype(np.float32)
    iq = [received(rng, clean(rng, name, IMAGE.frame_size), level) for name, level in zip(label, snr, strict=True)]
    return Frames(np.stack(iq), label, snr)


def measure(name: str, recipe: Recipe) -> dict:
    if not TRAINING.exists():
        RUNS.mkdir(exist_ok=True)
        frames(0, 20_000).save(TRAINING)
    model, cost = trained(name, recipe)
    scores = score(model, frames(1, 5000))
    worst = {level: min(scores.by_snr(label)[level] for label in LABELS) for level in LEVELS_DB}
    return {"accuracy": scores.right.mean(), "by_snr": scores.by_snr(), "worst_class": worst} | cost


if __name__ == "__main__":
    for variant, recipe in VARIANTS.items():
        once(name := f"image_study/{variant}", partial(measure, name, recipe))
