import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..common.units import printable
from ..errors import ModclassError
from . import options
from .console import complain
from .guards import refuse_to_replace
from .options import FOLDER

if TYPE_CHECKING:
    from ..analysis.pipeline import Pipeline
    from ..demodulation.demodulator import Outcome
    from ..demodulation.results import Demodulated
    from ..recordings import Overrides, Recording
    from ..signals import Signal

SHOWN_BITS = 256


@click.command()
@click.argument("file")
@click.option("--id", "wanted", type=int, help="One signal's id, as `classify` gives it.  [default: all]")
@options.json_option
@click.option("--out", type=FOLDER, metavar="DIR", help="Write audio as WAV, bits as text, and OOK's pulses as .ook.")
@options.force_option
@options.model_option
@options.systems_option
@options.recording_options
def demodulate(
    file: str,
    wanted: int | None,
    as_json: bool,
    out: Path | None,
    force: bool,
    model: str,
    systems: Path | None,
    overrides: "Overrides",
) -> None:
    """Give each signal's symbols and bits, or its audio."""
    from ..analysis.pipeline import Pipeline
    from ..demodulation.files import Folder
    from ..presentation.table import HEADING, cells, row
    from ..recordings import open_recording

    recording = open_recording(file, overrides)
    if out and not all(segment.tuning.sample_rate for segment in recording.stretches):
        raise ModclassError(f"{file}: --out needs its sample rate; give that with --rate")
    signals, outcomes = demodulated(recording, Pipeline(model, systems=systems), wanted)
    if wanted is not None and not signals:
        raise ModclassError(f"{file}: it holds no signal with the id {wanted}")
    folder = Folder(out, "stdin" if file == "-" else Path(file).stem, signals) if out else None
    if folder:
        refuse_to_replace((path for signal in signals for path in folder.paths_of(signal)), force)
    if signals and not as_json:
        click.secho(HEADING, bold=True)
    for signal, result in outcomes:
        paths = [str(path) for path in folder.write(signal, result)] if folder else []
        if as_json:
            click.echo(
                json.dumps(signal.record() | result.record() | values_of(result) | {"file": file, "written": paths})
            )
        else:
            click.echo("\n  ".join([row(cells(signal)), *describe(signal, result), *map(printable, paths)]))
    for note in recording.notes:
        complain(f"{file}: {note}")


def demodulated(
    recording: "Recording", pipeline: "Pipeline", wanted: int | None
) -> tuple[list["Signal"], Iterator["Outcome"]]:
    """One pass finds the signals, with all that their emitters show, and a second demodulates them."""
    from ..analysis.pipeline import in_order
    from ..demodulation.demodulator import demodulate_all

    segments = recording.stretches
    piped = list(recording.chunks(segments[0])) if recording.sample_count is None else None
    found: list[Signal] = []
    for segment in segments:
        found += (signal for signal, _ in pipeline.run(piped or recording.chunks(segment), segment.tuning))
    signals = [signal for signal in in_order(found) if wanted in (None, signal.id)]
    within = defaultdict(list)
    for signal in signals:
        within[pipeline.segment_of(signal)].append(signal)
    return signals, (
        outcome
        for number, each in within.items()
        for outcome in demodulate_all(piped or recording.chunks(segments[number]), each, pipeline.segments[number][0])
    )


def values_of(result: "Demodulated") -> dict[str, object]:
    """A complex symbol is a pair."""
    from ..common.arrays import text_of

    soft = result.soft.view("f4").reshape(-1, 2) if result.soft.dtype.kind == "c" else result.soft
    return {"soft": soft.astype(float).round(3).tolist(), "bits": text_of(result.bits)}


def describe(signal: "Signal", result: "Demodulated") -> list[str]:
    import numpy as np

    if result.failure:
        return [f"id {signal.id}: {printable(result.failure)}"]
    if result.audio is not None:
        length = f"{len(result.audio) / (result.audio_rate or 1):.2f} {'s' if signal.sample_rate else 'samples'}"
        return [f"id {signal.id}: {length} of {result.sideband or result.modulation} audio"]
    facts = [f"{len(result.soft)} symbols", f"MER {result.mer_db:.1f} dB", f"{len(result.bits)} bits", result.line_code]
    opening = bytes(np.packbits(result.bits[:SHOWN_BITS])).hex() + "..." * (len(result.bits) > SHOWN_BITS)
    return [
        f"id {signal.id}: {', '.join(filter(None, facts))}",
        f"unresolved: {'; '.join(result.ambiguities)}",
        opening,
    ]
