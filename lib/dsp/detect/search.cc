#include "search.h"

#include "outline.h"

#include <optional>

namespace gr::modclass::dsp {
namespace {

constexpr float surprise = 26;       // Noise passes a tile's threshold once in exp(surprise) tries.
constexpr float floor_error = 1.35F; // Floors ripple, and are not known exactly.
constexpr size_t most_boxes = 1024;  // Bounds the work on a window of any content.
constexpr int most_backdrops = 16;

//! The level over the floor that the mean of a tile of noise does not reach, by Chernoff's bound.
float threshold(int frames, int bins)
{
    const float looks = std::max(frames / 1.06F, 1.0F) * std::max(bins / 1.94F, 1.0F); // Hann frames and bins overlap.
    float level = 1 + std::sqrt(2 * surprise / looks) + surprise / looks;
    for (int pass = 0; pass < 3; ++pass)
        level -= (level - 1 - std::log(level) - surprise / looks) / (1 - 1 / level);
    return level + floor_error - 1;
}

MODCLASS_VECTORISED reals times(reals values, real_view gains)
{
    for (size_t n = 0; n < values.size(); ++n)
        values[n] *= gains[n];
    return values;
}

//! Tests the tiles of one duration. A brief one must be a lane wide, or it would hold too little to be a signal.
class tile_test
{
public:
    tile_test(real_view floor, int frames)
        : d_narrowest(frames < waterfall::group && length(floor) > 64 ? waterfall::group : 1),
          d_gains(pool(floor, d_narrowest))
    {
        for (float& gain : d_gains)
            gain = 1 / gain;
        for (int width = d_narrowest; width <= length(floor); width *= 4)
            d_thresholds.push_back(threshold(frames, width));
    }

    //! The bins of the tile that is furthest over its threshold, if any is.
    std::optional<interval> brightest(const waterfall& power, interval frames) const
    {
        reals levels = times(d_narrowest == 1 ? power.spectrum(frames) : power.coarse_spectrum(frames), d_gains);
        std::optional<interval> found;
        float most = 1;
        int width = d_narrowest;
        for (const float limit : d_thresholds) {
            if (const float over = maximum(levels) / limit; over > most) {
                most = over;
                found = interval{ argmax(levels) * width, (argmax(levels) + 1) * width };
            }
            levels = pool(levels, 4);
            width *= 4;
        }
        return found;
    }

private:
    int d_narrowest;
    reals d_gains;
    std::vector<float> d_thresholds;
};

void search_frames(waterfall& power, real_view floor, const tile_test& test, interval frames, std::vector<box>& boxes,
                   size_t limit)
{
    while (boxes.size() < limit) {
        const std::optional<interval> seed = test.brightest(power, frames);
        if (!seed)
            return;
        const box found = outline(power, floor, frames, *seed);
        power.erase(found.frames.widened(1), found.skirts, floor);
        if (found.density < 0.1F * found.noise || (found.frames & frames).size() <= 0 ||
            (found.skirts & *seed).size() <= 0)
            power.erase(frames, *seed, floor); // Or it would be found again.
        boxes.push_back(found);
    }
}

} // namespace

std::vector<box> search(waterfall& power, real_view floor)
{
    const interval all = power.frames();
    std::vector<box> boxes;
    search_frames(power, floor, tile_test(floor, all.size()), all, boxes, most_boxes);
    for (int duration = 256; duration >= 1; duration /= 4) {
        if (2 * duration > all.size())
            continue;
        const tile_test test(floor, duration);
        for (int first = 0; first < all.end; first += duration) {
            const int end = std::min(first + duration, all.end);
            search_frames(power, floor, test, { end - duration, end }, boxes, most_boxes);
        }
    }

    const size_t signals = boxes.size();
    const reals lowest(floor.size(), std::max(quantile(floor, 0.04F), 1e-4F * maximum(floor)));
    if (maximum(floor) > 2.5F * lowest[0])
        search_frames(power, lowest, tile_test(lowest, all.size()), all, boxes, signals + most_backdrops);
    else
        boxes.push_back({ all, power.bins(), power.bins(), 0, mean(floor) });
    for (size_t k = signals; k < boxes.size(); ++k)
        boxes[k].backdrop = true;

    std::erase_if(boxes, [&](const box& found) {
        if (found.backdrop)
            return found.bins.size() < power.bins().size() / 4;
        return found.density < (threshold(found.frames.size(), found.bins.size()) - 1) * 0.8F * found.noise;
    });
    return boxes;
}

} // namespace gr::modclass::dsp
