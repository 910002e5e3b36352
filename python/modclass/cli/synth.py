from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..common.choices import PRESET_NAMES, PresetName
from . import options
from .guards import refuse_to_replace
from .options import OUTPUT, Hertz, Range

if TYPE_CHECKING:
    from ..synth import Capture

SCENE_LABELS = ["AM", "FM", "OOK", "BPSK", "QPSK", "16QAM", "2FSK", "OFDM", "CHIRP"]


@click.group()
def synth() -> None:
    """Make labelled signals."""


@synth.command()
@click.argument("out", type=OUTPUT)
@options.labels_option
@click.option("--count", type=click.IntRange(1), default=1000, help="How many frames. The labels take turns.")
@click.option("--samples", type=click.IntRange(256, 65536), default=4096, help="The length of a frame.")
@click.option("--snr", type=Range(), default="-12:60", help="In dB, over the whole sampled band.")
@click.option(
    "--impaired", type=click.FloatRange(0, 1), default=0.75, help="The share with channel and receiver faults."
)
@options.seed_option
@options.force_option
def frames(
    out: Path,
    labels: list[str] | None,
    count: int,
    samples: int,
    snr: tuple[float, float],
    impaired: float,
    seed: int,
    force: bool,
) -> None:
    """Write frames of one signal each to OUT.npz: iq [frames, 2, samples], label and snr."""
    from ..labels import LABELS
    from ..synth import Conditions
    from ..synth.frames import Frames, synthesise

    refuse_to_replace([out], force)
    if count * samples > Frames.MOST_SAMPLES:
        raise click.BadParameter(f"one file holds at most {Frames.MOST_SAMPLES} samples", param_hint="--count")
    synthesise(seed, labels or LABELS, count, samples, Conditions(snr_db=snr, impaired=impaired)).save(out)


@synth.command()
@click.argument("name", type=click.Choice(PRESET_NAMES))
@click.argument("out", type=OUTPUT)
@click.option("--count", type=click.IntRange(1, 500_000), default=22_000, help="How many. RadioML has 220,000.")
@options.seed_option
@options.force_option
def preset(name: PresetName, out: Path, count: int, seed: int, force: bool) -> None:
    """Write frames to OUT.npz: RadioML 2016.10a rebuilt, or a set like the Army challenge's."""
    import numpy as np

    from ..synth.presets import PRESETS

    refuse_to_replace([out], force)
    PRESETS[name].make(np.random.default_rng([seed, 0, 0, 2]), count).save(out)


@synth.command()
@click.argument("out", type=OUTPUT)
@options.labels_option
@click.option("--samples", type=click.IntRange(4096, 1 << 26), default=500_000, help="The length of the recording.")
@click.option("--rate", type=Hertz(positive=True), default="2M", help="The sample rate.")
@click.option("--freq", type=Hertz(), default="915M", help="The tuned frequency.")
@click.option("--snr", type=Range(), default="15:30", help="In dB, in each signal's own band.")
@click.option(
    "--impaired", type=click.FloatRange(0, 1), default=0.0, help="The share with transmitter and channel faults."
)
@options.seed_option
@options.force_option
def scene(
    out: Path,
    labels: list[str] | None,
    samples: int,
    rate: float,
    freq: float,
    snr: tuple[float, float],
    impaired: float,
    seed: int,
    force: bool,
) -> None:
    """Write several signals in one band to OUT, as SigMF with their true labels as annotations."""
    import numpy as np

    from .. import synth as generator
    from ..recordings.sigmf_metadata import pair_of

    refuse_to_replace(pair_of(out), force)
    made = generator.scene(np.random.default_rng(seed), labels or SCENE_LABELS, samples, snr, impaired=impaired)
    save_recording(made, rate, freq, out)


@synth.command()
@click.argument("out", type=OUTPUT)
@options.seed_option
@options.force_option
def band(out: Path, seed: int, force: bool) -> None:
    """Write ten seconds of a land mobile band to OUT, as SigMF: DMR, P25, NXDN, dPMR, TETRA, POCSAG and FM."""
    import numpy as np

    from ..recordings.sigmf_metadata import pair_of
    from ..synth.land_mobile import CENTER_HZ, RATE, land_mobile

    refuse_to_replace(pair_of(out), force)
    save_recording(land_mobile(np.random.default_rng(seed)), RATE, CENTER_HZ, out)


def save_recording(made: "Capture", rate: float, freq: float, out: Path) -> None:
    import numpy as np

    from ..common.files import replacing
    from ..recordings.sigmf_metadata import pair_of
    from ..recordings.sigmf_writer import box, new_metadata, write_metadata
    from ..signals import Tuning

    meta, data = pair_of(out)
    annotations = [
        box(truth.label, truth.start, truth.count, freq + truth.offset * rate, truth.bandwidth * rate)
        | {"modclass:snr_db": truth.snr_db}
        | ({"modclass:symbol_rate_hz": truth.symbol_rate * rate} if truth.symbol_rate else {})
        for truth in made.signals
    ]
    with replacing(data) as scratch:
        scratch.write_bytes((made.iq / (2 * np.abs(made.iq).max())).astype("<c8").data)
    write_metadata(meta, new_metadata([Tuning(rate, freq)], annotations=annotations))
