"""What a magnitude image shows of a modulation, measured about its strongest signal. Nothing here is learned."""

import math
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import avg_pool1d, normalize

CELLS = 32
"""Into how many cells the zoom divides twice the signal's width."""
NARROWEST_ZOOM = 16
"""In bins."""
COMPARED_ROWS = 32
BY_BIN = 12
BY_ROW = CELLS + 6
TINY = 1e-12


class Statistics(NamedTuple):
    by_bin: Tensor
    """[n, BY_BIN, bins]"""
    by_cell: Tensor
    """[n, BY_BIN * CELLS + 2]: the same in the zoom, then the zoom's width and the share of rows that are on."""
    by_row: Tensor
    """[n, BY_ROW, rows]"""


def locate(spectrum: Tensor) -> tuple[Tensor, Tensor]:
    """[n, bins] of power -> the middle of what stands highest above the floor, and twice its width, each [n, 1]."""
    smooth = avg_pool1d(spectrum[:, None], 3, 1, 1, count_include_pad=False)[:, 0]
    threshold = torch.lerp(smooth.median(1, keepdim=True).values, smooth.amax(1, keepdim=True), 0.15)
    below = (smooth - threshold).relu().cumsum(1)
    low, high = ((below < share * below[:, -1:]).sum(1, keepdim=True) for share in (0.04, 0.96))
    return (low + high) / 2, (2.0 * (high - low + 1)).clamp(NARROWEST_ZOOM, spectrum.shape[1])


def zoom_weights(middle: Tensor, width: Tensor, bins: int) -> Tensor:
    """[n, CELLS, bins]: overlapping triangles, so that no bin's power is lost between two cells."""
    step = width / CELLS
    centres = middle + step * (torch.arange(CELLS, device=middle.device) - (CELLS - 1) / 2)
    reach = step.clamp(min=1)
    distances = (torch.arange(bins, device=middle.device) - centres[..., None]).abs_()
    return distances.sub_(reach[..., None]).clamp_(max=0).mul_(-(reach[..., None] ** -2))


def likenesses(ripple: Tensor, middle: Tensor) -> Tensor:
    """[n, rows, bins] -> [n, 4, bins]: how each row correlates with its mirror image, with itself and with the next.

    A real baseband, as of BPSK, OOK or AM, is symmetric about its carrier in every row: the first two channels peak
    there, on a bin or between two. The others are by lag from `middle`. A chirp or a slow tone returns in the next row.
    """
    bins = ripple.shape[2]
    lags = torch.fft.rfft(ripple)
    opposite = lags.conj().resolve_conj()
    products = [(lags * lags).sum(1), (lags * opposite).sum(1), (lags[:, 1:] * opposite[:, :-1]).sum(1)]
    sums = torch.fft.irfft(torch.stack(products, 1), bins)
    sums = sums / (sums[:, 1:2, :1] + TINY)
    mirrored = sums[:, 0].unflatten(1, (-1, 2)).transpose(1, 2).repeat(1, 1, 2)
    from_middle = (torch.arange(bins, device=ripple.device) - middle.long()) % bins
    return torch.cat([mirrored, sums[:, 1:].gather(2, from_middle[:, None].expand(-1, 2, -1))], 1)


def busiest_rows(on: Tensor) -> Tensor:
    """[n, rows] -> [n, COMPARED_ROWS]: the numbers of the neighbouring rows in which the signal is most on."""
    first = on.unfold(1, COMPARED_ROWS, 4).sum(2).argmax(1, keepdim=True) * 4
    return first + torch.arange(COMPARED_ROWS, device=on.device)


def image_statistics(images: Tensor, dynamic_range_db: float) -> Statistics:
    """From [n, rows, bins] of levels between 0 and 1. Levels come out in nepers of power."""
    (count, _, bins), device, nepers = images.shape, images.device, dynamic_range_db * math.log(10) / 10
    power = (images * nepers).exp_()
    # The arithmetic mean less the geometric leaves little of what is steady, as DC and spurs are.
    middle, width = locate(power.mean(1) - 0.99 * (nepers * images.mean(1)).exp())
    zoom = zoom_weights(middle, width, bins)
    cells = torch.baddbmm(images.new_ones(()), zoom, power.transpose(1, 2))

    place = torch.linspace(-1, 1, CELLS, device=device)
    moments = (torch.stack([place**0, place, place**2]) * (3.5 - 4 * place.abs()).clamp(0, 1)).expand(count, -1, -1)
    energy, first, second = (moments @ cells).unbind(1)
    centroid = first / energy
    spread = (second / energy - centroid.square()).clamp(min=1e-4).log()
    series = torch.stack([energy.log(), centroid, nepers * images.mean(2)], 1)

    least = energy.amin(1, keepdim=True)
    rise = energy - 0.8 * least
    on = (rise * rise.sum(1, keepdim=True) / rise.square().sum(1, keepdim=True)).clamp(max=1).square()
    weights = normalize(torch.stack([on, (least / energy).square()], 1), 1, 2)
    while_on = weights[:, :1]
    series = series - (while_on * series).sum(2, keepdim=True)

    # Keyed amplitude lifts every bin together. Keyed frequency lifts one side as the other falls.
    probes = while_on * series[:, :2] * (while_on * series[:, :2].square()).sum(2, keepdim=True).add(TINY).rsqrt()
    typical, with_level, with_centroid = (nepers * (torch.cat([while_on, probes], 1) @ images)).unbind(1)
    loud, quiet = (weights @ power).log().unbind(1)
    peak = loud.amax(1, keepdim=True)

    busiest = torch.arange(count, device=device)[:, None], busiest_rows(on)
    amplitude, envelope = power[busiest].sqrt(), normalize(energy[busiest].sqrt())[:, None]
    ripple = torch.baddbmm(amplitude, envelope.transpose(1, 2), envelope @ amplitude, alpha=-1)
    ripple = ripple * (on[busiest].sqrt() * torch.exp(-peak / 2))[..., None]

    spectra = [
        loud - peak,
        torch.exp((loud - peak) / 2),
        loud - quiet,
        (loud - typical).clamp(min=1e-4).log(),
        nepers * images.amax(1) - loud,
        with_level,
        with_centroid,
        (torch.arange(bins, device=device) == bins // 2).expand_as(loud),
    ]
    by_bin = torch.cat([torch.stack(spectra, 1), likenesses(ripple, middle)], 1)
    by_cell = torch.cat([(by_bin @ zoom.transpose(1, 2)).flatten(1), width.log(), on.mean(1, keepdim=True).log()], 1)

    # The power in a row is steady for FSK, FM and PSK, less so for QAM, and least for OFDM and noise.
    changes = (series[:, :2] - series[:, :2].roll(1, 2)).abs().add(2e-3).log() + width.log()[..., None] / 2
    picture = (cells / (while_on @ energy[..., None])).rsqrt_().rsqrt()
    return Statistics(by_bin, by_cell, torch.cat([picture, series.clamp(min=-8), spread[:, None], changes], 1))
