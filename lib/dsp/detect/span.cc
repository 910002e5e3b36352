#include "span.h"

namespace gr::modclass::dsp {
namespace {

// Times are counted in cycles of the bandwidth, so the rules hold at any rate. A frame of one bin is half of one.
constexpr float cycles_per_cell = 0.5F;
constexpr float longest_pulse = 48;  // Anything longer carries its own symbols.
constexpr float gap_in_pulses = 160; // Keyed carriers rest between pulses.
constexpr float gap_in_packet = 24;
constexpr float onset = 30;           // 10 ms in a voice channel.
constexpr float gap_in_speech = 3000; // A second, likewise.

std::vector<interval> runs_above(real_view values, float threshold)
{
    std::vector<interval> runs;
    for (int n = 0; n < length(values); ++n) {
        if (values[n] <= threshold)
            continue;
        if (runs.empty() || runs.back().end < n)
            runs.push_back({ n, n });
        runs.back().end = n + 1;
    }
    return runs;
}

//! The mean level while the signal is on: each value counts by its own excess.
float on_level(real_view values, float noise)
{
    double weighted = 0;
    double total = tiny;
    for (const float value : values) {
        weighted += static_cast<double>(value) * std::max(value - noise, 0.0F);
        total += std::max(value - noise, 0.0F);
    }
    return std::max(static_cast<float>(weighted / total), 1.2F * noise);
}

} // namespace

int change_point(real_view values, float threshold, bool rising)
{
    int best = 0;
    double running = 0;
    double lowest = 0;
    for (int n = 0; n < length(values); ++n) {
        running += rising ? values[n] - threshold : threshold - values[n];
        if (running < lowest) {
            lowest = running;
            best = n + 1;
        }
    }
    return best;
}

activity find_activity(real_view profile, float noise, int bins, interval hint)
{
    const interval all = { 0, length(profile) };
    const auto frames_for = [&](float cycles) { return nearest(cycles / (cycles_per_cell * bins)); };

    // Smooth until on and off are several deviations apart.
    const float rough = on_level(hint.of(smooth(profile, frames_for(32) | 1)), noise);
    const int blur = std::min(frames_for(12 * square(rough / (rough - noise))), all.size() / 4) | 1;
    const reals smoothed = smooth(profile, blur);
    const float on = on_level(hint.of(smoothed), noise);
    const float off = std::max(noise, quantile(smooth(profile, frames_for(200) | 1), 0.04F));
    if (on < 1.8F * off && off > 1.15F * noise)
        return { all, frames_for(gap_in_packet) };

    const float threshold = std::max(std::sqrt(on * off), on / 4);
    const std::vector<interval> runs = runs_above(smoothed, threshold);
    const int peak = hint.begin + argmax(hint.of(smoothed));
    auto first = std::find_if(runs.begin(), runs.end(), [=](interval run) { return run.contains(peak); });
    if (first == runs.end())
        return { hint, 1 };

    // A packet starts and stops at once. A syllable swells and fades, and another may follow after a long pause.
    const auto is_soft = [&](interval beside) {
        beside = beside & all;
        return beside.size() > 0 && mean(beside.of(profile)) > std::max(off + (threshold - off) / 6, 1.8F * off);
    };
    const int skip = frames_for(onset) + blur / 2 + 2;
    const auto patience_after = [&](interval run) {
        const bool is_long = run.size() > frames_for(longest_pulse) + 2;
        if (is_long && is_soft({ run.begin - 2 * skip, run.begin - skip }) &&
            is_soft({ run.end + skip, run.end + 2 * skip }))
            return std::min(frames_for(gap_in_speech), 6 * run.size());
        const int cycles = nearest(cycles_per_cell * bins * std::max(run.size() - 2, 0));
        return std::max(frames_for(cycles < longest_pulse ? gap_in_pulses : gap_in_packet), 1);
    };
    const auto joined = [&](auto earlier) {
        const interval later = *std::next(earlier);
        return later.begin - earlier->end <= std::max(patience_after(*earlier), patience_after(later));
    };
    auto last = first;
    while (first != runs.begin() && joined(std::prev(first)))
        --first;
    while (std::next(last) != runs.end() && joined(last))
        ++last;

    const auto sharpen = [&](int edge, bool rising) {
        const interval blurred = interval{ edge - blur, edge + blur } & all;
        return blurred.begin + change_point(blurred.of(profile), threshold, rising);
    };
    const interval sharp = { sharpen(first->begin, true), sharpen(last->end, false) };
    return { sharp.size() > 0 ? sharp : *first | *last, patience_after(*last) };
}

} // namespace gr::modclass::dsp
