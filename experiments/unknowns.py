"""What the product says of waveforms that were kept out of training, and how often it doubts those that were not.

Each is given as a recording, at 10 to 30 dB in its own band. The strongest report counts.
"""

from collections import Counter
from collections.abc import Callable

import numpy as np
from gnuradio import modclass
from gnuradio.modclass.labels import FAMILY_OF
from gnuradio.modclass.signals import energy
from gnuradio.modclass.synth import solo, transmit
from gnuradio.modclass.synth.basics import tone
from numpy.random import Generator
from saving import save
from textbook import frequency_shift, received

SAMPLES = 32768
TRIALS = 200
MODULATED = [label for label in modclass.LABELS if label not in ("NOISE", "CW")]

Unlabelled = tuple[np.ndarray, set[str]]
"""Its samples, and the families that it would be right to call it."""


def sixteen_fsk(rng: Generator, width: float) -> Unlabelled:
    return frequency_shift(rng, SAMPLES, 16, width / 16, round(16 / width * rng.choice([0.5, 1, 2]))), {"fsk"}


def multitone(rng: Generator, width: float) -> Unlabelled:
    return sum(tone(SAMPLES, place * width, rng.random()) for place in np.linspace(-0.5, 0.5, rng.integers(3, 17))), {
        "carrier"
    }


def pulsed_radar(rng: Generator, width: float) -> Unlabelled:
    """Bare pulses are a keyed carrier, and swept ones are chirps; Barker-coded ones are keyed in phase."""
    time = np.linspace(-0.5, 0.5, round(rng.uniform(15, 60) / width))
    barker = np.repeat([1, 1, 1, 1, 1, -1, -1, 1, 1, -1, 1, -1, 1], round(2 / width))
    pulse, family = [
        (np.ones(round(2 / width)), "ask"),
        (np.exp(1j * np.pi * width * len(time) * time**2), "chirp"),
        (barker, "psk"),
    ][rng.integers(3)]
    return np.resize(np.pad(pulse, (0, round(len(pulse) * rng.uniform(3, 15)))), SAMPLES), {family}


def two_on_one_channel(rng: Generator, width: float) -> Unlabelled:
    labels = rng.choice(MODULATED, 2).tolist()
    parts = [
        transmit(rng, label, SAMPLES, width * rng.uniform(0.7, 1)).iq * tone(SAMPLES, width * rng.uniform(-0.1, 0.1))
        for label in labels
    ]
    return parts[0] + rng.uniform(0.6, 1) * parts[1], {FAMILY_OF[label] for label in labels}


def strongest(iq: np.ndarray) -> modclass.Signal | None:
    return max(modclass.classify(iq), key=energy, default=None)


def try_unlabelled(make: Callable[[Generator, float], Unlabelled]) -> dict[str, object]:
    rng, outcomes, mistakes = np.random.default_rng(12), Counter(), Counter()
    for _ in range(TRIALS):
        iq, families = make(rng, width := rng.uniform(0.05, 0.25))
        found = strongest(received(rng, iq, rng.uniform(10, 30) + 10 * np.log10(width)))
        label = found.label if found else "nothing"
        outcome = "unknown" if label == "UNKNOWN" else "right family" if found and found.family in families else "wrong"
        outcomes[outcome] += 1
        mistakes[label] += outcome == "wrong"
    return {name: outcomes[name] / TRIALS for name in ("unknown", "right family", "wrong")} | {
        "taken for": dict((+mistakes).most_common(3))
    }


def try_known() -> dict[str, float]:
    rng = np.random.default_rng(13)
    made = (
        solo(rng, label, SAMPLES, rng.uniform(10, 30), rng.uniform(0.05, 0.25), impaired=0.5)
        for label in MODULATED * 40
    )
    answers = [(found.label if (found := strongest(each.iq)) else "nothing", each.signals[0].label) for each in made]
    return {
        "unknown": np.mean([said == "UNKNOWN" for said, _ in answers]),
        "right": np.mean([said == truth for said, truth in answers]),
    }


if __name__ == "__main__":
    unlabelled = {
        make.__name__: try_unlabelled(make) for make in (sixteen_fsk, multitone, pulsed_radar, two_on_one_channel)
    }
    save("unknowns", unlabelled | {"known": try_known()})
