"""`modclass survey` on logs: its time and its memory against their length."""

import json
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from command import MODCLASS, process
from gnuradio import modclass
from gnuradio.modclass.recordings.logs import as_cell, csv_line
from gnuradio.modclass.signals import RECORD_FIELDS, iso_time, utc
from gnuradio.modclass.synth.land_mobile import CENTER_HZ, RATE, SECONDS, land_mobile
from timing import row


def repeated(heard: list[dict[str, Any]], count: int) -> Iterator[dict[str, Any]]:
    for number in range(count):
        turn, index = divmod(number, len(heard))
        start = heard[index]["sample_start"] + turn * SECONDS * RATE
        time = iso_time(utc(1.8e9 + start / RATE))
        yield heard[index] | {"id": number, "sample_start": start, "time": time, "recorded_s": None}


def survey() -> None:
    heard = [each.record() for each in modclass.classify(land_mobile(np.random.default_rng(0)).iq, RATE, CENTER_HZ)]
    with TemporaryDirectory() as folder:
        for count in 1000, 100_000, 1_000_000:
            with (lines := Path(folder, "log.jsonl")).open("w") as file:
                file.writelines(f"{json.dumps(each)}\n" for each in repeated(heard, count))
            with (cells := Path(folder, "log.csv")).open("wb") as table:
                table.write(csv_line(RECORD_FIELDS))
                table.writelines(csv_line(map(as_cell, each.values())) for each in repeated(heard, count))
            for path in lines, cells:
                cost, peak = process(MODCLASS, "survey", path)
                row(
                    f"`modclass survey`, {count:,} records of `{path.suffix}`",
                    f"{cost.wall:.1f} s, {peak:.0f} MB",
                    "",
                    "",
                )
