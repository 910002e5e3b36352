"""Ensembles against their members, by the challenge score."""

from dataclasses import replace
from functools import partial

from comparing import accuracies, kept, test_frames, trained
from gnuradio.modclass.training.recipe import Data, Member, read_recipe
from gnuradio.modclass.training.scoring import score
from saving import once

TEAMS = {"published": ("resnet", "cldnn"), "unlike": ("feature_mlp", "inception", "svm")}
BOOSTED = ("cart", "svm", "cart")
SEED = 8
"""Not the members', so these frames are new to them."""
FOR_STACKS = Data(15_000, preset="challenge", held_out=0.8)
FOR_BOOSTING = Data(60_000, preset="challenge")


def measure(name: str, method: str, members: tuple[Member, ...], data: Data) -> dict:
    model, _ = trained(name, replace(read_recipe("stack"), architecture=method, members=members, seed=SEED, data=data))
    return accuracies(score(model, test_frames("challenge", 5000)), 10)


def of_trained(name: str, method: str, recipes: tuple[str, ...]) -> dict:
    members = tuple(Member(str(kept(f"networks/{each}", read_recipe(each)))) for each in recipes)
    return measure(name, method, members, FOR_STACKS)


def boosting() -> dict:
    return measure("stacking/boosting", "boosting", tuple(Member(recipe=each) for each in BOOSTED), FOR_BOOSTING)


if __name__ == "__main__":
    for team, recipes in TEAMS.items():
        for method in "average", "logistic_stack", "lightgbm_stack":
            once(name := f"stacking/{team}-{method}", partial(of_trained, name, method, recipes))
    once("stacking/boosting", boosting)
