"""The default model on another generator's frames, and their picture: `frames.py FRAMES.npz`"""

import sys
from pathlib import Path

from gnuradio import modclass
from gnuradio.modclass.common.schema import plain
from gnuradio.modclass.presentation.plots.scores import draw_scores
from gnuradio.modclass.training.datasets import read_frames
from gnuradio.modclass.training.scoring import score
from saving import save

if __name__ == "__main__":
    model = modclass.load_model()
    scores = score(model, read_frames(sys.argv[1:], model.card.input.frame_size))
    save(
        "frames",
        {
            "frames": len(scores.truth),
            "accuracy": scores.right.mean(),
            "from 10 dB": scores.right[scores.snr >= 10].mean(),
            "calibration error": scores.calibration_error(),
        },
    )
    draw_scores(
        scores.figures() | {"losses": plain(model.card.losses)}, Path(__file__).parents[1] / "docs/images/torchsig.png"
    )
