"""Options and kinds of value that several subcommands take."""

import os
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from ..common.choices import AUGMENTATIONS
from ..common.units import parse_hertz
from ..errors import ModclassError

OUTPUT = click.Path(path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)


class Hertz(click.ParamType):  # type: ignore[type-arg, unused-ignore]
    name = "hz"

    def __init__(self, positive: bool = False) -> None:
        self.positive = positive

    def convert(self, value: Any, param: click.Parameter | None, context: click.Context | None) -> float:
        try:
            hertz = parse_hertz(str(value))
        except ValueError as error:
            self.fail(str(error), param, context)
        if self.positive and not 0 < hertz < 1e12:
            self.fail(f"{value} is not between 0 and 1000G", param, context)
        return hertz


class Range(click.ParamType):  # type: ignore[type-arg, unused-ignore]
    """`LOW:HIGH`, or one value for both."""

    name = "low:high"

    def convert(self, value: Any, param: click.Parameter | None, context: click.Context | None) -> tuple[float, float]:
        ends = [Hertz().convert(end, param, context) for end in str(value).split(":", 1)]
        if ends[0] > ends[-1]:
            self.fail(f"{value} runs from high to low", param, context)
        return ends[0], ends[-1]


model_option = click.option(
    "--model", default="default", metavar="NAME_OR_PATH", help="A shipped model, a folder, or an exported file."
)
device_option = click.option("--device", default="cpu", help="Where the network runs: cpu or cuda.")
augment_option = click.option(
    "--augment",
    type=click.Choice(AUGMENTATIONS),
    default="none",
    help="Average the results over these altered copies of each frame.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="One JSON object a line, and nothing else.")
extract_option = click.option(
    "--extract", type=OUTPUT, metavar="DIR", help="Save each signal's own IQ there, as SigMF."
)
systems_option = click.option(
    "--systems", type=OUTPUT, metavar="DIR", help="Add the systems in this folder's YAML files to the catalogue."
)
force_option = click.option("--force", is_flag=True, help="Replace the output if it exists.")
seed_option = click.option("--seed", type=click.IntRange(0), default=0, help="The same seed gives the same signals.")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def check_sample_type(context: click.Context, param: click.Parameter, name: str | None) -> str | None:
    from ..recordings.encodings import Encoding

    try:
        Encoding.named(name or "cf32")
    except ModclassError as error:
        raise click.BadParameter(str(error)) from error
    return name


def recording_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command gets them together, as `overrides`."""

    @wraps(command)
    def with_overrides(
        rate: float | None, freq: float | None, sample_type: str | None, channel: int, **rest: Any
    ) -> None:
        from ..recordings import Overrides

        command(overrides=Overrides(rate, freq, sample_type, channel), **rest)

    for option in (
        click.option("--channel", type=click.IntRange(0), default=0, help="Which channel of several."),
        click.option(
            "--format",
            "sample_type",
            callback=check_sample_type,
            metavar="TYPE",
            help="For raw samples: cf32, cs16, cs8, cu8, or a SigMF datatype.",
        ),
        click.option("--freq", type=Hertz(), help="The tuned frequency, in place of the file's own."),
        click.option("--rate", type=Hertz(positive=True), help="The sample rate, in place of the file's own."),
    ):
        option(with_overrides)
    return with_overrides


def parse_labels(context: click.Context, param: click.Parameter, text: str | None) -> list[str] | None:
    from ..labels import LABELS, names_in

    labels = None if text is None else names_in(text.upper())
    if unknown := [label for label in labels or () if label not in LABELS]:
        raise click.BadParameter(f"no label {unknown[0]!r}; there are {', '.join(LABELS)}")
    return labels


labels_option = click.option("--labels", callback=parse_labels, metavar="A,B,...", help="Which modulations.")
