"""The image chain, in a flowgraph: `image_chain.py [FOLDER...]` also scores folders of real recordings.

A recording's verdict is the vote of its images that are not NOISE; UNKNOWN votes too, for its family if it gives one.
It is sure and wrong if its label is not accepted, and any image gave that label with a confidence of 0.9.
"""

import sys
from collections import Counter
from pathlib import Path

import numpy as np
from gnuradio import blocks, gr, modclass
from gnuradio.modclass.analysis.verdicts import SURE
from gnuradio.modclass.labels import FAMILY_OF, NOISE, UNKNOWN
from saving import index_of, save
from textbook import clean, received

LABELS = ["OOK", "2FSK", "BPSK", "AM", "FM"]
SPAN = 256 * 128
IMAGES = 300


def results(iq: np.ndarray, model: str) -> list[modclass.Signal]:
    found: list[modclass.Signal] = []
    flowgraph, sink = gr.top_block(), modclass.classifier_sink(model, "image", callback=found.append)
    flowgraph.connect(
        blocks.vector_source_c(iq),
        modclass.normalizer_cc(),
        modclass.stft(256, 256),
        modclass.spectrogram_image(256, 128),
        sink,
    )
    flowgraph.run()
    return found


def in_white_noise(label: str, snr_db: int, model: str) -> float:
    rng = np.random.default_rng([LABELS.index(label), snr_db + 100])
    iq = np.concatenate([received(rng, clean(rng, label, SPAN), snr_db) for _ in range(IMAGES)])
    return [signal.label for signal in results(iq, model)].count(label) / IMAGES


def vote(found: list[modclass.Signal]) -> modclass.Signal:
    """The surest of the images that gave the commonest verdict. A tie goes to the surer."""
    voters = [signal for signal in found if signal.label != NOISE] or found
    votes = Counter((signal.label, signal.family) for signal in voters)
    return max(voters, key=lambda signal: (votes[signal.label, signal.family], signal.confidence))


def on_recordings(folder: Path, model: str) -> dict[str, object]:
    rows, counts, missed = index_of(folder), Counter[str](), {}
    for row in rows:
        verdict = vote(results(modclass.open_recording(folder / row["name"]).read(), model))
        accepted = row["accept"].split()
        is_akin = verdict.family in [FAMILY_OF[label] for label in accepted]
        is_sure_and_wrong = verdict.label not in (*accepted, UNKNOWN) and verdict.confidence >= SURE
        counts.update(
            right_label=int(verdict.label in accepted),
            right_label_or_family=int(is_akin),
            unknown_with_no_family=int(verdict.family is None),
            sure_and_wrong=int(is_sure_and_wrong),
        )
        if is_sure_and_wrong or not is_akin:
            missed[row["name"]] = f"{verdict.label} ({verdict.family}) {verdict.confidence:.2f}"
    return {"recordings": len(rows), **{name: count / len(rows) for name, count in counts.items()}, "missed": missed}


def measure(model: str, folders: list[Path]) -> dict[str, object]:
    textbook = {f"{snr} dB": {label: in_white_noise(label, snr, model) for label in LABELS} for snr in (10, -10)}
    return textbook | {folder.name: on_recordings(folder, model) for folder in folders}


if __name__ == "__main__":
    folders = [Path(name) for name in sys.argv[1:]]
    save("image_chain", {model: measure(model, folders) for model in ("spectrogram", "spectrogram_five")})
