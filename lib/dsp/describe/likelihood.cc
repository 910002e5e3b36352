#include "likelihood.h"

#include <algorithm>
#include <memory>

namespace gr::modclass::dsp {
namespace {

constexpr int cells = radial_evidence::cells;
constexpr int levels = radial_evidence::levels;
constexpr float cell_width = 2.56F / cells;
constexpr float lowest_db = -4;
constexpr float level_db = 2;
constexpr int angles = 16;               // In an eighth of a turn, which is all that the symmetry leaves.
constexpr float outliers = 1e-3F;        // The share of symbols that are taken for noise: clicks, pilots, slips.
constexpr float distortion_odds = -2.5F; // The logarithm of the odds of each SNR under the given one.

using row = std::array<float, cells>;

void add_ring(samples& points, int count, float radius, float turn = 0.5F)
{
    for (int k = 0; k < count; ++k)
        points.push_back(std::polar(radius, two_pi * (k + turn) / count));
}

void add_grid(samples& points, int side)
{
    for (int x = 1 - side; x < side; x += 2)
        for (int y = 1 - side; y < side; y += 2)
            if (side != 6 || std::abs(x * y) != 25) // The cross lacks its corners.
                points.emplace_back(x, y);
}

//! At unit power. The rings of APSK are in the middle of the range that DVB-S2 uses.
samples points_of(constellation name)
{
    samples points;
    if (name == psk4 || name == psk8) {
        add_ring(points, harmonic_of(name), 1);
    } else if (name == apsk16) {
        add_ring(points, 4, 1);
        add_ring(points, 12, 2.8F);
    } else if (name == apsk32) {
        add_ring(points, 4, 1);
        add_ring(points, 12, 2.72F);
        add_ring(points, 16, 4.87F, 0);
    } else {
        add_grid(points, std::array{ 4, 6, 8, 16 }[name - qam16]);
    }
    scale(points, 1 / std::sqrt(mean_power(points)));
    return points;
}

MODCLASS_VECTORISED float density_at(sample place, sample_view points, float noise)
{
    float total = 0;
    for (const sample& point : points)
        total += std::exp(-std::min(std::norm(place - point) / noise, 40.0F));
    return total / (length(points) * noise);
}

//! One constellation at one SNR, by radius.
struct profile {
    row log_ratio; //!< Of its density to that of noise.
    row weight;
};

profile profile_of(constellation name, float snr)
{
    samples points = points_of(name);
    scale(points, std::sqrt(snr / (1 + snr)));
    profile result = {};
    for (int cell = 0; cell < cells; ++cell) {
        const float radius = (cell + 0.5F) * cell_width;
        const float of_noise = std::exp(-square(radius));
        float density = outliers * of_noise;
        float harmonic = 0;
        for (int step = 0; step < angles; ++step) {
            const float angle = (step + 0.5F) * pi / (4 * angles);
            const float part = (1 - outliers) * density_at(std::polar(radius, angle), points, 1 / (1 + snr)) / angles;
            density += part;
            harmonic += part * std::cos(harmonic_of(name) * angle);
        }
        result.log_ratio[cell] = std::log(density / of_noise);
        result.weight[cell] = harmonic / density;
    }
    return result;
}

const profile& profile_at(constellation name, int level)
{
    using table = std::array<std::array<profile, levels>, constellation_count>;
    static const table profiles = [] {
        table made = {};
        for (int each = 0; each < constellation_count; ++each)
            for (int step = 0; step < levels; ++step)
                made[each][step] = profile_of(constellation(each), std::pow(10.0F, (lowest_db + step * level_db) / 10));
        return made;
    }();
    return profiles[name][level];
}

} // namespace

int harmonic_of(constellation points) { return std::array{ 4, 8, 4, 4, 4, 4, 12, 16 }[points]; }

radial_evidence::radial_evidence(real_view radius, float snr) : d_cell_of(radius.size())
{
    for (size_t n = 0; n < radius.size(); ++n)
        d_cell_of[n] = static_cast<int>(std::clamp(radius[n] / cell_width, 0.0F, cells - 0.5F));
    for (const int cell : d_cell_of)
        ++d_counts[cell];

    const float place = std::clamp((10 * std::log10(snr + tiny) - lowest_db) / level_db, 0.0F, levels - 1.001F);
    const int below = static_cast<int>(place);
    for (int each = 0; each < constellation_count; ++each) {
        const auto at = [&](int level) {
            return dot_product(d_counts, profile_at(constellation(each), level).log_ratio);
        };
        const float given = std::lerp(at(below), at(below + 1), place - below);
        fit& best = d_fits[each] = { given, given, nearest(place) };
        for (int level = below; level >= std::max(below - 10, 0); --level)
            if (const float distorted = at(level) + distortion_odds; distorted > best.any)
                best = { given, distorted, level };
    }
}

float radial_evidence::likeliest_snr_db(constellation points) const
{
    return lowest_db + d_fits[points].level * level_db;
}

reals radial_evidence::weights(constellation points) const
{
    const row& weight = profile_at(points, d_fits[points].level).weight;
    reals result(d_cell_of.size());
    std::transform(d_cell_of.begin(), d_cell_of.end(), result.begin(), [&](int cell) { return weight[cell]; });
    return result;
}

float radial_evidence::expected_line(constellation weighting, constellation sent) const
{
    row products = profile_at(weighting, d_fits[weighting].level).weight;
    const row& other = profile_at(sent, d_fits[sent].level).weight;
    for (int cell = 0; cell < cells; ++cell)
        products[cell] *= other[cell];
    return dot_product(d_counts, products);
}

} // namespace gr::modclass::dsp
