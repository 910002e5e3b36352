#include "ladder.h"

namespace gr::modclass::dsp {
namespace {

constexpr double window_cycles = 4096;
constexpr int64_t most_rows = 2048; // They hold that many cycles of a signal four bins wide.
constexpr int64_t least_rows = 64;
constexpr int largest_coarse = 4096;
constexpr int64_t cached_samples = 1 << 14; // The coarse rungs take so many at a time, while they are in the cache.
constexpr int peak_block = 256;

MODCLASS_VECTORISED float greatest_square(real_view rails)
{
    float most = 0;
    for (const float rail : rails)
        most = std::max(most, rail * rail);
    return most;
}

} // namespace

ladder::ladder(const scales& sizes) : d_sizes(sizes), d_peaks(sizes.history / peak_block)
{
    for (int bins = sizes.coarsest; bins <= sizes.finest; bins *= 4) {
        const int hop = sizes.hop_for(bins);
        const int64_t wanted =
            std::clamp(most_rows * hop, sizes.window + sizes.step,
                       std::max(sizes.history / (sizes.overlapped ? 2 : 1), sizes.window + sizes.step));
        d_rungs.emplace_back(bins, hop, std::max(wanted, least_rows * std::min(hop, bins)));
    }
}

void ladder::extend(const backlog& input)
{
    const auto first_fine =
        std::ranges::find_if(d_rungs, [](const rung& each) { return each.bins() > largest_coarse; });
    auto finer = std::async(d_sizes.launch(), [&] {
        for (rung& each : std::span(first_fine, d_rungs.end()))
            each.extend(input, input.end());
    });
    while (d_now < input.end()) {
        const int64_t until = std::min(d_now + cached_samples, input.end());
        for (rung& each : std::span(d_rungs.begin(), first_fine))
            each.extend(input, until);
        for (int64_t block = d_now / peak_block; block < until / peak_block; ++block) {
            const sample_view some = input.during({ block * peak_block, (block + 1) * peak_block });
            d_peaks[block % length(d_peaks)] =
                greatest_square({ reinterpret_cast<const float*>(some.data()), 2 * some.size() });
        }
        d_now = until;
    }
    finer.get();
}

int64_t ladder::needed_from() const
{
    int64_t first = d_now / peak_block * peak_block;
    for (const rung& each : d_rungs)
        first = std::min(first, each.needed_from());
    return first;
}

const rung& ladder::rung_for(const box& place, double most_bins, double least_frames) const
{
    const double most = std::min(most_bins / place.width(), static_cast<double>(place.time.size()) / least_frames);
    const auto fits = [&](const rung& each) { return each.bins() <= most && each.rows_in(place.time, 0).size() >= 2; };
    const auto found = std::find_if(d_rungs.rbegin(), d_rungs.rend(), fits);
    return found == d_rungs.rend() ? d_rungs.front() : *found;
}

period ladder::window_for(const box& place) const
{
    const int64_t reach = std::max(d_sizes.window, place.samples_in(window_cycles));
    return { std::max(d_now - reach, time_rung(place).kept().begin), d_now };
}

reals ladder::peaks(period time) const
{
    const int64_t done = d_now / peak_block;
    const period blocks = period{ time.begin / peak_block, time.end / peak_block + 1 } &
                          period{ std::max<int64_t>(done - length(d_peaks), 0), done };
    reals some;
    for (int64_t block = blocks.begin; block < blocks.end; block += blocks.size() / 32 + 1)
        some.push_back(d_peaks[block % length(d_peaks)]);
    return some;
}

} // namespace gr::modclass::dsp
