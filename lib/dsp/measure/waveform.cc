#include "waveform.h"

#include "../describe/baseband.h"
#include "../fft.h"

#include <numeric>

namespace gr::modclass::dsp {
namespace {

constexpr int fewest_symbols = 8;
constexpr int timing_symbols = 256; // The timing is averaged over these.
constexpr float click_level = 8;    // Of the mean square of the changes.

reals presence(const baseband& signal)
{
    reals level = smooth(power(signal.iq), signal.span(8));
    const float threshold = std::clamp(3 / (signal.measured.snr + tiny), 0.04F, 0.3F);
    for (float& value : level)
        value = value > threshold ? 1 : 0;
    return level;
}

} // namespace

// The steps of the phase are not weighted by the amplitude, which would draw them towards the noise's mean of 0.
keyed_waveform::keyed_waveform(sample_view iq, band occupied, bool envelope)
{
    const baseband signal = condition(iq, occupied);
    const reals values = envelope ? magnitude(signal.iq) : angle(delayed_product(signal.iq, 1));
    d_integral.assign(values.size() + 1, 0.0F);
    std::partial_sum(values.begin(), values.end(), d_integral.begin() + 1);
    d_present = envelope ? reals(d_integral.size(), 1.0F) : presence(signal);
    d_rate = signal.rate;
    d_tuning = signal.tuning;
}

inline float keyed_waveform::integral_at(float position) const
{
    const int n = std::clamp(static_cast<int>(position), 0, length(d_integral) - 2);
    return d_integral[n] + (d_integral[n + 1] - d_integral[n]) * (position - n);
}

MODCLASS_VECTORISED reals keyed_waveform::transitions(float step, int lag, int order) const
{
    int count = static_cast<int>((length(d_integral) - 1) / step);
    reals changes(count);
    reals present(count);
    for (int n = 0; n < count; ++n) {
        changes[n] = integral_at(n * step);
        present[n] = d_present[static_cast<int>(n * step)];
    }
    for (int pass = 0; pass <= order; ++pass) {
        count -= lag;
        for (int n = 0; n < count; ++n) {
            changes[n] -= changes[n + lag];
            present[n] *= present[n + lag];
        }
    }
    changes.resize(count);
    for (int n = 0; n < count; ++n)
        changes[n] = square(changes[n]) * present[n];
    const float heard = sum(real_view(present).first(changes.size())) + 1;
    const float limit = click_level * sum(changes) / heard;
    for (float& change : changes)
        change = std::min(change, limit);
    const float level = sum(changes) / heard;
    for (size_t n = 0; n < changes.size(); ++n)
        changes[n] -= level * present[n];
    return changes;
}

bool keyed_waveform::holds_symbols_of(float period) const
{
    return period > 2 && fewest_symbols * period < length(d_integral);
}

// The step is whole, since interpolating would leave lines of its own.
std::vector<line> keyed_waveform::clocks_between(float low, float high, int parts, int order) const
{
    const float period = d_rate / std::sqrt(low * high);
    if (!holds_symbols_of(period))
        return {};
    const float step = std::max(std::floor(period / 4), 1.0F);
    const reals changes = transitions(step, nearest(period / step / 2), order);
    const line_spectrum lines(changes, fast_size(length(changes)));
    const float unit = d_rate / step;
    const float part = (high - low) / unit / parts;
    std::vector<line> found = { lines.strongest(low / unit, high / unit) };
    for (int number = 0; number < parts; ++number)
        found.push_back(lines.clearest(low / unit + number * part, low / unit + (number + 1) * part));
    for (line& each : found)
        each.frequency *= unit;
    return found;
}

// The timing is Oerder and Meyr's: the phase of the line in four values for each symbol.
MODCLASS_VECTORISED eye keyed_waveform::eye_at(float rate, int levels, float overlap) const
{
    const float period = d_rate / rate;
    if (!holds_symbols_of(period))
        return {};
    const reals changes = transitions(period / 4, 2, 1);
    const int count = length(changes) / 4;
    reals along(count);
    reals across(count);
    for (size_t k = 0; k < along.size(); ++k) {
        along[k] = changes[4 * k] - changes[4 * k + 2];
        across[k] = changes[4 * k + 1] - changes[4 * k + 3];
    }
    const int span = count < timing_symbols ? 2 * count : timing_symbols;
    along = smooth(along, span);
    across = smooth(across, span);
    samples rhythm(count);
    for (int k = 0; k < count; ++k)
        rhythm[k] = { along[k], across[k] };
    const reals phases = angle(rhythm);

    reals values(count);
    reals present(count);
    for (int k = 0, turns = 0; k < count; ++k) {
        turns += k > 0 ? nearest((phases[k - 1] - phases[k]) / two_pi) : 0;
        const float begin = (k + 0.5F + turns + phases[k] / two_pi) * period;
        const bool is_inside = begin >= 0 && begin + period < length(d_present) - 1;
        values[k] = is_inside ? (integral_at(begin + period) - integral_at(begin)) / period : 0;
        present[k] = is_inside ? d_present[static_cast<int>(begin + period / 2)] : 0;
    }
    eye found = fit_eye(values, present, levels, overlap);
    found.middle = d_tuning + found.middle * d_rate / two_pi;
    found.deviation *= d_rate / two_pi;
    return found;
}

} // namespace gr::modclass::dsp
