#include "symbol_statistics.h"

#include <array>

namespace gr::modclass::dsp {
namespace {

constexpr int rings = 8;

} // namespace

samples at_unit_power(samples symbols)
{
    scale(symbols, 1 / std::sqrt(mean_power(symbols) + tiny));
    return symbols;
}

MODCLASS_VECTORISED samples weighted(sample_view phasors, real_view weights)
{
    samples result(phasors.size());
    for (size_t n = 0; n < phasors.size(); ++n)
        result[n] = { phasors[n].real() * weights[n], phasors[n].imag() * weights[n] };
    return result;
}

harmonics::harmonics(sample_view phasors)
    : second(product(phasors, phasors)), fourth(product(second, second)), eighth(product(fourth, fourth)),
      twelfth(product(eighth, fourth)), sixteenth(product(eighth, eighth))
{
}

void add_steps(sample_view sequence, sheet& features)
{
    const samples steps = delayed_product(sequence, 1);
    const sample step = mean(steps);
    features.add(step.real());
    features.add(std::abs(step));
    const size_t part = steps.size() / 5;
    reals parts(5);
    for (size_t k = 0; k < parts.size(); ++k)
        parts[k] = std::abs(mean(sample_view(steps).subspan(k * part, part)));
    features.add(quantile(parts, 0.5F));
    features.add(maximum(parts));
}

void add_rings(sample_view symbols, sheet& features)
{
    const reals radius = magnitude(symbols);
    const harmonics raised(unit_phasors(symbols));
    std::array<std::array<float, 4>, rings> sums{};
    for (size_t n = 0; n < symbols.size(); ++n) {
        auto& ring = sums[static_cast<int>(std::clamp((radius[n] - 0.2F) / 0.17F, 0.0F, rings - 1.0F))];
        ring[0] += raised.fourth[n].real();
        ring[1] += raised.eighth[n].real();
        ring[2] += raised.twelfth[n].real();
        ring[3] += raised.sixteenth[n].real();
    }
    for (const auto& ring : sums)
        for (const float total : ring)
            features.add(total / length(symbols));
}

void add_rails(sample_view symbols, int cells, sheet& features)
{
    reals rails(2 * symbols.size());
    for (size_t n = 0; n < symbols.size(); ++n) {
        rails[2 * n] = std::abs(symbols[n].real());
        rails[2 * n + 1] = std::abs(symbols[n].imag());
    }
    features.add_histogram(rails, {}, 0, 1.4F, cells);
}

void add_axis(samples symbols, float squared_line, sheet& features)
{
    mix(symbols, -squared_line / 2);
    const sample axis = std::polar(1.0F, -std::arg(mean(product(symbols, symbols))) / 2);
    const float side = std::copysign(1.0F, (mean(symbols) * axis).real());
    reals levels(symbols.size());
    std::transform(symbols.begin(), symbols.end(), levels.begin(),
                   [=](sample symbol) { return side * (symbol * axis).real(); });
    features.add_histogram(levels, {}, -2, 2, 20);
}

} // namespace gr::modclass::dsp
