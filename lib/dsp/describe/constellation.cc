#include "../fft.h"
#include "carrier.h"
#include "groups.h"
#include "likelihood.h"
#include "matched_filter.h"
#include "symbol_statistics.h"

#include <array>

namespace gr::modclass::dsp {
namespace {

constexpr int fewest_symbols = 12;
constexpr float least_evidence = 1.5F;    // The logarithm of the odds of a clock that is worth sampling at.
constexpr float least_evidence_alone = 5; // The same where no band stands out, as is mostly so in noise.
constexpr float least_snr_to_adapt = 6;
constexpr float hopeless = 100; // A shortfall in log-likelihood that no line would make up.

using scores = std::array<float, constellation_count>;

void add_shortfalls(const scores& evidence, sheet& features)
{
    const float best = maximum(evidence);
    for (const float each : evidence)
        features.add_evidence(each - best);
}

//! A line in a sequence of phasors that were raised to a power.
struct carrier_line {
    float frequency = 0; //!< In cycles per symbol.
    float height = 0;    //!< The size of the sequence's sum at that frequency.
    float variance = 1;  //!< The square of that height in noise.
    float log_prior = 0; //!< Of the frequency.

    float strength() const { return square(height) / variance; }

    //! The log-likelihood ratio of a line that should be `expected` high, at any phase, to none.
    float evidence(float expected) const
    {
        const float match = 2 * std::abs(expected) * height / variance;
        const float found = match - std::log(1 + two_pi * match) / 2 - square(expected) / variance + log_prior;
        return std::max(found, -std::log1p(square(expected) / variance) - 1); // Drift may have smeared it away.
    }
};

MODCLASS_VECTORISED reals with_prior(real_view heights, float variance, float spread, float narrow)
{
    reals odds(heights.size());
    const float step = 1 / (spread * length(heights));
    for (int bin = 0; bin < length(heights); ++bin)
        odds[bin] =
            heights[bin] / variance + std::max(narrow - square((bin - length(heights) / 2.0F) * step) / 2, 0.0F);
    return odds;
}

//! The likeliest line, given that four in five lie within about `spread` of 0.
carrier_line add_line(sample_view sequence, float spread, sheet& features)
{
    const int size = fast_size(length(sequence) * 3 / 2);
    const reals heights = centred(power_spectrum(sequence, size));
    const float variance = mean(heights) + tiny;
    const float narrow = std::log1p(4 / (std::sqrt(two_pi) * spread));
    const reals odds = with_prior(heights, variance, spread, narrow);
    const int peak = argmax(odds);
    const float below = std::sqrt(heights[wrap(peak - 1, size)]);
    const float above = std::sqrt(heights[wrap(peak + 1, size)]);
    const float top = std::sqrt(heights[peak]);
    const float between = std::clamp((above - below) / (2 * std::max(2 * top - below - above, tiny)), -0.5F, 0.5F);
    const carrier_line found = { (peak - size / 2.0F + between) / size, top + (above - below) * between / 3, variance,
                                 odds[peak] - heights[peak] / variance - std::log(5.0F * length(sequence)) };
    features.add_evidence(found.strength() + found.log_prior);
    features.add(std::sqrt(found.strength() / length(sequence)));
    features.add(std::abs(found.frequency));
    features.add_log(maximum(smooth(pool(heights, 4), 2)) / variance);
    return found;
}

struct symbol_run {
    samples symbols; //!< At unit power.
    float snr;
    float spread; //!< How far off the carrier may still be, in cycles per symbol.
};

//! The carrier of a square constellation, or of the cross, as undo_carrier() wants it.
struct fourth_power {
    samples sequence;
    carrier_line line;
};

//! Adds the likelihood of each constellation: from the radii, and then with the line in its angles.
fourth_power add_likelihoods(const symbol_run& run, real_view radius, const harmonics& raised, sheet& features)
{
    const radial_evidence radial(radius, run.snr);
    scores given{};
    scores any{};
    for (int each = 0; each < constellation_count; ++each) {
        given[each] = radial.at_given_snr(constellation(each));
        any[each] = radial.at_any_snr(constellation(each));
    }
    add_shortfalls(given, features);
    add_shortfalls(any, features);
    features.add_evidence(maximum(any));
    features.add_evidence(maximum(any) - maximum(given));
    for (const constellation each : { psk4, qam16, apsk32 })
        features.add(radial.likeliest_snr_db(each));

    const std::array<const samples*, 4> by_harmonic = { &raised.fourth, &raised.eighth, &raised.twelfth,
                                                        &raised.sixteenth };
    fourth_power clearest;
    scores angular{};
    for (const constellation each : { psk4, psk8, qam64, qam32, apsk16, apsk32 }) {
        const float expected = radial.expected_line(each, each);
        features.add_log(expected, 0.3F);
        const bool is_rare = each == qam32 || each == apsk16 || each == apsk32;
        if (expected < 0.7F || (is_rare && any[each] < maximum(any) - hopeless)) {
            features.skip(5);
            continue;
        }
        const int harmonic = harmonic_of(each);
        samples sequence = weighted(*by_harmonic[harmonic / 4 - 1], radial.weights(each));
        const carrier_line line = add_line(sequence, harmonic * run.spread, features);
        features.add(std::min(line.height / expected, 3.0F));
        angular[each] = line.evidence(expected);
        if (each == qam64)
            for (const constellation square : { qam16, qam256 })
                angular[square] = line.evidence(radial.expected_line(each, square));
        if (harmonic == 4 && line.strength() > clearest.line.strength())
            clearest = { std::move(sequence), line };
    }
    for (int each = 0; each < constellation_count; ++each) {
        features.add_evidence(angular[each]);
        any[each] += angular[each];
    }
    add_shortfalls(any, features);
    scale(clearest.sequence, -1);
    return clearest;
}

//! The fourth and sixth cumulants that the constellation would have without its noise.
MODCLASS_VECTORISED void add_cumulants(real_view energy, float snr, sheet& features)
{
    float fourth = 0;
    float sixth = 0;
    for (const float e : energy) {
        fourth += e * e;
        sixth += e * e * e;
    }
    fourth /= length(energy);
    sixth /= length(energy);
    const float share = std::max(snr / (1 + snr), 0.2F);
    features.add_log(fourth - 1);
    features.add_evidence((2 - fourth) * std::sqrt(length(energy)));
    features.add(std::clamp((fourth - 2) / square(share), -1.5F, 0.5F));
    features.add(std::clamp((sixth - 9 * fourth + 12) / (share * square(share)), -1.0F, 6.0F));
}

//! Along the axis of a real constellation there is only half of the noise, and the other half shows how much.
MODCLASS_VECTORISED void add_axis_cumulants(samples symbols, float squared_line, sheet& features)
{
    mix(symbols, -squared_line / 2);
    const sample squared = mean(product(symbols, symbols));
    const sample axis = std::polar(1.0F, -std::arg(squared) / 2);
    const float offset = (mean(symbols) * axis).real();
    float third = 0;
    float fourth = 0;
    for (const sample& symbol : symbols) {
        const float level = symbol.real() * axis.real() - symbol.imag() * axis.imag() - offset;
        third += level * square(level);
        fourth += square(square(level));
    }
    const float varying = std::max(std::abs(squared) - square(offset), 0.05F);
    const float variance = (1 + std::abs(squared)) / 2 - square(offset);
    features.add(std::abs(offset));
    features.add(std::clamp(std::copysign(1.0F, offset) * third / length(symbols) / (varying * std::sqrt(varying)),
                            -2.0F, 2.0F));
    features.add(std::clamp((fourth / length(symbols) - 3 * square(variance)) / square(varying), -3.0F, 2.0F));
}

//! How the rails gather at the odd multiples of a step: 1 if exactly, 0 if not at all.
MODCLASS_VECTORISED float grid_contrast(sample_view symbols, float step)
{
    float total = 0;
    for (const float rail : real_view(reinterpret_cast<const float*>(symbols.data()), 2 * symbols.size())) {
        const float cycles = rail / (2 * step);
        const float y = std::abs(cycles - std::nearbyint(cycles)) - 0.25F;
        total += 8 * y * (1 - 2 * std::abs(y)); // A parabola stands in for the cosine.
    }
    return total / (2 * length(symbols));
}

//! Looks for each QAM grid that the noise would let show, and where none is plain, tries to lock to it.
samples add_grids(equaliser& filter, const equaliser::taps& weights, const symbol_run& run, const samples& turns,
                  sheet& features)
{
    struct grid {
        int side;
        float power;
        float least_snr_to_lock;
    };
    constexpr std::array<grid, 4> grids = { { { 4, 10, 16 }, { 6, 20, 32 }, { 8, 42, 50 }, { 16, 170, 250 } } };
    const float share = run.snr / (1 + run.snr);
    const float peakedness = kurtosis(run.symbols);
    samples best = product(run.symbols, turns);
    float plainest = 0;
    for (const grid& each : grids) {
        float contrast = -1;
        for (const float gain : { 0.98F, 1.0F, 1.02F })
            contrast = std::max(contrast, grid_contrast(best, gain * std::sqrt(share / each.power)));
        const float deviations = contrast * 2 * std::sqrt(length(best));
        features.add(contrast);
        features.add_evidence(deviations);
        plainest = std::max(plainest, deviations);
    }
    float least_error = 0.6F;
    for (const grid& each : grids) {
        if (plainest > 8 || peakedness < 1.2F || peakedness > 1.75F || run.snr < each.least_snr_to_lock ||
            least_error < 0.4F) {
            features.skip(2);
            continue;
        }
        filter.start_adapting();
        grid_fit fit = lock_to_grid(filter, weights, turns, each.side, share);
        features.add(1 - fit.error);
        features.add_log(fit.error, 0.02F);
        if (fit.error < least_error) {
            least_error = fit.error;
            best = std::move(fit.symbols);
        }
    }
    return best;
}

//! Evens out fading, slots and gain control, where the data would not explain them. Returns the variance of the level.
float level_out(samples& matched, float clock)
{
    constexpr float symbols_in_block = 16;
    constexpr int blocks_in_level = 9;
    constexpr float by_chance = 1.5F; // Three times the variance of the power over one symbol of QAM.
    const int block = nearest(symbols_in_block / clock);
    reals levels(matched.size() / block);
    for (int b = 0; b < length(levels); ++b)
        levels[b] = mean_power(sample_view(matched).subspan(static_cast<size_t>(b) * block, block));
    levels = smooth(levels, blocks_in_level);
    const float variance = dot_product(levels, levels) / std::max(length(levels), 1) - square(mean(levels));
    if (variance * symbols_in_block * blocks_in_level < by_chance)
        return variance;
    for (int first = 0; first < length(matched); first += block)
        scale(std::span(matched).subspan(first, std::min(block, length(matched) - first)),
              1 / std::sqrt(std::max(levels[std::min(first / block, length(levels) - 1)], 0.3F)));
    return variance;
}

//! A 1010 preamble has a line at half of the symbol rate, but the spectrum is too wide for that.
matched_signal match_pulse(const baseband& signal, float rate)
{
    matched_signal matched(signal, rate);
    if (matched.misfit < 0.4F || rate > 0.55F * signal.band_bins() || rate < 0.3F * signal.band_bins())
        return matched;
    matched_signal doubled(signal, 2 * rate);
    return doubled.misfit < matched.misfit / 2 ? doubled : matched;
}

} // namespace

void describe_constellation(const baseband& signal, sheet& features, parameters& found)
{
    const float rate = found.symbol_clock.frequency * signal.size();
    const float evidence = found.symbol_clock.strength - std::log(signal.band_bins());
    features.add_evidence(evidence);
    if (evidence < (signal.measured.snr > 0 ? least_evidence : least_evidence_alone) || rate < fewest_symbols) {
        features.skip(static_cast<int>(features.unused()));
        return;
    }
    matched_signal matched = match_pulse(signal, rate);
    features.add_log(level_out(matched.iq, matched.clock), 0.003F);
    equaliser filter(std::move(matched.iq), matched.clock);
    if (filter.size() < fewest_symbols) {
        features.skip(static_cast<int>(features.unused()));
        return;
    }
    const samples sampled = filter.apply(equaliser::plain());
    const float snr = std::clamp(mean_power(sampled) / (matched.noise + tiny) - 1, 0.1F, 1e4F);
    const float peakedness = kurtosis(sampled);
    equaliser::taps weights = equaliser::plain();
    // Echoes leave ripples in the spectrum, and a spread in the amplitude beyond that of the noise.
    if (snr > least_snr_to_adapt && matched.misfit > 0.04F + 12 / rate && peakedness > 1.1F + 2 / (1 + snr)) {
        filter.start_adapting();
        weights = filter.blind_if_needed();
    }
    const bool is_equalised = weights != equaliser::plain();
    const symbol_run run = { at_unit_power(is_equalised ? filter.apply(weights) : sampled), snr,
                             (0.2F + 0.45F / snr) / std::sqrt(static_cast<float>(filter.size())) };
    features.add_log(filter.size());
    features.add_log(snr);
    features.add(matched.roll_off);
    features.add(std::abs(matched.shift));
    features.add_log(matched.misfit, 0.01F);
    features.add(mean_power(sampled));
    features.add_log(peakedness - 1);
    features.add(is_equalised ? 1 : 0);

    const reals radius = magnitude(run.symbols);
    const reals energy = power(run.symbols);
    const samples phasors = unit_phasors(run.symbols);
    const harmonics raised(phasors);
    features.add_histogram(radius, {}, 0, 1.92F, 24);
    add_cumulants(energy, snr, features);
    for (const samples* sequence : { &phasors, &raised.second, &raised.fourth, &raised.eighth })
        add_steps(*sequence, features);
    const fourth_power fourth = add_likelihoods(run, radius, raised, features);

    const carrier_line squared = add_line(weighted(raised.second, energy), 2 * run.spread, features);
    const bool is_real = squared.strength() > std::max(12.0F, fourth.line.strength() / 2);
    if (is_real) {
        add_axis(run.symbols, squared.frequency, features);
        add_axis_cumulants(run.symbols, squared.frequency, features);
    } else {
        features.skip(23);
    }
    if (fourth.sequence.empty() || is_real || snr < 5) {
        features.skip(static_cast<int>(features.unused()));
        return;
    }
    const samples turns = undo_carrier(fourth.sequence, fourth.line.frequency);
    const samples upright = add_grids(filter, weights, run, turns, features);
    add_rings(upright, features);
    add_rails(upright, 20, features);
}

} // namespace gr::modclass::dsp
