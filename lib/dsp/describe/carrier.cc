#include "carrier.h"

#include <numeric>

namespace gr::modclass::dsp {
namespace {

constexpr int block = 16; // Symbols that share one estimate of the phase.

MODCLASS_VECTORISED samples block_means(sample_view x)
{
    samples means((x.size() + block - 1) / block, sample());
    const size_t whole = x.size() / block;
    for (size_t b = 0; b < whole; ++b)
        means[b] = std::accumulate(&x[b * block], &x[b * block] + block, sample());
    for (const sample& value : x.subspan(whole * block))
        means.back() += value;
    scale(means, 1.0F / block);
    return means;
}

//! The sum over the blocks within `reach` of each, under a triangle.
MODCLASS_VECTORISED samples neighbourhood(sample_view blocks, int reach)
{
    samples sums(blocks.size(), sample());
    const auto* in = reinterpret_cast<const float*>(blocks.data());
    auto* out = reinterpret_cast<float*>(sums.data());
    for (int shift = -reach; shift <= reach; ++shift) {
        const float weight = 1 - std::abs(shift) / (reach + 1.0F);
        const int end = 2 * std::min(length(blocks), length(blocks) - shift);
        for (int rail = 2 * std::max(-shift, 0); rail < end; ++rail)
            out[rail] += weight * in[rail + 2 * shift];
    }
    return sums;
}

//! The smoothing whose estimate from the other blocks best foretells each block.
samples best_smoothed(sample_view blocks)
{
    samples best;
    float best_score = 0;
    for (const int reach : { 32, 8, 2 }) {
        samples sums = neighbourhood(blocks, reach);
        samples others = sums;
        for (size_t b = 0; b < others.size(); ++b)
            others[b] -= blocks[b];
        const float score = correlate(blocks, unit_phasors(others)).real();
        if (best.empty() || score > best_score + 0.02F * std::abs(best_score)) {
            best = std::move(sums);
            best_score = score;
        }
    }
    return best;
}

MODCLASS_VECTORISED void multiply_blocks(samples& x, sample_view factors)
{
    for (size_t first = 0; first < x.size(); first += block) {
        const float c = factors[first / block].real();
        const float s = factors[first / block].imag();
        for (sample& value : std::span(x).subspan(first, std::min<size_t>(block, x.size() - first)))
            value = { value.real() * c - value.imag() * s, value.imag() * c + value.real() * s };
    }
}

//! The nearest points of the grid of odd whole numbers.
MODCLASS_VECTORISED samples decide(sample_view symbols, int side)
{
    samples points(symbols.size());
    const auto* in = reinterpret_cast<const float*>(symbols.data());
    auto* out = reinterpret_cast<float*>(points.data());
    for (size_t n = 0; n < 2 * symbols.size(); ++n)
        out[n] = std::clamp(2 * std::floor(in[n] / 2) + 1, 1.0F - side, side - 1.0F);
    return points;
}

} // namespace

samples undo_carrier(sample_view fourth_powers, float line_frequency)
{
    samples steady(fourth_powers.begin(), fourth_powers.end());
    mix(steady, -line_frequency);
    samples corrections = best_smoothed(block_means(steady));
    float phase = 0;
    sample previous = -1; // A square constellation's fourth power is negative.
    for (sample& correction : corrections) {
        phase += std::arg(correction * std::conj(previous));
        previous = correction;
        correction = std::polar(1.0F, -phase / 4);
    }
    samples turns(fourth_powers.size(), sample(1));
    mix(turns, -line_frequency / 4);
    multiply_blocks(turns, corrections);
    return turns;
}

grid_fit lock_to_grid(const equaliser& filter, equaliser::taps weights, samples turns, int side, float signal_share)
{
    constexpr int passes = 4;
    constexpr float even_error = 2.0F / 3;
    const float grid_power = side == 6 ? 20 : 2 * (side * side - 1) / 3.0F; // The cross lacks its corners.
    samples output = filter.apply(weights);
    const float gain = std::sqrt(grid_power / (signal_share * mean_power(output) + tiny));
    scale(turns, gain);

    grid_fit fit = {};
    for (int pass = 0;; ++pass) {
        fit.symbols = product(output, turns);
        const samples points = decide(fit.symbols, side);
        const samples errors = difference(points, fit.symbols);
        fit.error = mean_power(errors) / even_error;
        if (pass == 0)
            fit.first_error = fit.error;
        if (pass == passes)
            break;

        // Wrong decisions shrink the measured error, so the phase and gain take more than a full step.
        samples corrections = neighbourhood(block_means(conjugate_product(errors, points)), 3);
        for (sample& correction : corrections)
            correction = 1.0F + correction * (1.4F / (4 * grid_power));
        if (pass % 2 == 1) {
            samples unturned = conjugate_product(errors, turns);
            scale(unturned, 1 / square(gain));
            weights = filter.corrected(weights, unturned);
            output = filter.apply(weights);
        }
        multiply_blocks(turns, corrections);
    }
    scale(fit.symbols, 1 / std::sqrt(grid_power));
    return fit;
}

} // namespace gr::modclass::dsp
