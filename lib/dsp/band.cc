#include "band.h"

#include "fft.h"

#include <utility>

namespace gr::modclass::dsp {
namespace {

constexpr float edge_level = 0.03F;      // of the mean density in the band
constexpr float least_sidebands = 0.02F; // of a carrier's power, when setting that mean

//! The mean density above the noise, without the strongest line.
float continuum(real_view density, float noise)
{
    const int peak = argmax(density);
    const interval line = interval{ peak - 1, peak + 2 } & interval{ 0, length(density) };
    const float all = sum(density) - noise * length(density);
    const float rest = all - (sum(line.of(density)) - noise * line.size());
    return std::max({ rest, least_sidebands * all, 0.0F }) / length(density);
}

//! The noise on either side of a band: beside it and not far off, since floors slope and end.
float flank_level(real_view density, interval inside)
{
    const int size = length(density);
    const interval around = inside.widened(std::max(inside.size() / 2, size / 8)) & interval{ 0, size };
    const int group = std::max((around.size() - inside.size()) / 8, 1);
    reals flanks = pool(interval{ around.begin, inside.begin }.of(density), group);
    const reals above = pool(interval{ inside.end, around.end }.of(density), group);
    flanks.insert(flanks.end(), above.begin(), above.end());
    if (flanks.empty())
        return std::min(density.front(), density.back()) + tiny;
    return quantile(flanks, 0.4F) + tiny;
}

} // namespace

// Kadane's algorithm, with no branch on the values.
interval best_run(real_view values, float threshold)
{
    reals gains(values.size()); // Of the best run that ends at each value.
    double total = 0;
    double least = 0;
    for (size_t bin = 0; bin < values.size(); ++bin) {
        total += static_cast<double>(values[bin]) - threshold;
        gains[bin] = static_cast<float>(total - least);
        least = std::min(least, total);
    }
    const int last = argmax(gains);
    int first = last;
    while (first > 0 && gains[first - 1] > 0)
        --first;
    return { first, last + 1 };
}

float edge_threshold(real_view band, float noise)
{
    const float signal = continuum(band, noise);
    return std::max(dividing_level(signal, noise), noise + edge_level * signal);
}

float dividing_level(float signal, float noise)
{
    const float snr = std::max(signal / noise, 0.3F);
    return noise * (1 + snr) * std::log1p(snr) / snr;
}

band measure_band(real_view density, float looks)
{
    const int size = length(density);
    interval found = best_run(density, 1.05F * continuum(density, 0));
    float noise = 0;
    for (int pass = 0; pass < 5; ++pass) {
        noise = flank_level(density, found);
        const interval before = std::exchange(found, best_run(density, edge_threshold(found.of(density), noise)));
        if (found == before)
            break;
    }
    const float snr = std::max(mean(found.of(density)) / noise - 1, 0.0F);
    const float deviations = std::sqrt(2 * looks * found.size() * (snr - std::log1p(snr)));
    if (deviations < 5.5F)
        return {};
    return { ((found.begin + found.end - 1) / 2.0F - size / 2.0F) / size, static_cast<float>(found.size()) / size,
             snr };
}

band measure_band(reals periodogram, int count, float passband)
{
    const int size = length(periodogram);
    const int group = std::max(static_cast<int>(size * passband) / 512, 1);
    const int cells = std::max(static_cast<int>(size * passband) / group / 2, 1) * 2;
    const reals all = centred(std::move(periodogram));
    const real_view within = real_view(all).subspan((size - cells * group) / 2, static_cast<size_t>(cells) * group);
    const band found = measure_band(pool(within, group), static_cast<float>(group) * count / size);
    const float share = static_cast<float>(within.size()) / size;
    return { found.center * share + (group - 1) / 2.0F / size, found.width * share, found.snr };
}

bool is_carrier(sample line, sample sidebands, float sideband_power)
{
    const sample direction = line / (std::abs(line) + tiny);
    return std::abs((sidebands * std::conj(direction * direction)).real()) > 0.25F * sideband_power;
}

} // namespace gr::modclass::dsp
