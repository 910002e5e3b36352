"""The curves of docs/accuracy.md, from the saved figures."""

from pathlib import Path

from matplotlib.figure import Figure
from saving import load

if __name__ == "__main__":
    figure = Figure((13, 3.8), dpi=90, layout="constrained")
    scenes, *by_length = figure.subplots(1, 3, sharey=True)
    levels = {int(name): figures for name, figures in load("scenes").items() if name.isdigit()}
    for name in "recall", "precision", "named":
        scenes.plot(list(levels), [figures[name] for figures in levels.values()], "o-", label=name)
    scenes.set(title="Scenes of 1 to 20 signals", xlabel="SNR in the signal's band (dB)", ylim=(0, 1.02))
    for axes, (samples, by_snr) in zip(by_length, load("seven_classes").items(), strict=True):
        for label in list(by_snr["0"])[:-1]:
            axes.plot(list(map(int, by_snr)), [right[label] for right in by_snr.values()], ".-", label=label)
        axes.set(title=f"Seven constellations, {samples} samples", xlabel="SNR over the sampled band (dB)")
    for axes in figure.axes:
        axes.grid(alpha=0.3)
        axes.legend(loc="lower right", fontsize=8)
    figure.savefig(Path(__file__).parents[1] / "docs/images/curves.png")
