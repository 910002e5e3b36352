#include "../fft.h"
#include "carrier.h"
#include "groups.h"
#include "symbol_statistics.h"

namespace gr::modclass::dsp {
namespace {

constexpr int fewest_symbols = 12;
constexpr float least_snr_to_adapt = 2.5F;

//! Picks out one ring of APSK.
MODCLASS_VECTORISED reals ring_weights(real_view radius, float ring, float reach)
{
    reals weights(radius.size());
    for (size_t n = 0; n < radius.size(); ++n)
        weights[n] = std::clamp(1.5F - 1.5F * std::abs(radius[n] - ring) / reach, 0.0F, 1.0F);
    return weights;
}

//! The fourth and sixth cumulants that the constellation would have without its noise, and how far to trust them.
MODCLASS_VECTORISED void add_noiseless_moments(real_view energy, float snr, sheet& features)
{
    float fourth = 0;
    float sixth = 0;
    for (const float e : energy) {
        fourth += e * e / length(energy);
        sixth += e * e * e / length(energy);
    }
    const float share = std::max(snr / (1 + snr), 0.2F);
    features.add(std::clamp((fourth - 2) / square(share), -1.5F, 0.5F));
    features.add(std::clamp((sixth - 9 * fourth + 12) / (share * square(share)), -1.0F, 6.0F));
    features.add_log(square(share) * std::sqrt(length(energy)));
    features.add(share);
}

//! Adds the strongest line of a sequence, and returns its frequency in cycles per symbol.
float add_line(sample_view sequence, sheet& features)
{
    const line found = line_spectrum(sequence, fast_size(length(sequence) * 5 / 4)).strongest(-0.5F, 0.5F);
    features.add_log(found.power * length(sequence), 1);
    features.add(std::sqrt(found.power));
    features.add(std::abs(found.frequency));
    return found.frequency;
}

//! Tries each QAM grid that the noise would let show. Returns the symbols of the one that locks best.
samples add_grids(const equaliser& filter, const equaliser::taps& weights, const samples& turns, samples unlocked,
                  float snr, sheet& features)
{
    const float peakedness = kurtosis(unlocked);
    const bool many_amplitudes = peakedness > 1.2F && peakedness < 1.75F;
    constexpr float locked_error = 0.25F; // A finer grid has nothing to add to so good a fit.
    float least_error = 0.6F;
    for (const auto& [side, least_snr] : { std::pair{ 4, 8.0F }, { 6, 16.0F }, { 8, 30.0F }, { 16, 200.0F } }) {
        if (!many_amplitudes || snr < least_snr || least_error < locked_error) {
            features.skip(3);
            continue;
        }
        grid_fit fit = lock_to_grid(filter, weights, turns, side, snr / (1 + snr));
        features.add(1 - fit.first_error);
        features.add(1 - fit.error);
        features.add_log(fit.error, 0.02F);
        if (fit.error < least_error) {
            least_error = fit.error;
            unlocked = std::move(fit.symbols);
        }
    }
    return unlocked;
}

} // namespace

void describe_symbols(const baseband& signal, sheet& features, parameters& found)
{
    const float snr = signal.measured.snr * signal.width / (found.symbol_clock.frequency + tiny);
    // No floor shows beside a band that fills the frame, so there only the clock tells a signal from noise.
    const bool adapts = snr > least_snr_to_adapt || (signal.measured.width > 0.8F && found.symbol_clock.strength > 9);
    const equaliser filter(signal, found.symbol_clock.strength > 4 ? found.symbol_clock.frequency : 0, adapts);
    if (filter.size() < fewest_symbols) {
        features.skip(static_cast<int>(features.unused()));
        return;
    }
    const equaliser::taps weights = adapts ? filter.blind() : equaliser::plain();
    const samples matched = at_unit_power(filter.apply(equaliser::plain()));
    const samples symbols = at_unit_power(filter.apply(weights));
    const reals radius = magnitude(symbols);
    features.add_log(length(symbols));
    features.add_log(kurtosis(matched) - 1);
    features.add_log(kurtosis(symbols) - 1);
    features.add(std::min(kurtosis(symbols), 2.5F));
    features.add(mean(radius));
    features.add_histogram(radius, {}, 0, 1.92F, 32);

    const reals energy = power(symbols);
    add_noiseless_moments(energy, snr, features);
    const reals outer = ring_weights(radius, 1.35F, 0.5F);
    const samples phasors = unit_phasors(symbols);
    const harmonics raised(phasors);
    const samples fourth = weighted(weighted(raised.fourth, energy), radius);
    const float squared_line = add_line(weighted(raised.second, energy), features);
    const float fourth_line = add_line(fourth, features);
    add_line(weighted(raised.eighth, radius), features);
    add_line(weighted(raised.twelfth, outer), features);
    add_line(weighted(raised.sixteenth, outer), features);
    if (snr > 16 && kurtosis(symbols) > 1.2F)
        add_line(weighted(raised.twelfth, ring_weights(radius, 0.69F, 0.28F)), features);
    else
        features.skip(3);
    for (const samples* sequence : { &phasors, &raised.second, &raised.fourth, &raised.eighth })
        add_steps(*sequence, features);
    add_axis(symbols, squared_line, features);

    const samples turns = undo_carrier(fourth, fourth_line);
    found.symbols = add_grids(filter, weights, turns, product(symbols, turns), snr, features);
    add_rings(found.symbols, features);
    add_rails(found.symbols, 38, features);
}

} // namespace gr::modclass::dsp
