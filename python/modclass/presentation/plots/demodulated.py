"""The picture that fits a modulation: a constellation, an eye, the classes of pulses, or a spectrogram."""

from dataclasses import replace

import numpy as np
from matplotlib.axes import Axes

from ... import modclass_python as native
from ...common.arrays import Samples
from ...demodulation.demodulator import demodulate, is_voice
from ...demodulation.excerpts import frequency_of
from ...demodulation.line_codes import widths_and_gaps
from ...demodulation.results import Demodulated
from ...labels import TONES
from ...signals import Signal

MOST_POINTS = 4000
MOST_TRACES = 300
HIGHEST_SHOWN_TONE = 5000


def within(signal: Signal, seen: native.Detection) -> Signal:
    """As it would have been found in the detection's own samples."""
    scale = 1 if signal.sample_rate else seen.decimation
    shift = seen.shift * (signal.sample_rate or 1)
    return replace(
        signal,
        sample_start=0,
        sample_count=len(seen.iq),
        sample_rate=signal.sample_rate and signal.sample_rate / seen.decimation,
        offset_hz=((signal.offset_hz or 0) - shift) * scale,
        carrier_offset_hz=signal.carrier_offset_hz and (signal.carrier_offset_hz - shift) * scale,
        bandwidth_hz=signal.bandwidth_hz and signal.bandwidth_hz * scale,
        symbol_rate_hz=signal.symbol_rate_hz and signal.symbol_rate_hz * scale,
        deviation_hz=signal.deviation_hz and signal.deviation_hz * scale,
    )


def draw_constellation(axes: Axes, result: Demodulated) -> None:
    soft = result.soft[:MOST_POINTS]
    axes.plot(soft.real, soft.imag, ".", markersize=3, alpha=0.6)
    axes.set(title=f"Constellation, MER {result.mer_db:.1f} dB", xlim=(-1.8, 1.8), ylim=(-1.8, 1.8), aspect="equal")


def draw_levels(axes: Axes, result: Demodulated) -> None:
    axes.plot(result.soft[:MOST_POINTS], ".", markersize=3, alpha=0.6)
    axes.set(title=f"Levels, MER {result.mer_db:.1f} dB", xlabel="Symbol")


def draw_eye(axes: Axes, result: Demodulated, seen: native.Detection, rate: float) -> None:
    """The rate is in cycles per sample of the detection."""
    frequency, ratio = frequency_of(seen.iq, seen.iq_band)
    smooth = native.moving_mean(frequency, ratio / rate / 2) / rate
    times = np.linspace(-1, 1, 41)
    instants = result.instants[max(len(result.instants) - MOST_TRACES, 0) // 2 :][1:MOST_TRACES]
    traces = native.interpolate(smooth.astype(np.complex64), ((instants + times[:, None] / rate) * ratio - 0.5).ravel())
    axes.plot(times, traces.real.reshape(len(times), -1), "C0", alpha=0.15, linewidth=0.8)
    reach = 1.5 * float(np.quantile(np.abs(traces), 0.9)) + 1e-6
    axes.set(title=f"Eye, MER {result.mer_db:.1f} dB", xlim=(-1, 1), ylim=(-reach, reach))
    axes.set(xlabel="Symbols", ylabel="Frequency over the symbol rate")


def draw_pulses(axes: Axes, result: Demodulated, sample: float, unit: str) -> None:
    """One sample of the detection lasts `sample` units."""
    widths, gaps = widths_and_gaps(result.pulses * sample)
    axes.plot(widths[:-1], gaps[:-1], ".", alpha=0.4)
    reach = 1.5 * float(np.quantile([*widths, *gaps[:-1]], 0.95))
    axes.set(title=f"Pulses: {result.line_code}", xlim=(0, reach), ylim=(0, reach))
    axes.set(xlabel=f"Width ({unit})", ylabel=f"Gap after it ({unit})")


def draw_spectrogram(axes: Axes, samples: Samples, title: str, rate: float | None, size: int) -> None:
    rows = native.spectrogram(np.pad(samples, (0, size)), size, max(size // 4, len(samples) // 400))
    half, top = (rate or 1) / 2, float(rows.max())
    extent = (0, len(samples) / (rate or 1), -half, half)
    axes.imshow(rows.T, origin="lower", aspect="auto", extent=extent, vmin=top - 50, vmax=top)
    axes.set(title=title, xlabel="Seconds" if rate else "Samples", ylabel="Hz" if rate else "Cycles per sample")


def draw_demodulated(axes: Axes, signal: Signal, seen: native.Detection) -> None:
    own = within(signal, seen)
    result = demodulate(seen.iq, own)
    if is_voice(signal) and result.audio is not None:
        title = f"Audio, {result.sideband or result.modulation}"
        draw_spectrogram(axes, result.audio.astype(np.complex64), title, own.sample_rate and result.audio_rate, 1024)
        axes.set_ylim(0, HIGHEST_SHOWN_TONE if own.sample_rate else 0.1)
    elif result.failure:
        draw_spectrogram(axes, seen.iq, "Spectrogram", own.sample_rate, 128)
    elif len(result.pulses) > 1:
        sample, unit = (1e3 / own.sample_rate, "ms") if own.sample_rate else (seen.decimation, "samples")
        draw_pulses(axes, result, sample, unit)
    elif result.modulation in TONES:
        draw_eye(axes, result, seen, (own.symbol_rate_hz or 0) / (own.sample_rate or 1))
    else:
        (draw_constellation if np.iscomplexobj(result.soft) else draw_levels)(axes, result)
