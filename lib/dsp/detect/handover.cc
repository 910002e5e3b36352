#include "handover.h"

#include "span.h"

namespace gr::modclass::dsp {
namespace {

constexpr int fewest_bins = 12;
constexpr int fewest_frames = 12;
constexpr int cells_in_a_look = 48;

bool is_solid(real_view levels, int bins, float level)
{
    return quantile(smooth(levels, (cells_in_a_look / bins) | 1), 0.05F) > level / 3;
}

} // namespace

std::optional<int> find_handover(const waterfall& power, const box& found)
{
    if (found.bins.size() < fewest_bins || found.frames.size() < 4 * fewest_frames)
        return {};
    const int width = std::max(found.bins.size() / 7, 2);
    for (const int first : { found.bins.begin, found.bins.end - width }) {
        const real_view levels = power.profile(found.frames, { first, first + width });
        const float threshold = std::sqrt(found.noise * std::max(quantile(levels, 0.98F), found.noise));
        for (const bool rising : { true, false }) {
            const int change = change_point(levels, threshold, rising);
            if (change < fewest_frames || change > length(levels) - fewest_frames)
                continue;
            const real_view on = rising ? levels.subspan(change) : levels.first(change);
            const real_view off = rising ? levels.first(change) : levels.subspan(change);
            const float level = mean(on);
            // FM and speech also leave the edges of their band empty, but come back to them now and then.
            const bool is_empty = mean(off) < 1.5F * found.noise + level / 30;
            if (level > std::max(4 * found.noise, found.density / 30) && is_empty && is_solid(on, width, level))
                return found.frames.begin + change;
        }
    }
    return {};
}

} // namespace gr::modclass::dsp
