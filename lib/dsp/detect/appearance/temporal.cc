// What a box looks like along time.
#include "../onsets.h"
#include "portrait.h"

#include <array>

namespace gr::modclass::dsp {
namespace {

constexpr std::array sub_bands = { -1.6, -0.6, 0.0, 0.25, 0.5, 0.75, 1.0, 1.6, 2.6 };

// The edges of the times before and after it, in cycles.
constexpr std::array context_cycles = { 0.0, 8.0, 24.0, 72.0, 216.0, 650.0, 2000.0, 6000.0, 60000.0 };

reals profile(const portrait& of, period time, int rows, interval bins)
{
    const int level = of.time.level_for(time.size() / rows);
    return of.time.profile(of.time.rows_in(time, level), level, bins);
}

} // namespace

//! Its power over time: within it, in its pauses, and far before and after.
void add_course(portrait& of)
{
    const interval bins = of.time.bins_of(of.place.band);
    const reals levels = profile(of, of.place.time, 24, bins);
    constexpr int cells = 12;
    for (int cell = 0; cell < cells; ++cell) {
        const int first = length(levels) * cell / cells;
        of.add_level(
            levels.empty()
                ? of.level
                : mean(interval{ first, std::max(length(levels) * (cell + 1) / cells, first + 1) }.of(levels)));
    }
    for (const double cycles : { 8.0, 32.0, 128.0, 512.0, 2048.0 }) {
        const auto rows = static_cast<int>(std::min(cycles / of.place.cycles(), 1.0) * length(levels));
        const auto [least, most] =
            levels.empty() ? std::pair(of.level, of.level) : extremes(smooth(levels, std::max(rows, 1)));
        of.add_level(least);
        of.add_level(most);
    }
    for (const bool later : { false, true }) {
        for (size_t cell = 0; cell + 1 < context_cycles.size(); ++cell) {
            const int64_t near = of.place.samples_in(context_cycles[cell]);
            const int64_t far = of.place.samples_in(context_cycles[cell + 1]);
            const period time = later ? period{ of.place.time.end + near, of.place.time.end + far }
                                      : period{ of.place.time.begin - far, of.place.time.begin - near };
            const reals around = profile(of, time & of.time.kept(), 3, bins);
            of.add_level(around.empty() ? of.level : mean(around));
            of.add_level(around.empty() ? of.level : maximum(around));
        }
    }
}

//! How much more than noise its power varies from row to row, within it and on either side. An idle cell flickers
//! with its pilots, and an envelope that is constant varies less.
void add_flutter(portrait& of)
{
    const interval bins = of.time.bins_of(of.place.band);
    const auto add_during = [&](period time, int wanted) {
        const int level = std::min(wanted, of.time.levels() - 1);
        const fluctuation seen = of.amplitudes(of.time, of.time.rows_in(time, level), level, bins);
        const float of_noise = 0.25F / (of.time.looks_in_row(level) * independent_bins(bins.size()));
        of.add_log(seen.variance() > 0 ? seen.variance() / of_noise : 1, 0.03, 1000);
        of.add(seen.skewness());
        return seen.persistence();
    };
    for (int level = 0; level < 3; ++level)
        of.add(add_during(of.place.time, level));
    const period guarded = of.place.time.widened(of.time.row_length(1));
    const period longer = guarded.widened(portrait::most_rows * of.time.row_length(1));
    add_during({ longer.begin, guarded.begin }, 1);
    add_during({ guarded.end, longer.end }, 1);
}

//! How its parts, its flanks, its mirror and the blocker rise and fall together: frame by frame, and slowly.
void add_rhythms(portrait& of, const rivals& others)
{
    const passband mirror = { -of.place.band.end, -of.place.band.begin };
    const passband blocker = passband{ center_of(others.blocker), center_of(others.blocker) }.widened(
        std::min(1.5 * others.blocker.size(), 32.0 / of.time.bins()));
    const int slow = std::max(of.time.level_for(of.place.time.size() / 16), std::min(1, of.time.levels() - 1));
    for (const bool is_slow : { false, true }) {
        const int level = is_slow ? slow : 0;
        const period rows = of.time.rows_in(of.place.time, level);
        const auto in = [&](passband band) { return of.amplitudes(of.time, rows, level, of.time.bins_of(band)); };
        std::array<fluctuation, sub_bands.size() - 1> bands;
        for (size_t index = 0; index < bands.size(); ++index) {
            bands[index] = in(of.across(sub_bands[index], sub_bands[index + 1]));
            of.add_log(bands[index].variance(), 1e-3, 10);
            if (!is_slow)
                of.add(bands[index].persistence());
            for (size_t other = 0; other < index; ++other)
                of.add(bands[index].correlation_with(bands[other]));
        }
        const fluctuation all = in(of.place.band);
        of.add_log(all.variance(), 1e-4, 10);
        of.add(all.persistence());
        of.add_log(static_cast<double>(rows.size()), 1, portrait::most_rows);
        for (const passband other : { mirror, blocker })
            of.add(all.correlation_with(in(other)));
    }

    // Whether they start and stop together.
    const period longer = of.place.time.widened(of.place.time.size() / 2) & of.time.kept();
    const int level = of.time.level_for(longer.size() / 16);
    const auto in = [&](passband band) {
        return of.amplitudes(of.time, of.time.rows_in(longer, level), level, of.time.bins_of(band));
    };
    const fluctuation own = in(of.place.band);
    for (const passband other : { mirror, blocker, of.across(-1.6, -0.6), of.across(1.6, 2.6) }) {
        const fluctuation theirs = in(other);
        of.add(own.correlation_with(theirs));
        of.add_level(square(theirs.level()) * of.level);
    }
    of.add(own.correlation_with(in(others.neighbour)));
}

} // namespace gr::modclass::dsp
