"""Each experiment prints its figures and keeps them in a small file."""

import json
from pathlib import Path
from typing import Any

RESULTS = Path(__file__).parent / "results"


def save(name: str, figures: dict[str, Any]) -> None:
    text = json.dumps(json.loads(json.dumps(figures), parse_float=lambda number: float(f"{float(number):.4g}")), indent=1)
    (RESULTS / f"{name}.json").write_text(text + "\n")
    print(text)


def load(name: str) -> dict[str, Any]:
    return json.loads((RESULTS / f"{name}.json").read_text())
