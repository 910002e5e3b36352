#include "lines.h"

#include "../fft.h"

namespace gr::modclass::dsp {
namespace {

constexpr int floor_block = 32;
constexpr float certain = 14; // A strength that noise does not reach.

inline float clipped_mean(const float* block, int count, float limit)
{
    float total = 0;
    for (int k = 0; k < count; ++k)
        total += std::min(block[k], limit);
    return total / count;
}

MODCLASS_VECTORISED reals over_floor(real_view power)
{
    const int size = length(power);
    const int blocks = std::max(size / floor_block, 1);
    reals floors(blocks, 1e30F);
    for (int pass = 0; pass < 3; ++pass) // Each clips more of the lines away.
        for (int b = 0; b < blocks; ++b)
            floors[b] = size < floor_block
                            ? clipped_mean(power.data(), size, 3 * floors[b])
                            : clipped_mean(&power[static_cast<size_t>(b) * floor_block], floor_block, 3 * floors[b]);

    // Beyond a filter's edge there is only rounding noise, in which no line counts.
    const float least = 1e-6F * mean(power) + tiny;
    reals result(size);
    for (int b = 0; b < blocks; ++b) {
        const float around = (floors[std::max(b - 1, 0)] + floors[b] + floors[std::min(b + 1, blocks - 1)]) / 3;
        const float gain = 1 / (std::max(around, 0.8F * floors[b]) + least);
        const int end = b + 1 == blocks ? size : (b + 1) * floor_block;
        // A line between two bins shares its power between them.
        for (int k = b * floor_block; k < std::min(end, size - 1); ++k)
            result[k] = gain * std::max(power[k], 0.72F * (power[k] + power[k + 1]));
    }
    result.back() = 0;
    return result;
}

} // namespace

line_spectrum::line_spectrum(reals power, int size, int zero)
    : d_power(std::move(power)), d_strength(over_floor(d_power)), d_mean(mean(d_power) + tiny), d_size(size),
      d_zero(zero)
{
}

line_spectrum::line_spectrum(real_view signal, int size) : line_spectrum(power_spectrum(signal, size), size, 0) {}

line_spectrum::line_spectrum(sample_view signal, int size)
    : line_spectrum(centred(power_spectrum(signal, size)), size, size / 2)
{
}

interval line_spectrum::bins(float low, float high) const
{
    const int begin = std::clamp(d_zero + nearest(low * d_size), 0, length(d_power) - 1);
    return { begin, std::clamp(d_zero + nearest(high * d_size), begin + 1, length(d_power)) };
}

line line_spectrum::line_at(int bin) const
{
    const float strength = d_strength[bin];
    const int last = length(d_power) - 1;
    if (bin < last && d_power[bin + 1] > d_power[bin])
        ++bin;
    const float below = d_power[std::max(bin - 1, 0)];
    const float above = d_power[std::min(bin + 1, last)];
    const float side = std::sqrt(std::max(below, above));
    const float shift = std::copysign(side / (side + std::sqrt(d_power[bin]) + tiny), above - below);
    return { (bin - d_zero + shift) / d_size, strength, (below + d_power[bin] + above) / (d_mean * length(d_power)) };
}

line line_spectrum::clearest(float low, float high) const
{
    const interval range = bins(low, high);
    return line_at(range.begin + argmax(range.of(d_strength)));
}

line line_spectrum::strongest(float low, float high) const
{
    const interval range = bins(low, high);
    return line_at(range.begin + argmax(range.of(d_power)));
}

line line_spectrum::near(float frequency) const
{
    return clearest(frequency - 1.5F / d_size, frequency + 1.5F / d_size);
}

line line_spectrum::fundamental(float low, float high) const
{
    const line best = clearest(low, high);
    if (best.strength < certain)
        return best;
    const interval range = bins(low, high);
    const float enough = std::max(certain, best.strength / 8);
    line found = {};
    for (int bin = range.begin; bin < range.end; ++bin) {
        if (d_strength[bin] < enough)
            continue;
        const line next = line_at(bin);
        const bool same_line = (next.frequency - found.frequency) * d_size < 3;
        if (next.power > (same_line || low < 0 ? 1.0F : 1.3F) * found.power)
            found = next;
    }
    return found;
}

float line_spectrum::level(float low, float high) const { return mean(bins(low, high).of(d_power)) / d_mean; }

float line_spectrum::strength(float low, float high) const { return maximum(bins(low, high).of(d_strength)); }

float line_spectrum::smeared_strength(float low, float high, int width) const
{
    const reals cells = pool(bins(low, high).of(d_power), width / 2);
    return maximum(smooth(cells, 2)) / (mean(cells) + tiny);
}

} // namespace gr::modclass::dsp
