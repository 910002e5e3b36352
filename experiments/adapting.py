"""Adapting the default model to real recordings: `adapting.py FOLDER`. The model is thrown away.

Every third group of recordings is held out.
"""

import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from gnuradio import modclass
from gnuradio.modclass.training.adapting import adapt
from gnuradio.modclass.training.annotations import annotations_of
from gnuradio.modclass.training.shards import Workshop
from saving import index_of, save


def adapt_by_group(folder: Path) -> dict[str, object]:
    rows = index_of(folder)
    held = sorted({row["group"] for row in rows})[::3]
    training, validation = (
        [
            each
            for row in rows
            if (row["group"] in held) == is_held
            for each in annotations_of(modclass.open_recording(folder / row["name"]))
        ]
        for is_held in (False, True)
    )
    began = time.monotonic()
    with TemporaryDirectory() as work:
        outcome = adapt(modclass.load_model(), training, validation, 0, Workshop(Path(work), 2))
    return {
        "annotations trained on": len(training),
        "annotations held out": len(validation),
        "held out, before and after": outcome.on_recordings,
        "old classes, before and after": outcome.on_old_classes,
        "seconds": time.monotonic() - began,
    }


if __name__ == "__main__":
    save("adapting", adapt_by_group(Path(sys.argv[1])))
