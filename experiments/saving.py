"""The files of the experiments. Each prints its figures and keeps them in results/."""

import csv
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from gnuradio.modclass.common.files import replacing

RESULTS = Path(__file__).parent / "results"


def save(name: str, figures: dict[str, Any]) -> None:
    text = json.dumps(
        json.loads(json.dumps(figures), parse_float=lambda number: float(f"{float(number):.4g}")), indent=1
    )
    path = RESULTS / f"{name}.json"
    path.parent.mkdir(exist_ok=True)
    with replacing(path) as scratch:
        scratch.write_text(text + "\n")
    print(text)


def once(name: str, measure: Callable[[], dict[str, Any]]) -> None:
    """A run whose figures are there is skipped. Delete its file to run it again."""
    if not (RESULTS / f"{name}.json").exists():
        print(name, flush=True)
        save(name, measure())


def index_of(folder: Path) -> list[dict[str, str]]:
    """A folder of real recordings lists each one's name, label, accepted answers and group in index.csv."""
    return list(csv.DictReader((folder / "index.csv").read_text().splitlines()))


def load(name: str) -> dict[str, Any]:
    return json.loads((RESULTS / f"{name}.json").read_text())
