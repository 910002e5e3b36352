#include "baseband.h"

#include "../fft.h"
#include "../normalise.h"

namespace gr::modclass::dsp {
namespace {

constexpr float least_cycles = 24; // A narrower band would leave too few samples to measure.

constexpr float far_from_dc = 12;

// A frame in which no band stands out is noise, or a signal that fills it. An excerpt tells which.
constexpr int featureless_excerpt = 720;

//! Fades both ends, so that their jump does not ring through the filter.
void fade_ends(std::span<sample> x, int count)
{
    for (int n = 0; n < count; ++n) {
        const float t = (n + 0.5F) / count;
        const float gain = t * t * (3 - 2 * t);
        x[n] *= gain;
        x[x.size() - 1 - n] *= gain;
    }
}

//! Removes the mean, unless it is the signal's own carrier. A bare line at 0 Hz is the receiver's, even if it wanders.
void remove_receiver_dc(samples& x)
{
    const sample dc = mean(x);
    if (std::norm(dc) * length(x) < 30)
        return;
    samples rest = x;
    for (sample& value : rest)
        value -= dc;
    const band other = measure_band(power_spectrum(rest, fast_size(length(x))), length(x), 1);
    const float in_band = other.snr * other.width;
    const float signal_power = mean_power(rest) * in_band / (1 + in_band);
    const bool has_sidebands = in_band > 0 && other.width * length(x) > least_cycles;
    if (!has_sidebands || !is_carrier(dc, mean(product(rest, rest)), signal_power))
        x.swap(rest);
}

} // namespace

MODCLASS_VECTORISED samples select_bins(sample_view bins, int center, real_view gains, int size)
{
    const int count = length(bins);
    const int reach = std::min({ length(gains), count / 2, size / 2 });
    samples result(size);
    std::fill(result.begin() + reach, result.end() - std::max(reach - 1, 0), sample());
    const int middle = wrap(center, count);
    for (int k = 0; k < reach; ++k)
        result[k] = bins[middle + k - (middle + k < count ? 0 : count)] * gains[k];
    for (int k = 1; k < reach; ++k)
        result[size - k] = bins[middle - k + (middle >= k ? 0 : count)] * gains[k];
    return result;
}

MODCLASS_VECTORISED reals cosine_edge(float pass, float stop)
{
    reals gains(static_cast<int>(stop) + 1);
    for (int k = 0; k < length(gains); ++k) {
        const float tt = square(std::clamp((k - pass) / (stop - pass), 0.0F, 1.0F));
        gains[k] = (1 - tt) * (1 - tt * (0.2335F - 0.0190F * tt)); // cos(t pi / 2)
    }
    return gains;
}

samples baseband::filtered(real_view gains) const
{
    const samples all = inverse_spectrum(select_bins(bins, 0, gains, size()));
    samples result(iq.size());
    std::copy_n(all.begin() + lead, iq.size(), result.begin());
    return result;
}

samples baseband::bins_from(int first, int count) const
{
    const int all = length(frame_bins);
    const interval held = interval{ first, first + count } & interval{ -all / 2, all / 2 };
    samples result(count, sample());
    for (int bin = held.begin; bin < held.end;) {
        const int from = wrap(center_bin() + bin, all);
        const int run = std::min(held.end - bin, all - from);
        std::copy_n(&frame_bins[from], run, &result[bin - first]);
        bin += run;
    }
    return result;
}

baseband condition(sample_view frame, std::optional<band> known)
{
    const int count = length(frame);
    const int size = fast_size(count);
    const int faded = count / 128;
    samples x(count);
    normalise(frame, x.data(), scaling::rms);
    if (!known)
        remove_receiver_dc(x);
    const samples middle(x.begin() + std::max(count - featureless_excerpt, 0) / 2,
                         x.begin() + std::min(count, (count + featureless_excerpt) / 2));
    fade_ends(x, faded);
    x.resize(size, sample());
    samples bins(size);
    forward_fft{ size }(x, bins);

    const band measured = known ? *known : measure_band(power(bins), count, 1);
    if (!known && measured.snr == 0 && count > featureless_excerpt)
        return condition(middle, measured);
    const float occupied_bins = std::min(std::max(measured.width, least_cycles / count), 1.0F) * size;
    const int center = nearest(measured.center * size);
    const int new_size = fast_size(nearest(2.8F * occupied_bins));
    const float rate = static_cast<float>(new_size) / size;

    baseband result = {
        .iq = samples(static_cast<int>((count - 2 * faded) * rate)),
        .bins = select_bins(bins, center, cosine_edge(0.52F * occupied_bins, 0.7F * occupied_bins), new_size),
        .lead = static_cast<int>(faded * rate),
        .width = occupied_bins / new_size,
        .rate = rate,
        .tuning = static_cast<float>(center) / size,
        .measured = measured,
        .from_dc = known ? far_from_dc : std::min(std::abs(measured.center * count), far_from_dc),
        .frame_bins = std::move(bins),
        .frame_size = count,
    };
    const samples all = inverse_spectrum(result.bins);
    normalise_finite(sample_view(all).subspan(result.lead, result.iq.size()), result.iq.data());
    scale(result.bins, 1 / std::sqrt(mean_power(result.bins) + tiny));
    return result;
}

} // namespace gr::modclass::dsp
