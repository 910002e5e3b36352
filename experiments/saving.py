"""The files of the experiments. Each prints its figures and keeps them in results/."""

import csv
import json
from pathlib import Path
from typing import Any

RESULTS = Path(__file__).parent / "results"


def save(name: str, figures: dict[str, Any]) -> None:
    text = json.dumps(
        json.loads(json.dumps(figures), parse_float=lambda number: float(f"{float(number):.4g}")), indent=1
    )
    (RESULTS / f"{name}.json").write_text(text + "\n")
    print(text)


def index_of(folder: Path) -> list[dict[str, str]]:
    """A folder of real recordings lists each one's name, label, accepted answers and group in index.csv."""
    return list(csv.DictReader((folder / "index.csv").read_text().splitlines()))


def load(name: str) -> dict[str, Any]:
    return json.loads((RESULTS / f"{name}.json").read_text())
