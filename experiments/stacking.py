"""Ensembles against their members, by the challenge score."""

from dataclasses import replace
from functools import partial

from comparing import accuracies, kept, test_frames, trained
from gnuradio.modclass.training.recipe import Member, read_recipe
from gnuradio.modclass.training.scoring import score
from saving import once

TEAMS = {"published": ("resnet", "cldnn"), "unlike": ("feature_mlp", "inception", "svm")}
BOOSTED = ("cart", "svm", "cart")


def measure(name: str, method: str, members: tuple[Member, ...]) -> dict:
    model, cost = trained(name, replace(read_recipe("stack"), architecture=method, members=members))
    return accuracies(score(model, test_frames("challenge", 5000)), 10) | {"cpu_minutes": cost["cpu_minutes"]}


def of_trained(name: str, method: str, recipes: tuple[str, ...]) -> dict:
    return measure(name, method, tuple(Member(str(kept(f"networks/{each}", read_recipe(each)))) for each in recipes))


if __name__ == "__main__":
    for team, recipes in TEAMS.items():
        for method in "average", "logistic_stack", "lightgbm_stack":
            once(name := f"stacking/{team}-{method}", partial(of_trained, name, method, recipes))
    once(
        name := "stacking/boosting", partial(measure, name, "boosting", tuple(Member(recipe=each) for each in BOOSTED))
    )
