#include "dc.h"

#include <algorithm>

namespace gr::modclass::dsp {
namespace {

constexpr size_t remembered_pieces = 96;
constexpr float as_quiet = 1.3F;
constexpr float significant = 6; // The estimate's power over its own variance.

//! Under a parabola, so that a signal near 0 Hz leaks little into it.
MODCLASS_VECTORISED sample tapered_mean(sample_view x)
{
    float real = 0;
    float imag = 0;
    float total = 0;
    for (int n = 0; n < length(x); ++n) {
        const float weight = (n + 0.5F) * (length(x) - n - 0.5F);
        real += x[n].real() * weight;
        imag += x[n].imag() * weight;
        total += weight;
    }
    return sample(real, imag) / total;
}

} // namespace

MODCLASS_VECTORISED void dc_remover::remove_from(std::span<sample> chunk)
{
    for (size_t first = 0; first + d_stride <= chunk.size(); first += d_stride) {
        const sample_view part = chunk.subspan(first, std::min<size_t>(d_stride, 2048));
        if (const float level = mean_power(part); level > 0) // Zeros are padding, and not the receiver.
            d_pieces.push_back({ level, tapered_mean(part) });
    }
    while (d_pieces.size() > remembered_pieces)
        d_pieces.pop_front();
    const sample dc = estimate();
    for (sample& value : chunk)
        value -= dc;
}

sample dc_remover::estimate() const
{
    reals powers;
    for (const piece& each : d_pieces)
        powers.push_back(each.power);
    const float quiet = as_quiet * quantile(powers, 0.125F);
    samples means;
    for (const piece& each : d_pieces)
        if (each.power <= quiet)
            means.push_back(each.mean);
    const sample dc = mean(means);
    const float variance = (mean_power(means) - std::norm(dc)) / static_cast<float>(std::max(length(means) - 1, 1));
    return means.size() > 2 && std::norm(dc) > significant * variance ? dc : sample();
}

} // namespace gr::modclass::dsp
