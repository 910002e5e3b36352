"""Accuracy by SNR and by class, and the confusion matrix."""

from pathlib import Path
from typing import Any

import numpy as np

from .figures import literal, new_figure, save


def draw_scores(figures: dict[str, Any], path: Path) -> None:
    figure = new_figure(13, 7)
    panels = figure.subplot_mosaic([["snr", "confusion"], ["class", "confusion"]], width_ratios=(1, 1.15))
    panels["snr"].plot(list(figures["by_snr"]), list(figures["by_snr"].values()), "o-")
    panels["snr"].set(xlabel="SNR over the sampled band (dB)", ylabel="Accuracy", ylim=(0, 1.02))
    panels["snr"].set_title(f"{figures['accuracy']:.1%} of {figures['frames']} frames")
    panels["snr"].grid(alpha=0.3)
    panels["class"].bar([literal(label) for label in figures["by_class"]], list(figures["by_class"].values()))
    panels["class"].set(ylabel="Accuracy", ylim=(0, 1))
    panels["class"].tick_params("x", rotation=90)

    counts = np.array(figures["confusion"])
    labels = [literal(label) for label in figures["labels"]]
    shares = panels["confusion"].imshow(counts / np.maximum(counts.sum(1, keepdims=True), 1), "Blues", vmin=0, vmax=1)
    panels["confusion"].set_xticks(range(len(labels)), labels, rotation=90)
    panels["confusion"].set_yticks(range(len(labels)), labels)
    panels["confusion"].set(xlabel="Answer", ylabel="Truth")
    figure.colorbar(shares, shrink=0.6, label="Share of the true label's frames")
    save(figure, path)
