"""Our CNN and the published LSTM, trained on the rebuilt RadioML alone, on genuine frames: radioml.py GENUINE.npz"""

import sys
from functools import partial

from comparing import accuracies, test_frames, trained
from gnuradio.modclass.training.datasets import read_frames
from gnuradio.modclass.training.recipe import read_recipe
from gnuradio.modclass.training.scoring import score
from saving import once


def measure(recipe: str, genuine: str) -> dict:
    model, figures = trained(recipe, read_recipe(recipe))
    for name, frames in ("rebuilt", test_frames("radioml2016", 6600)), ("genuine", read_frames([genuine], 128)):
        for augment in "none", "rotation_flip":
            scores = score(model.augmented(augment), frames)
            high = {
                label: scores.right[(scores.truth == index) & (scores.snr >= 0)].mean()
                for index, label in enumerate(model.labels)
            }
            figures[f"{name}, {augment}"] = accuracies(scores, 0) | {"by class from 0 dB": high}
    return figures


if __name__ == "__main__":
    for recipe in "radioml", "radioml_lstm":
        once(recipe, partial(measure, recipe, sys.argv[1]))
