"""One signal's evidence: spectrum, envelope, instantaneous frequency, what it carries and the leading labels."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from scipy.signal import welch

from ... import modclass_python as native
from ...common.arrays import Samples
from ...common.units import pretty, printable, scale_for
from ...model.attribution import Attribution
from ...signals import Signal
from ..table import name_of
from .demodulated import draw_demodulated
from .figures import literal, new_figure, save

SHOWN_SYMBOLS = 100
SHOWN_LABELS = 6


def summary(signal: Signal) -> str:
    hertz, baud, second = ("Hz", "Bd", "s") if signal.sample_rate else ("", "", "")
    facts = {
        "SNR": None if signal.snr_db is None else f"{signal.snr_db:.1f} dB",
        "bandwidth": signal.bandwidth_hz and pretty(signal.bandwidth_hz, hertz, 3),
        "symbol rate": signal.symbol_rate_hz and pretty(signal.symbol_rate_hz, baud),
        "carrier offset": signal.carrier_offset_hz and pretty(signal.carrier_offset_hz, hertz, 6),
        "deviation": signal.deviation_hz and pretty(signal.deviation_hz, hertz, 3),
        "pulse": signal.pulse_width_s and pretty(signal.pulse_width_s, second, 3),
        "gap": signal.gap_width_s and pretty(signal.gap_width_s, second, 3),
    }
    return f"{name_of(signal)} {signal.confidence:.0%}: " + ", ".join(
        f"{name} {value}" for name, value in facts.items() if value
    )


def draw_labels(axes: Axes, signal: Signal, labels: Sequence[str]) -> None:
    leading = np.argsort(signal.probabilities)[-SHOWN_LABELS:]
    bars = axes.barh([literal(labels[index]) for index in leading], signal.probabilities[leading])
    axes.bar_label(bars, fmt="%.3f", padding=3)
    axes.set(title="Leading labels", xlim=(0, 1.2), xticks=np.linspace(0, 1, 5))


def draw_attribution(axes: Axes, found: Attribution) -> None:
    shares = list(found.shares.values())
    axes.bar(list(found.shares), shares, color=["C0" if share >= 0 else "C3" for share in shares])
    axes.set(title=literal(f"For and against {printable(found.label)}, by {found.method}"), ylabel="Logit")
    axes.tick_params("x", rotation=45 * (len(shares) > 8))


def busiest(iq: Samples, count: int) -> slice:
    """Of the runs in the middle half, the one with the most power."""
    firsts = np.linspace(len(iq) // 4, 3 * len(iq) // 4, 9).astype(int).clip(0, max(len(iq) - count, 0))
    first = max(firsts, key=lambda first: float(np.linalg.norm(iq[first : first + count])))
    return slice(first, first + count)


def draw_evidence(
    signal: Signal,
    seen: native.Detection,
    labels: Sequence[str],
    title: str,
    path: Path,
    attribution: Attribution | None,
) -> None:
    figure = new_figure(13, 10 if attribution else 7)
    figure.suptitle(literal(f"{printable(title)}\n{summary(signal)}"))
    layout: Any = [["spectrum", "envelope", "envelope"], ["demodulated", "frequency", "labels"]]
    panels = figure.subplot_mosaic(
        layout + [["why"] * 3] * bool(attribution), gridspec_kw={"width_ratios": (1, 1.6, 0.7)}
    )
    if attribution:
        draw_attribution(panels["why"], attribution)
    input_rate = signal.sample_rate or 1
    rate, tuning = input_rate / seen.decimation, seen.shift * input_rate
    prefix, hertz = scale_for(rate / 2, 0)
    unit = f"{prefix}Hz" if signal.sample_rate else "cycles per sample"
    time_unit, second = ("ms", 1e-3) if signal.sample_rate else ("samples", 1)

    bins, density = welch(seen.iq, rate, nperseg=min(512, len(seen.iq) // 2), detrend=False, return_onesided=False)
    panels["spectrum"].plot(
        np.fft.fftshift(tuning + bins) / hertz, 10 * np.log10(np.fft.fftshift(density) / density.max() + 1e-7)
    )
    middle, half = (signal.offset_hz or 0) / hertz, (signal.bandwidth_hz or 0) / 2 / hertz
    panels["spectrum"].axvspan(middle - half, middle + half, alpha=0.12)
    panels["spectrum"].set(title="Spectrum", xlabel=f"Offset ({unit})", ylabel="dB")

    shown = busiest(seen.iq, int(SHOWN_SYMBOLS * rate / (signal.symbol_rate_hz or (signal.bandwidth_hz or rate) / 8)))
    iq = seen.iq[shown]
    time = (seen.iq_start / input_rate + (shown.start + np.arange(len(iq))) / rate) / second
    panels["envelope"].plot(time, np.abs(iq), linewidth=0.8)
    panels["envelope"].set(title="Envelope", xlabel=f"Time ({time_unit})", ylim=(0, None))
    frequency = tuning + np.angle(iq[1:] * iq[:-1].conj()) * rate / (2 * np.pi)
    panels["frequency"].plot(time[1:], frequency / hertz, linewidth=0.8)
    panels["frequency"].set(title="Instantaneous frequency", xlabel=f"Time ({time_unit})", ylabel=unit)
    draw_demodulated(panels["demodulated"], signal, seen)
    draw_labels(panels["labels"], signal, labels)
    save(figure, path)
