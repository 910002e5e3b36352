"""The Eb/N0 at which `classify` and then `demodulate` get one bit in 1000 wrong, against GNU Radio's modulators."""

import sys
from pathlib import Path

import numpy as np
from gnuradio import modclass
from saving import save

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from links import THEORY, bit_errors, link, needed_db

BURSTS = 8
SYMBOLS = 20_000
TARGET = 1e-3
STEP_DB = 0.75


def error_rate(kind: str, ebn0_db: float, model: modclass.Model) -> float:
    """Half the bits of a burst that is missed or misnamed count as wrong."""
    counts = []
    for seed in range(100, 100 + BURSTS):
        sent = link(kind, SYMBOLS, ebn0_db, seed)
        signals = modclass.classify(sent.iq, 1e6, model=model)
        result = modclass.demodulate(sent.iq, max(signals, key=lambda each: each.sample_count)) if signals else None
        bits = SYMBOLS * sent.bits_per_symbol
        is_read = result and len(result.soft) and len(result.bits) == len(result.soft) * sent.bits_per_symbol
        counts.append(bit_errors(sent, result) if is_read else (bits / 2, bits))
    wrong, total = np.sum(counts, 0)
    return max(wrong, 0.5) / total


def measure(kind: str, model: modclass.Model) -> dict[str, object]:
    """Steps down from 1.5 dB over theory until the target is passed, and interpolates."""
    theory = needed_db(kind, TARGET)
    levels, rates = [], []
    while not rates or rates[-1] < TARGET:
        levels.append(theory + 1.5 - STEP_DB * len(levels))
        rates.append(error_rate(kind, levels[-1], model))
    loss = np.interp(np.log(TARGET), np.log(rates[-2:]), levels[-2:]) - theory if rates[1:] else None
    return {"theory_db": theory, "loss_db": loss, "ebn0_db": levels, "error_rate": rates}


if __name__ == "__main__":
    default = modclass.load_model("default")
    save("error_rates", {kind: measure(kind, default) for kind in THEORY})
