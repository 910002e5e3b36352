"""Accuracy by SNR and by class, the confusion matrix, and the loss in training."""

from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from .figures import literal, new_figure, save


def draw_by_class_and_snr(axes: Axes, figures: dict[str, Any]) -> None:
    levels, classes = list(figures["by_snr"]), figures["by_class_and_snr"]
    if levels:
        rows = [[by_snr.get(level, np.nan) for level in levels] for by_snr in classes.values()]
        axes.imshow(rows, "Blues", vmin=0, vmax=1, aspect="auto")
        axes.set_xticks(range(len(levels)), [f"{level:g}" for level in levels], fontsize=7)
        axes.set_yticks(range(len(classes)), [literal(label) for label in classes], fontsize=7)
    axes.set(title="Accuracy by class and SNR" if levels else "No SNR is known", xlabel="SNR (dB)")


def draw_losses(axes: Axes, losses: dict[str, list[float]]) -> None:
    for name, values in losses.items():
        axes.plot(range(1, len(values) + 1), values, ".-", label=name.replace("_", " "))
    axes.set(title="Loss in training" if losses["training"] else "No loss was recorded", xlabel="Epoch")
    axes.legend()


def draw_scores(figures: dict[str, Any], path: Path) -> None:
    figure = new_figure(16, 8)
    panels = figure.subplot_mosaic(
        [["snr", "both", "confusion"], ["class", "loss", "confusion"]], gridspec_kw={"width_ratios": (1, 1, 1.5)}
    )
    draw_by_class_and_snr(panels["both"], figures)
    draw_losses(panels["loss"], figures["losses"])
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
