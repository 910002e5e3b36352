#include "kinship.h"

namespace gr::modclass::dsp {
namespace {

//! Changes in amplitude. Two slow signals may rise and fall together by chance, but not at the same moments.
MODCLASS_VECTORISED reals changes(real_view profile)
{
    reals result(profile.size() - 1);
    for (size_t n = 0; n < result.size(); ++n)
        result[n] = std::sqrt(profile[n + 1]) - std::sqrt(profile[n]);
    // The clicks of a third signal are heard in both bands, and must not decide it.
    reals sizes(result.size());
    for (size_t n = 0; n < result.size(); ++n)
        sizes[n] = std::abs(result[n]);
    const float limit = quantile(sizes, 0.96F);
    for (float& change : result)
        change = std::clamp(change, -limit, limit);
    return result;
}

//! One signal that stops as another starts is not enough: they must change places again and again.
bool takes_turns(real_view a, real_view b)
{
    if (correlation(a, b) > -0.8F)
        return false;
    const float level = mean(a);
    int turns = 0;
    bool on = a[0] > level;
    for (const float value : a) {
        if (on ? value < level / 4 : value > level) {
            on = !on;
            ++turns;
        }
    }
    return turns >= 4;
}

//! Whether a band starts and stops with some frames, at each end that the waterfall shows.
bool shares_edges(const waterfall& power, interval frames, interval bins)
{
    const int reach = std::max(std::min(frames.size() / 24, 128 / bins.size()), std::min(frames.size(), 3));
    const interval before = interval{ frames.begin - 1 - reach, frames.begin - 1 } & power.frames();
    const interval after = interval{ frames.end + 1, frames.end + 1 + reach } & power.frames();
    const auto level = [&](interval when) { return power.level(when, bins); };
    const float enough = 1 + std::max(0.6F, 6 / std::sqrt(static_cast<float>(reach) * bins.size()));
    const bool starts = before.size() < 2 || level({ frames.begin, frames.begin + reach }) > enough * level(before);
    const bool stops = after.size() < 2 || level({ frames.end - reach, frames.end }) > enough * level(after);
    return starts && stops && (before.size() >= 2 || after.size() >= 2);
}

} // namespace

kinship relate(const waterfall& power, interval frames, interval own, interval other)
{
    const interval inner = frames.widened(-1);
    if (inner.size() < 8)
        return { false, false, shares_edges(power, frames, other) };
    const real_view a = power.profile(inner, own);
    const real_view b = power.profile(inner, other);
    const float together = correlation(changes(a), changes(b));
    const float chance = 4.5F / std::sqrt(static_cast<float>(inner.size()));
    const bool beats_with = together > std::max(0.3F, chance);
    return { together < -std::max(0.15F, chance) || takes_turns(a, b), beats_with,
             beats_with || shares_edges(power, frames, other) };
}

} // namespace gr::modclass::dsp
