#include "dc.h"

#include "../band.h"

#include <cmath>

namespace gr::modclass::dsp {
namespace {

constexpr size_t remembered_pieces = 96;
constexpr float as_quiet = 1.3F;
constexpr float significant = 6;             // The estimate's power over its own variance.
constexpr float faintest_sidebands = 0.003F; // Of the line's power.
constexpr int narrowing = 16;
constexpr int least_count = 400; // Of values, for noise not to seem aligned by chance.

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
        const piece fresh = measure(chunk.subspan(first, std::min<size_t>(d_stride, 2048)));
        if (fresh.bands[0].power > 0) // Zeros are padding, and not the receiver.
            d_pieces.push_back(fresh);
    }
    while (d_pieces.size() > remembered_pieces)
        d_pieces.pop_front();
    if (const sample dc = estimate(); dc != sample())
        for (sample& value : chunk)
            value -= dc;
}

dc_remover::piece dc_remover::measure(sample_view part)
{
    piece found = { tapered_mean(part) };
    samples values(part.begin(), part.end());
    for (moments& band : found.bands) {
        band = { mean_power(values), mean(product(values, values)), length(values) };
        for (size_t group = 0; group < values.size() / narrowing; ++group)
            values[group] = mean(sample_view(values).subspan(group * narrowing, narrowing));
        values.resize(values.size() / narrowing);
    }
    return found;
}

bool dc_remover::has_sidebands(const std::vector<const piece*>& pieces, sample line)
{
    for (size_t index = 0; index < pieces.front()->bands.size(); ++index) {
        moments total = {};
        for (const piece* each : pieces) { // About its own mean, since DC may drift.
            const moments& band = each->bands[index];
            total = { total.power + band.power - std::norm(each->mean),
                      total.square + band.square - each->mean * each->mean, total.count + band.count };
        }
        const bool is_audible = total.power > faintest_sidebands * std::norm(line) * static_cast<float>(pieces.size());
        if (total.count >= least_count && is_audible && is_carrier(line, total.square, total.power))
            return true;
    }
    return false;
}

sample dc_remover::estimate()
{
    reals powers;
    for (const piece& each : d_pieces)
        powers.push_back(each.bands[0].power);
    const float most = as_quiet * quantile(powers, 0.125F);
    std::vector<const piece*> quiet;
    samples means;
    for (const piece& each : d_pieces) {
        if (each.bands[0].power <= most) {
            quiet.push_back(&each);
            means.push_back(each.mean);
        }
    }
    const sample line = mean(means);
    const float variance = (mean_power(means) - std::norm(line)) / static_cast<float>(std::max(length(means) - 1, 1));
    if (means.size() <= 2 || std::norm(line) <= significant * variance)
        return {};
    // A voice pauses, and its carrier stays.
    const bool has_stayed = std::abs(std::abs(line) - std::abs(d_carrier)) < std::abs(d_carrier) / 2;
    d_carrier = has_sidebands(quiet, line) ? line : has_stayed ? d_carrier : sample();
    return d_carrier == sample() ? line : sample();
}

} // namespace gr::modclass::dsp
