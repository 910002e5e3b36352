#include "groups.h"

namespace gr::modclass::dsp {
namespace {

MODCLASS_VECTORISED void add_moments(real_view amplitude, sheet& features)
{
    float fourth = 0;
    float sixth = 0;
    for (const float a : amplitude) {
        fourth += square(a * a);
        sixth += square(a * a * a);
    }
    features.add_log(1 - mean(amplitude), 1e-4F);
    features.add_log(fourth / length(amplitude) - 1);
    features.add_log(sixth / length(amplitude) - 1);
    features.add_log(maximum(amplitude) - 1);
}

//! How unsteady the envelope is in the calmest, the middle and the roughest eighth of the frame.
//! These tell the signal's own envelope from fading, gaps and a preamble.
void add_steadiness(real_view amplitude, real_view energy, sheet& features)
{
    const int group = length(amplitude) / 8;
    const reals means = pool(amplitude, group);
    const reals levels = pool(energy, group);
    reals roughness(means.size());
    for (size_t part = 0; part < means.size(); ++part)
        roughness[part] = 1 - square(means[part]) / (levels[part] + tiny);
    for (const float rank : { 0.0F, 0.5F, 1.0F }) {
        features.add_log(quantile(roughness, rank));
        features.add_log(quantile(levels, rank));
    }
}

//! The typical length of the shortest kind of run. A few glitches do not count.
MODCLASS_VECTORISED float shortest_kind(real_view runs)
{
    const float short_run = quantile(runs, 0.2F);
    float total = 0;
    float count = 0;
    for (const float run : runs) {
        const float is_alike = run > 0.7F * short_run && run < 1.4F * short_run ? 1 : 0;
        total += is_alike * run;
        count += is_alike;
    }
    return total / std::max(count, 1.0F);
}

MODCLASS_VECTORISED float mean_above(real_view values, float threshold)
{
    float total = 0;
    float count = tiny;
    for (const float value : values) {
        total += value > threshold ? value : 0;
        count += value > threshold ? 1.0F : 0;
    }
    return total / count;
}

//! The places at which a level rises above `high` or falls to `low`, in turn, from the state `on` at the start.
MODCLASS_VECTORISED indices switchings(real_view level, float low, float high, int on)
{
    // Bit 0 is the state that follows off, and bit 1 the one that follows on.
    indices next(level.size());
    for (size_t n = 0; n < level.size(); ++n)
        next[n] = (level[n] > high ? 1 : 0) + (level[n] > low ? 2 : 0);
    indices places(level.size());
    int count = 0;
    for (int n = 1; n < length(level); ++n) {
        const int now = next[n] >> on & 1;
        places[count] = n;
        count += now ^ on;
        on = now;
    }
    places.resize(count);
    return places;
}

//! Cuts the envelope into pulses and gaps at half of the pulses' amplitude.
void add_pulses(const baseband& signal, real_view amplitude, sheet& features, parameters& found)
{
    const reals level = smooth(amplitude, signal.span(1));
    const reals coarse = pool(level, std::max(length(level) / 128, 1) | 1);
    float weighted = 0;
    volk_32f_x2_dot_prod_32f(&weighted, level.data(), level.data(), level.size());
    const float on_level = mean_above(level, 0.8F * weighted / (sum(level) + tiny));
    const float half = 0.5F * (on_level + std::min(quantile(coarse, 0.1F), 0.3F * on_level));

    reals pulses;
    reals gaps;
    bool on = level[0] > half;
    float last_edge = -1;
    const indices places = switchings(level, 0.8F * half, 1.2F * half, on ? 1 : 0);
    pulses.reserve(places.size());
    gaps.reserve(places.size());
    for (const int n : places) {
        const float threshold = on ? 0.8F * half : 1.2F * half;
        const float edge =
            n - std::min(std::abs(level[n] - threshold) / (std::abs(level[n] - level[n - 1]) + tiny), 1.0F);
        if (last_edge >= 0)
            (on ? pulses : gaps).push_back(edge - last_edge);
        last_edge = edge;
        on = !on;
    }
    found.pulse_width = shortest_kind(pulses);
    found.gap_width = shortest_kind(gaps);
    features.add_log(length(pulses), 1);
    features.add_log(found.pulse_width * signal.width, 0.3F);
    features.add_log(found.gap_width * signal.width, 0.3F);
    features.add_log(mean(pulses) * signal.width, 0.3F);
    features.add_log(mean(gaps) * signal.width, 0.3F);
}

//! The clock of PSK and QAM comes from the two edges of the band beating together. The middle of the band
//! adds only noise, which hides the clock of a sharp pulse shape.
reals band_edge_energy(const baseband& signal)
{
    const float band_bins = signal.width * signal.size();
    reals gains = cosine_edge(0.25F * band_bins, 0.5F * band_bins);
    gains.resize(nearest(0.7F * band_bins), 0.0F);
    for (float& gain : gains)
        gain = 1 - gain;
    return power(signal.filtered(gains));
}

//! A clock near the bandwidth is likeliest; a slower one must be clearer, or be what the first is a multiple of.
line choose_clock(const line_spectrum& whole, const line_spectrum& edges, float width)
{
    line best = edges.clearest(0.6F * width, 1.2F * width);
    if (const line other = whole.clearest(0.4F * width, 1.1F * width); other.strength > best.strength + 2)
        best = other;
    const line slow = whole.fundamental(0.06F * width, 0.6F * width);
    const float multiple = best.frequency / (slow.frequency + tiny);
    const bool harmonic = std::abs(multiple - std::round(multiple)) < 0.02F && multiple > 1.5F;
    // A 1010 preamble has a line at half the rate or at the rate itself; a wide pulse has every multiple.
    const bool leads =
        multiple > 2.5F ? slow.strength > best.strength : slow.power > 2 * whole.near(best.frequency).power;
    if (slow.strength > 14 && (best.strength < 12 || (harmonic && leads)))
        return slow;
    return best;
}

} // namespace

void describe_envelope(const baseband& signal, sheet& features, parameters& found)
{
    const reals energy = power(signal.iq);
    const reals amplitude = magnitude(signal.iq);
    add_moments(amplitude, features);
    add_steadiness(amplitude, energy, features);
    features.add_histogram(amplitude, {}, 0, 2.4F, 24, 2);
    features.add_histogram(pool(amplitude, 16), {}, 0, 2.4F, 16);
    add_pulses(signal, amplitude, features, found);

    const line_spectrum whole(energy, signal.size());
    const line_spectrum edges(band_edge_energy(signal), signal.size());
    features.add_lines(whole, signal.width);
    features.add_lines(edges, signal.width);

    found.symbol_clock = choose_clock(whole, edges, signal.width);
    const float clock = found.symbol_clock.frequency;
    features.add_log(found.symbol_clock.strength, 1);
    features.add(clock / signal.width);
    for (const float multiple : { 0.5F, 1.0F, 2.0F }) {
        features.add_log(whole.near(multiple * clock).strength, 1);
        features.add_log(whole.near(multiple * clock).power);
    }
}

} // namespace gr::modclass::dsp
