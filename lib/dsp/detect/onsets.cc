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

//! Whether the test of three bins, which is most of the work, passes around any bin but the outermost.
MODCLASS_VECTORISED bool any_three_risen(real_view now, real_view before, float threshold)
{
    float most = 0;
    for (size_t bin = 0; bin + 2 < now.size(); ++bin)
        most = std::max(most, now[bin] + now[bin + 1] + now[bin + 2] -
                                  threshold * (before[bin] + before[bin + 1] + before[bin + 2]));
    return most > 0;
}

MODCLASS_VECTORISED reals excess(real_view now, real_view before, float threshold)
{
    reals over(now.size());
    for (size_t bin = 0; bin < now.size(); ++bin)
        over[bin] = now[bin] - threshold * before[bin];
    return over;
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

std::vector<interval> risen(real_view now, real_view before, int width, float threshold)
{
    constexpr int stride = 256;
    std::vector<interval> runs;
    for (int first = 0; first + width <= length(now); first += stride) {
        const interval some = { first, std::min(first + stride + width - 1, length(now)) };
        if (width == 3 && !any_three_risen(some.of(now), some.of(before), threshold))
            continue;
        const reals means = smooth(excess(some.of(now), some.of(before), threshold), width);
        if (maximum(means) <= 0)
            continue;
        for (int bin = width / 2; bin < some.size() - width / 2; ++bin) {
            if (means[bin] <= 0)
                continue;
            if (runs.empty() || runs.back().end < first + bin)
                runs.push_back({ first + bin, first + bin });
            runs.back().end = first + bin + 1;
        }
    }
    return runs;
}

} // namespace gr::modclass::dsp
