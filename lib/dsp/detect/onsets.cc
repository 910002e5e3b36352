#include "onsets.h"

#include <cmath>

namespace gr::modclass::dsp {
namespace {

//! How many standard deviations a normal value exceeds at this rate (Abramowitz and Stegun, 26.2.23).
double deviations_for(double rate)
{
    const double t = std::sqrt(-2 * std::log(rate));
    return t - (2.515517 + t * (0.802853 + t * 0.010328)) / (1 + t * (1.432788 + t * (0.189269 + t * 0.001308)));
}

MODCLASS_VECTORISED int count_risen(real_view now, real_view before, float threshold)
{
    int count = 0;
    for (size_t bin = 0; bin < now.size(); ++bin)
        count += now[bin] > threshold * before[bin] ? 1 : 0;
    return count;
}

} // namespace

float independent_bins(int width)
{
    const auto pairs = [&](int apart) { return 2.0F * static_cast<float>(std::max(width - apart, 0)); };
    return square(static_cast<float>(width)) / (static_cast<float>(width) + pairs(1) * 4 / 9 + pairs(2) / 36);
}

// The ratio has Fisher's distribution with equal degrees of freedom, which is a function of Student's (Cacoullos),
// whose tail is a function of the normal one (Wallace).
float rise_threshold(float looks, double rate)
{
    const double freedom = 2.0 * std::max(looks, 1.0F);
    const double z = deviations_for(rate);
    const double t_squared = std::expm1(z * z * (freedom - 1.5) / ((freedom - 1) * (freedom - 1)));
    return square(static_cast<float>(std::sqrt(t_squared) + std::sqrt(t_squared + 1)));
}

std::vector<interval> risen(real_view now, real_view before, float threshold)
{
    constexpr int stride = 64;
    std::vector<interval> runs;
    for (int first = 0; first < length(now); first += stride) {
        const interval some = { first, std::min(first + stride, length(now)) };
        if (count_risen(some.of(now), some.of(before), threshold) == 0)
            continue;
        for (int bin = some.begin; bin < some.end; ++bin) {
            if (now[bin] <= threshold * before[bin])
                continue;
            if (runs.empty() || runs.back().end < bin)
                runs.push_back({ bin, bin });
            runs.back().end = bin + 1;
        }
    }
    return runs;
}

} // namespace gr::modclass::dsp
