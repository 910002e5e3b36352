"""The LSTM on the rebuilt RadioML, with each augmentation in training, at test time and both."""

from dataclasses import replace
from functools import partial

from comparing import accuracies, test_frames, trained
from gnuradio.modclass.common.choices import AUGMENTATIONS
from gnuradio.modclass.model.inputs.kinds import SampleInput
from gnuradio.modclass.training.recipe import Recipe, Schedule, read_recipe
from gnuradio.modclass.training.scoring import score
from saving import once

LEAST_SNR_DB = -6
PUBLISHED = read_recipe("radioml_lstm")
FULL = replace(
    PUBLISHED,
    data=replace(PUBLISHED.data, examples=22_000, shard=5500, held_out=0.04, least_snr_db=LEAST_SNR_DB),
    schedule=Schedule(epochs=8, epoch_size=8000, batch=32, learning_rate=0.0015, weight_decay=0, gradient_limit=1),
)
EIGHTH = replace(FULL, data=replace(FULL.data, share=0.125))
HALF_LENGTH = replace(
    FULL,
    arguments=FULL.arguments | {"width": 64},
    input=SampleInput(64, "amplitude_phase"),
    schedule=replace(FULL.schedule, epochs=24),
)
STUDIES = {
    "full": (FULL, AUGMENTATIONS),
    "eighth": (EIGHTH, ("none", "rotation_flip")),
    "half_length": (HALF_LENGTH, ("none", "rotation_flip")),
}


def measure(name: str, recipe: Recipe, at_test_time: tuple[str, ...]) -> dict:
    model, figures = trained(name, recipe)
    frames = test_frames("radioml2016", 6600, LEAST_SNR_DB)
    frames = replace(frames, iq=frames.iq[:, : recipe.input.samples])
    for augment in at_test_time:
        scores = score(model.augmented(augment), frames)
        figures[augment] = accuracies(scores, 6) | {"by_snr": scores.by_snr()}
    return figures


if __name__ == "__main__":
    for study, (recipe, kinds) in STUDIES.items():
        for kind in kinds:
            name, at_test_time = f"augmentation/{study}-{kind}", kinds if kind == "none" else ("none", kind)
            once(name, partial(measure, name, replace(recipe, augment=kind), at_test_time))
