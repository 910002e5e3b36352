#include "../fft.h"
#include "groups.h"

namespace gr::modclass::dsp {
namespace {

//! The instantaneous frequency in bandwidths, and the power that makes each value worth believing.
struct frequency_track {
    reals frequency;
    reals weight;
    float width; //!< The bandwidth, in cycles per value.

    //! Averaged over groups of values: slow keying stands further out of the noise.
    frequency_track pooled(int group) const;
    float weighted_mean() const;
};

MODCLASS_VECTORISED frequency_track frequency_track::pooled(int group) const
{
    reals weighted(weight.size());
    for (size_t n = 0; n < weight.size(); ++n)
        weighted[n] = frequency[n] * weight[n];
    frequency_track result = { pool(weighted, group), pool(weight, group), width * group };
    for (size_t n = 0; n < result.weight.size(); ++n)
        result.frequency[n] /= result.weight[n] + tiny;
    return result;
}

float frequency_track::weighted_mean() const
{
    float total = 0;
    volk_32f_x2_dot_prod_32f(&total, frequency.data(), weight.data(), weight.size());
    return total / (sum(weight) + tiny);
}

MODCLASS_VECTORISED frequency_track track_frequency(const baseband& signal)
{
    const samples turns = delayed_product(signal.iq, 1);
    frequency_track track = { angle(turns), magnitude(turns), signal.width };
    for (size_t n = 0; n < turns.size(); ++n) {
        track.frequency[n] = std::clamp(track.frequency[n] / (two_pi * signal.width), -0.8F, 0.8F);
        track.weight[n] = std::min(track.weight[n], 1.5F);
    }
    return track;
}

//! The size of the change in frequency over `lag` values: a pulse at each boundary between FSK symbols.
MODCLASS_VECTORISED reals steps(const frequency_track& track, int lag)
{
    reals result(track.frequency.size(), 0.0F);
    const int count = length(result) - lag;
    for (int n = 0; n < count; ++n)
        result[n + lag / 2] = std::abs(track.frequency[n + lag] - track.frequency[n]) *
                              std::min(std::min(track.weight[n], track.weight[n + lag]), 0.5F);
    return result;
}

//! The phase of the clock in a train of pulses, in cycles, at its first value.
float clock_phase(real_view pulses, float clock) { return std::arg(mean(rhythm_at(pulses, clock))) / two_pi; }

//! The frequency in the middle of each symbol, which takes as many values as the FSK has tones.
MODCLASS_VECTORISED frequency_track sample_tones(const frequency_track& track, real_view pulses, float clock)
{
    const float period = 1 / clock;
    const int across = std::max(nearest(period / 2), 1);
    const reals frequency = smooth(track.frequency, across);
    const float first = (1.5F - clock_phase(pulses, clock)) * period + (across % 2 == 0 ? 0.5F : 0);
    const int count = std::max(static_cast<int>((length(frequency) - 2 - first) / period + 1), 0);
    frequency_track tones = { reals(count), reals(count), 1 };
    for (int symbol = 0; symbol < count; ++symbol) {
        const float at = first + symbol * period;
        const int n = static_cast<int>(at);
        tones.frequency[symbol] = frequency[n] + (frequency[n + 1] - frequency[n]) * (at - n);
        tones.weight[symbol] = std::min(track.weight[n], 0.5F);
    }
    return tones;
}

//! How well evenly spaced tones fit, at the best of the spacings near the one that their spread implies.
MODCLASS_VECTORISED float comb_fit(const frequency_track& tones, int count)
{
    const float spacing = std::sqrt(12.0F / (count * count - 1));
    float best = 0;
    for (const float stretch : { 0.88F, 0.94F, 1.0F, 1.06F }) {
        float real = 0;
        float imag = 0;
        for (size_t n = 0; n < tones.weight.size(); ++n) {
            const float cycles = tones.frequency[n] / (spacing * stretch);
            const float x = cycles - std::nearbyint(cycles);
            const float y = 0.25F - std::abs(x);
            real += tones.weight[n] * 8 * y * (1 - 2 * std::abs(y)); // Parabolas stand in for cos and sin.
            imag += tones.weight[n] * 8 * x * (1 - 2 * std::abs(x));
        }
        best = std::max(best, std::hypot(real, imag));
    }
    return best / (sum(tones.weight) + tiny);
}

void add_tones(frequency_track tones, const baseband& signal, sheet& features, parameters& found)
{
    const float low = quantile(tones.frequency, 0.08F);
    const float high = quantile(tones.frequency, 0.92F);
    found.middle_tone = (low + high) / 2 * signal.width;
    found.deviation = (high - low) / 2 * signal.width;

    const float middle = tones.weighted_mean();
    frequency_track spread = tones;
    for (float& value : spread.frequency)
        value = square(value - middle);
    const float deviation = std::sqrt(spread.weighted_mean()) + 1e-6F;
    for (float& value : tones.frequency)
        value = (value - middle) / deviation;
    features.add_histogram(tones.frequency, tones.weight, -2.2F, 2.2F, 28);
    for (const int count : { 2, 3, 4, 8, 16 })
        features.add(comb_fit(tones, count));
    features.add_log(deviation);
    features.add_log(2 * deviation * signal.width / found.shift_clock.frequency, 0.03F); // The modulation index.
    const int pairs = std::max(length(tones.frequency) - 1, 0);
    features.add(correlation(real_view(tones.frequency).first(pairs), real_view(tones.frequency).last(pairs)));
}

//! The second difference of the phase over a lag is constant in a linear sweep, whatever its frequency.
void add_sweeps(const baseband& signal, sheet& features)
{
    samples sparse(signal.iq.size() / 2);
    for (size_t n = 0; n < sparse.size(); ++n)
        sparse[n] = signal.iq[2 * n];
    sparse = unit_phasors(sparse);
    for (const float cycles : { 1.0F, 2.0F, 4.0F, 8.0F, 20.0F, 50.0F }) {
        const int lag = signal.span(cycles / 2);
        const int count = length(sparse) - 2 * lag;
        if (count < 8) {
            features.skip(3);
            continue;
        }
        const samples turns = delayed_product(sparse, lag);
        const sample bend = correlate(sample_view(turns).subspan(lag), turns) / static_cast<float>(count);
        features.add(bend.real());
        features.add(std::abs(bend.imag()));
        features.add(std::abs(mean(turns)));
    }
}

//! Whether the frequency ramps (chirps), holds and jumps (FSK) or wanders (FM).
MODCLASS_VECTORISED void add_slopes(const frequency_track& track, sheet& features)
{
    reals slopes(std::max(length(track.frequency) - 1, 0));
    for (size_t n = 0; n < slopes.size(); ++n) {
        const float slope = track.frequency[n + 1] - track.frequency[n];
        slopes[n] = std::copysign(std::sqrt(std::abs(slope)), slope);
    }
    features.add_histogram(slopes, track.weight, -0.9F, 0.9F, 12);
}

} // namespace

void describe_frequency(const baseband& signal, sheet& features, parameters& found)
{
    const frequency_track fast = track_frequency(signal);
    const frequency_track medium = fast.pooled(4);
    const frequency_track slow = medium.pooled(4);
    found.mean_frequency = fast.weighted_mean() * signal.width;
    features.add_histogram(fast.frequency, fast.weight, -0.6F, 0.6F, 24, 2);
    features.add_histogram(medium.frequency, medium.weight, -0.55F, 0.55F, 24);
    features.add_histogram(slow.frequency, slow.weight, -0.55F, 0.55F, 24);
    add_slopes(medium, features);
    add_slopes(slow, features);
    add_sweeps(signal, features);
    features.add(std::abs(correlation(medium.frequency, medium.weight)));

    const line_spectrum message(medium.frequency, fast_size(length(medium.frequency)));
    for (int octave = 1; octave <= 8; ++octave) {
        const float top = std::ldexp(1.0F, -octave);
        features.add_log(message.level(top / 2, top));
        features.add_log(message.strength(top / 2, top), 2);
    }

    const reals fast_steps = steps(fast, 2);
    const reals slow_steps = steps(medium, 2);
    const line_spectrum fast_lines(fast_steps, signal.size());
    const line_spectrum slow_lines(slow_steps, fast_size(length(slow_steps)));
    features.add_lines(fast_lines, signal.width);
    const line fast_clock = fast_lines.fundamental(0.1F * signal.width, 1.4F * signal.width);
    const line slow_clock = slow_lines.fundamental(std::min(6.0F / length(slow_steps), 0.2F), 0.3F);
    for (const line& clock : { fast_clock, slow_clock }) {
        features.add_log(clock.strength, 1);
        features.add_log(clock.power);
    }
    features.add_log(fast_clock.frequency / fast.width);
    features.add_log(slow_clock.frequency / medium.width);

    // Slow symbols show in the fast steps only as harmonics; fast symbols leave only their data's patterns in the slow.
    const line fast_echo = fast_lines.near(slow_clock.frequency / 4);
    const bool is_slow =
        slow_clock.strength > 12 && (fast_clock.strength < 12 || fast_echo.power > 0.7F * fast_clock.power);
    const line clock = is_slow ? slow_clock : fast_clock;
    found.shift_clock = { std::max(clock.frequency, 1e-4F) / (is_slow ? 4 : 1), clock.strength, clock.power };
    features.add_log(found.shift_clock.frequency / signal.width);
    features.add_log(std::abs(found.shift_clock.frequency / (found.symbol_clock.frequency + tiny) - 1));
    add_tones(
        sample_tones(is_slow ? medium : fast, is_slow ? slow_steps : fast_steps, std::max(clock.frequency, 1e-4F)),
        signal, features, found);
}

} // namespace gr::modclass::dsp
