#include "floor.h"

namespace gr::modclass::dsp {
namespace {

constexpr int stretches = 16;
constexpr float widest_signal = 0.3F;
constexpr float dynamic_range = 1e-9F;

//! In each bin, the level that a third of the time stays under.
MODCLASS_VECTORISED reals quiet_spectrum(const waterfall& power)
{
    const int frames = power.frames().size();
    const int count = std::clamp(frames / 4, 1, stretches);
    std::vector<reals> spectra;
    spectra.reserve(count);
    for (int k = 0; k < count; ++k)
        spectra.push_back(power.spectrum({ k * frames / count, (k + 1) * frames / count }));

    // An odd-even sort of whole rows orders every bin at once.
    for (int pass = 0; pass < count; ++pass) {
        for (int k = pass % 2; k + 1 < count; k += 2) {
            for (int bin = 0; bin < power.bins().end; ++bin) {
                const float lower = std::min(spectra[k][bin], spectra[k + 1][bin]);
                spectra[k + 1][bin] = std::max(spectra[k][bin], spectra[k + 1][bin]);
                spectra[k][bin] = lower;
            }
        }
    }
    reals quiet = spectra[count / 3];
    const float bias = 1 - 0.5F / std::sqrt(static_cast<float>(frames) / count); // Of that rank, in noise.
    for (float& level : quiet)
        level /= bias;
    return quiet;
}

//! The least or greatest value within `reach` of each, around the circle of frequencies.
template <typename Choice>
reals extreme_within(reals values, int reach, Choice choose)
{
    const int size = length(values);
    for (int covered = 0; covered < reach;) {
        const int step = std::min(2 * covered + 1, reach - covered);
        reals ring(3 * values.size());
        for (int turn = 0; turn < 3; ++turn)
            std::copy(values.begin(), values.end(), ring.begin() + static_cast<long>(turn) * size);
        for (int bin = 0; bin < size; ++bin)
            values[bin] = choose(values[bin], choose(ring[size + bin - step], ring[size + bin + step]));
        covered += step;
    }
    return values;
}

} // namespace

reals estimate_floor(const waterfall& power)
{
    const int bins = power.bins().size();
    const int frames = power.frames().size();
    const int across = std::clamp(1000 / frames, 1, bins / 16) | 1;
    const int reach = nearest(widest_signal * bins / 2);
    const reals lowest =
        extreme_within(smooth(quiet_spectrum(power), across), reach, [](float a, float b) { return std::min(a, b); });
    reals floor = extreme_within(lowest, reach, [](float a, float b) { return std::max(a, b); });

    // The lowest of many noisy values lies under their mean. A recording made by a program may have no noise at all.
    const float bias = 1 + 2.2F / std::sqrt(static_cast<float>(frames) * across);
    const float least = dynamic_range * maximum(power.spectrum(power.frames())) + tiny;
    for (float& level : floor)
        level = std::max(level * bias, least);
    return floor;
}

sample estimate_dc(sample_view x)
{
    const size_t size = std::max<size_t>(x.size() / 32, 1);
    std::vector<std::pair<float, sample>> parts;
    for (size_t first = 0; first + size <= x.size(); first += size) {
        const sample_view part = x.subspan(first, std::min<size_t>(size, 2048));
        parts.emplace_back(mean_power(part), mean(part));
    }
    std::sort(parts.begin(), parts.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    samples quiet;
    for (const auto& [level, dc] : parts)
        if (level <= 1.3F * parts[parts.size() / 8].first)
            quiet.push_back(dc);
    return mean(quiet);
}

MODCLASS_VECTORISED bool is_clipped(sample_view x)
{
    const real_view rails(reinterpret_cast<const float*>(x.data()), 2 * x.size());
    const auto [low, high] = extremes(rails);
    int at_limits = 0;
    for (const float rail : rails)
        at_limits += (rail == low ? 1 : 0) + (rail == high ? 1 : 0);
    return at_limits > 8 + 0.01 * length(rails);
}

} // namespace gr::modclass::dsp
