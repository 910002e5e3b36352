#include "filters.h"

#include "../describe/baseband.h"
#include "../fft.h"

namespace gr::modclass::dsp {
namespace {

constexpr double ringing = 2; // How long a filter rings, over the width of its edge.

template <typename Sum, typename Array, typename View>
Array mean_over(View x, double width)
{
    const int count = length(x);
    const double half = std::clamp(width - 1, 0.0, 2.0 * count) / 2;
    const auto whole = static_cast<int>(half);
    const auto at = [&](int n) { return n >= 0 && n < count ? Sum(x[n]) : Sum(); };
    Sum inner{};
    for (int n = 0; n < whole; ++n)
        inner += at(n);
    Array result(count);
    for (int n = 0; n < count; ++n) {
        const Sum leaving = at(n - whole - 1);
        inner += at(n + whole) - leaving;
        result[n] =
            typename Array::value_type((inner + (leaving + at(n + whole + 1)) * (half - whole)) / (2 * half + 1));
    }
    return result;
}

} // namespace

resampled select_band(sample_view iq, double center, double pass, double stop, double least_rate)
{
    const int count = length(iq);
    const int size = fast_size(count + static_cast<int>(std::min<double>(ringing / (stop - pass), count)));
    const int new_size = fast_size(static_cast<int>(std::ceil(least_rate * size)));
    const auto bin = static_cast<int>(std::lrint(center * size));
    samples finite(count);
    copy_finite(iq, finite.data());
    const reals gains = cosine_edge(pass * size, std::min(stop, 1.0) * size);
    resampled result = { inverse_spectrum(select_bins(spectrum(finite, size), bin, gains, new_size)),
                         static_cast<double>(new_size) / size };
    result.iq.resize(static_cast<size_t>(std::ceil(count * result.rate)));
    mix(result.iq, (bin - center * size) / new_size);
    scale(result.iq, 1.0F / size);
    return result;
}

reals moving_mean(real_view x, double width) { return mean_over<double, reals>(x, width); }

samples moving_mean(sample_view x, double width) { return mean_over<std::complex<double>, samples>(x, width); }

samples interpolate(sample_view x, std::span<const double> places)
{
    const int last = length(x) - 1;
    samples result(places.size());
    for (size_t k = 0; k < places.size(); ++k) {
        const double place = std::clamp<double>(places[k], 0, last);
        const int n = std::clamp(static_cast<int>(place), 0, last);
        const auto t = static_cast<float>(place - n);
        result[k] = x[std::max(n - 1, 0)] * (-t * (t - 1) * (t - 2) / 6) + x[n] * ((t + 1) * (t - 1) * (t - 2) / 2) +
                    x[std::min(n + 1, last)] * (-t * (t + 1) * (t - 2) / 2) +
                    x[std::min(n + 2, last)] * (t * (t + 1) * (t - 1) / 6);
    }
    return result;
}

reals discriminate(sample_view iq)
{
    reals steps = angle(delayed_product(iq, 1));
    for (float& step : steps)
        step /= two_pi;
    steps.resize(iq.size(), steps.empty() ? 0.0F : steps.back());
    return steps;
}

} // namespace gr::modclass::dsp
