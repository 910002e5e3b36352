#include "sheet.h"

#include <array>
#include <stdexcept>

namespace gr::modclass::dsp {

void sheet::add(float value)
{
    if (d_used >= d_cells.size())
        throw std::logic_error("a feature group overran its size");
    d_cells[d_used++] =
        std::clamp(finite_or_zero(value), -30.0F, 30.0F); // A ratio over next to nothing must not swamp the rest.
}

MODCLASS_VECTORISED static reals cell_positions(real_view values, float low, float high, int count)
{
    reals positions(values.size());
    for (size_t n = 0; n < values.size(); ++n)
        positions[n] = std::clamp((values[n] - low) * count / (high - low), 0.0F, count - 0.5F);
    return positions;
}

void sheet::add_histogram(real_view values, real_view weights, float low, float high, int count, int stride)
{
    // Neighbours often share a cell. Taking turns among four tallies lets their additions overlap.
    constexpr int lanes = 4;
    const reals positions = cell_positions(values, low, high, count);
    reals tallies(static_cast<size_t>(lanes) * count, 0.0F);
    for (int n = 0, turn = 0; n < length(values); n += stride, ++turn)
        tallies[static_cast<int>(positions[n]) * lanes + turn % lanes] += weights.empty() ? 1 : weights[n];
    const reals shares = pool(tallies, lanes);
    const float level = mean(shares) + tiny;
    for (const float share : shares)
        add(std::sqrt(share / level));
}

void sheet::add_lines(const line_spectrum& spectrum, float width)
{
    static constexpr std::array<float, 25> edges = {
        0.008F, 0.016F, 0.03F, 0.045F, 0.065F, 0.09F, 0.12F, 0.16F, 0.2F,  0.25F, 0.3F, 0.36F, 0.42F,
        0.48F,  0.54F,  0.6F,  0.67F,  0.74F,  0.81F, 0.88F, 0.95F, 1.02F, 1.1F,  1.2F, 1.4F,
    };
    for (size_t cell = 0; cell + 1 < edges.size(); ++cell) {
        add_log(spectrum.strength(edges[cell] * width, edges[cell + 1] * width), 2);
        if (cell % 2 == 0)
            add_log(spectrum.level(edges[cell] * width, edges[cell + 2] * width));
    }
}

} // namespace gr::modclass::dsp
