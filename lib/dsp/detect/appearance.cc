#include "appearance.h"

#include "onsets.h"
#include "statistics.h"

#include <array>
#include <cmath>
#include <stdexcept>
#include <string>

namespace gr::modclass::dsp {
namespace {

// The edges of cells across a box, which runs from 0 to 1.
constexpr std::array fine_cells = { -2.0, -1.4, -1.0, -0.7, -0.5, -0.35, -0.22, -0.12, -0.06, 0.0,  0.05, 0.1,  0.15,
                                    0.2,  0.25, 0.3,  0.35, 0.4,  0.45,  0.5,   0.55,  0.6,   0.65, 0.7,  0.75, 0.8,
                                    0.85, 0.9,  0.95, 1.0,  1.06, 1.12,  1.22,  1.35,  1.5,   1.7,  2.0,  2.4,  3.0 };
constexpr std::array coarse_cells = { -2.0, -1.0, -0.4, -0.12, 0.0, 0.15, 0.38, 0.62, 0.85, 1.0, 1.12, 1.4, 2.0, 3.0 };
constexpr std::array sub_bands = { -1.6, -0.6, 0.0, 0.25, 0.5, 0.75, 1.0, 1.6, 2.6 };

// The edges of the times before and after it, in cycles.
constexpr std::array context_cycles = { 0.0, 8.0, 24.0, 72.0, 216.0, 650.0, 2000.0, 6000.0, 60000.0 };

constexpr int parts = 6;
constexpr int most_rows = 128;
constexpr float least_detail_looks = 4;

class painter
{
public:
    painter(const ladder& spectra, const box& place)
        : d_spectra(spectra), d_box(place), d_shape(spectra.shape_rung(place)), d_time(spectra.time_rung(place)),
          d_around(d_shape.bins_of(across(fine_cells.front(), fine_cells.back()))), d_level(place.on + tiny),
          d_spectrum(d_shape.spectrum(place.time, d_around))
    {
        d_spectrum.resize(d_around.size(), d_level); // If it is shorter than a frame.
        const auto power_in = [&](double low, double high) {
            return mean(in_cells(d_spectrum, std::array{ low, high }));
        };
        d_is_mirrored = power_in(-1, 0.5) > power_in(0.5, 2);
        d_out.reserve(appearance_size);
    }

    reals all()
    {
        geometry();
        shape();
        detail();
        course();
        flutter();
        surroundings();
        rhythms();
        tones();
        return std::move(d_out);
    }

private:
    passband across(double low, double high) const
    {
        if (d_is_mirrored)
            return { d_box.band.end - high * d_box.width(), d_box.band.end - low * d_box.width() };
        return { d_box.band.begin + low * d_box.width(), d_box.band.begin + high * d_box.width() };
    }

    void add(float value) { d_out.push_back(value); }
    void add_log(double value, double least, double most) { add(std::log10(float(std::clamp(value, least, most)))); }

    //! Small differences matter most near the box's own level.
    void add_level(float density)
    {
        const float bels = std::log10(std::clamp(density / d_level, 1e-7F, 1e6F));
        add(bels / std::sqrt(1 + std::abs(bels)));
    }

    //! Past the edge of the band, the outermost bin goes on.
    reals in_cells(real_view spectrum, std::span<const double> edges) const
    {
        reals levels(edges.size() - 1);
        for (size_t cell = 0; cell < levels.size(); ++cell) {
            const interval bins = d_shape.bins_of(across(edges[cell], edges[cell + 1]));
            const int begin = std::clamp(bins.begin - d_around.begin, 0, d_around.size() - 1);
            levels[cell] =
                mean(interval{ begin, std::clamp(bins.end - d_around.begin, begin + 1, d_around.size()) }.of(spectrum));
        }
        return levels;
    }

    void geometry()
    {
        const double width = d_box.width();
        const period window = d_spectra.window_for(d_box);
        add_log(width, 2e-3, 1);
        add_log(width / d_spectra.sizes().line_band, 1e-3, 1);
        add(static_cast<float>(width));
        add_log(d_box.cycles(), 1, 2e4);
        add_log(width * d_shape.bins(), 1, 64);
        add_log(width * d_time.bins(), 1, 64);
        add_log(d_shape.looks(d_box.time), 1, 1000);
        add(d_shape.row_length(0) < d_shape.bins() ? 1 : 0);
        add_log(std::abs(center_of(d_box.band)) / width, 0.03, 10);
        add_log(std::abs(center_of(d_box.band)), 1e-3, 0.5);
        add_log((0.5 - std::abs(center_of(d_box.band))) / width - 0.5, 0.03, 3);
        add_log(static_cast<double>(d_box.time.begin - window.begin) * width, 3, 6000);
        add_log(static_cast<double>(window.end - d_box.time.end) * width, 3, 6000);
        add(covered(window, d_box.time));
        add_level(d_box.off);
    }

    //! Its spectrum: overall, at its least and most over parts of its time, and before and after it.
    void shape()
    {
        for (const float level : in_cells(d_spectrum, fine_cells))
            add_level(level);
        const interval own = d_shape.bins_of(d_box.band) & d_around;
        const ranking inside(interval{ own.begin - d_around.begin, own.end - d_around.begin }.of(d_spectrum));
        for (const float share : { 0.0F, 0.25F, 0.5F, 0.9F, 1.0F })
            add_level(inside.at(share));

        reals least = in_cells(d_spectrum, coarse_cells);
        reals most = least;
        for (int part = 0; part < parts; ++part) {
            const auto at = [&](int index) { return d_box.time.begin + d_box.time.size() * index / parts; };
            const reals spectrum = d_shape.spectrum({ at(part), at(part + 1) }, d_around);
            const reals levels = spectrum.empty() ? least : in_cells(spectrum, coarse_cells);
            float moment = 0;
            for (size_t cell = 0; cell < levels.size(); ++cell) {
                least[cell] = std::min(least[cell], levels[cell]);
                most[cell] = std::max(most[cell], levels[cell]);
                moment += cell >= 4 && cell < 9 ? (static_cast<float>(cell) - 6) * levels[cell] : 0;
            }
            add(moment / (sum(real_view(levels).subspan(4, 5)) + tiny));
        }
        for (const reals* levels : { &least, &most })
            for (const float level : *levels)
                add_level(level);

        const int64_t guard = d_shape.bins() / 2;
        const int64_t reach = std::max(std::min(d_box.time.size(), d_box.samples_in(1000)), 2 * guard);
        for (const period time : { period{ d_box.time.begin - guard - reach, d_box.time.begin - guard },
                                   period{ d_box.time.end + guard, d_box.time.end + guard + reach } }) {
            const reals spectrum = d_shape.spectrum(time, d_around);
            add(spectrum.empty() ? 0 : 1);
            for (const float level :
                 spectrum.empty() ? reals(coarse_cells.size() - 1, d_level) : in_cells(spectrum, coarse_cells))
                add_level(level);
        }
    }

    //! The middle of its spectrum on finer rungs, where a crowd of carriers or a comb of lines falls apart: on the one
    //! that shows the deepest valleys, and on the finest.
    void detail()
    {
        struct texture {
            std::array<float, 3> levels = { 1, 1, 1 }; //!< Quantiles, over the mean.
            float looks = 1;

            float depth() const { return -std::log(levels[0] + tiny) - 2 / std::sqrt(looks); }
        };
        texture deepest;
        texture finest;
        for (const rung* scale = &d_shape + 1; scale != std::to_address(d_spectra.rungs().end()); ++scale) {
            if (scale->looks(d_box.time) < least_detail_looks)
                break;
            const double middle = center_of(d_box.band);
            const passband some = passband{ middle, middle }.widened(32.0 / scale->bins()) & d_box.band;
            const reals spectrum = scale->spectrum(d_box.time, scale->bins_of(some));
            const ranking ranked(spectrum);
            const float level = mean(spectrum) + tiny;
            finest = { { ranked.at(0.12F) / level, ranked.at(0.5F) / level, ranked.at(0.96F) / level },
                       scale->looks(d_box.time) };
            deepest = finest.depth() > deepest.depth() ? finest : deepest;
        }
        for (const texture& each : { deepest, finest }) {
            for (const float level : each.levels)
                add_level(level * d_level);
            add_log(each.looks, 1, 1000);
        }
    }

    reals profile(period time, int rows, interval bins) const
    {
        const int level = d_time.level_for(time.size() / rows);
        return d_time.profile(d_time.rows_in(time, level), level, bins);
    }

    //! Its power over time: within it, in its pauses, and far before and after.
    void course()
    {
        const interval bins = d_time.bins_of(d_box.band);
        const reals levels = profile(d_box.time, 24, bins);
        constexpr int cells = 12;
        for (int cell = 0; cell < cells; ++cell) {
            const int first = length(levels) * cell / cells;
            add_level(
                levels.empty()
                    ? d_level
                    : mean(interval{ first, std::max(length(levels) * (cell + 1) / cells, first + 1) }.of(levels)));
        }
        for (const double cycles : { 8.0, 32.0, 128.0, 512.0, 2048.0 }) {
            const auto rows = static_cast<int>(std::min(cycles / d_box.cycles(), 1.0) * length(levels));
            const auto [least, most] =
                levels.empty() ? std::pair(d_level, d_level) : extremes(smooth(levels, std::max(rows, 1)));
            add_level(least);
            add_level(most);
        }
        for (const bool later : { false, true }) {
            for (size_t cell = 0; cell + 1 < context_cycles.size(); ++cell) {
                const int64_t near = d_box.samples_in(context_cycles[cell]);
                const int64_t far = d_box.samples_in(context_cycles[cell + 1]);
                const period time = later ? period{ d_box.time.end + near, d_box.time.end + far }
                                          : period{ d_box.time.begin - far, d_box.time.begin - near };
                const reals around = profile(time & d_time.kept(), 3, bins);
                add_level(around.empty() ? d_level : mean(around));
                add_level(around.empty() ? d_level : maximum(around));
            }
        }
    }

    //! How much more than noise its power varies from row to row, within it and on either side. An idle cell flickers
    //! with its pilots, and an envelope that is constant varies less.
    void flutter()
    {
        const interval bins = d_time.bins_of(d_box.band);
        const auto add_flutter = [&](period time, int wanted) {
            const int level = std::min(wanted, d_time.levels() - 1);
            const fluctuation seen = amplitudes(d_time, d_time.rows_in(time, level), level, bins);
            const float of_noise = 0.25F / (d_time.looks_in_row(level) * independent_bins(bins.size()));
            add_log(seen.variance() > 0 ? seen.variance() / of_noise : 1, 0.03, 1000);
            add(seen.skewness());
            return seen.persistence();
        };
        for (int level = 0; level < 3; ++level)
            add(add_flutter(d_box.time, level));
        const period guarded = d_box.time.widened(d_time.row_length(1));
        const period longer = guarded.widened(most_rows * d_time.row_length(1));
        add_flutter({ longer.begin, guarded.begin }, 1);
        add_flutter({ guarded.end, longer.end }, 1);
    }

    //! The strongest bin of a spectrum that lies well clear of the box, and its level.
    std::pair<passband, float> strongest_other(const rung& scale, interval bins, reals spectrum) const
    {
        const interval own = scale.bins_of(across(-0.5, 1.5)).widened(1) & bins;
        if (spectrum.empty())
            return { d_box.band, 0 };
        std::fill_n(spectrum.begin() + (own.begin - bins.begin), std::max(own.size(), 0), 0.0F);
        const int strongest = bins.begin + argmax(spectrum);
        return { scale.band_of({ strongest, strongest + 1 }), maximum(spectrum) };
    }

    //! Whether the box and another band take turns, as the tones of a wide FSK do. Only frames that barely tell the two
    //! apart are short enough to show it.
    void add_turns(passband other)
    {
        const rung& scale = d_spectra.time_rung({ d_box.time, d_box.band | other });
        const auto in = [&](passband band) {
            const passband middle = passband{ center_of(band), center_of(band) }.widened(0.5 / scale.bins());
            return amplitudes(scale, scale.rows_in(d_box.time, 0), 0, scale.bins_of(middle));
        };
        const fluctuation own = in(d_box.band);
        const fluctuation theirs = in(other);
        add(own.correlation_with(theirs));
        add_log(own.variance(), 1e-3, 10);
        add_log(theirs.variance(), 1e-3, 10);
    }

    //! The floor near and far, the strongest other signal, and how the converter fares.
    void surroundings()
    {
        const box wide = { d_box.time, across(-7.5, 8.5) & whole_band };
        const rung& near = d_spectra.rung_for(wide, 256, 8);
        const reals beside = near.spectrum(d_box.time, near.bins_of(wide.band));
        const ranking nearby(beside);
        for (const float share : { 0.03F, 0.2F, 0.5F, 0.8F })
            add_level(nearby.at(share));
        const auto [neighbour, its_level] = strongest_other(near, near.bins_of(wide.band), beside);
        d_neighbour = neighbour;
        add_level(its_level);
        add_log(std::abs(center_of(neighbour) - center_of(d_box.band)) / d_box.width(), 0.3, 10);
        add_turns(neighbour);

        const rung& far = d_spectra.rung_for({ d_box.time, whole_band }, 256, 3);
        const reals everywhere = far.spectrum(d_box.time, { 0, far.bins() });
        const ranking anywhere(everywhere);
        for (const float share : { 0.03F, 0.2F, 0.5F, 0.8F })
            add_level(anywhere.at(share));
        const float total = mean(everywhere) + tiny;
        add_log(d_level * d_box.width() / total, 1e-6, 2);
        const ranking earlier(
            far.spectrum({ d_box.time.begin - d_box.time.size(), d_box.time.begin }, { 0, far.bins() }));
        for (const float share : { 0.2F, 0.7F })
            add_log(earlier.at(share) > 0 ? anywhere.at(share) / earlier.at(share) : 1, 1e-2, 1e3);

        const auto [blocker, blocker_level] = strongest_other(far, { 0, far.bins() }, everywhere);
        d_blocker = blocker;
        add_turns(blocker);
        const double apart = std::remainder(center_of(d_blocker) - center_of(d_box.band), 1.0);
        add_level(blocker_level);
        add_log(std::abs(apart) / d_box.width(), 0.3, 100);
        for (const int order : { -1, -3, 5, 3, 2 }) { // Where a receiver puts images and harmonics.
            const double miss = std::remainder(order * center_of(d_blocker) - center_of(d_box.band), 1.0);
            add_log(std::abs(miss) / (d_box.width() + std::abs(order) * d_blocker.size()), 0.2, 5);
        }

        const ranking peaks(d_spectra.peaks(d_box.time));
        const float peak = peaks.at(1) + tiny;
        add_log(peak / total, 0.3, 100);
        add_log(1 - peaks.at(0.85F) / peak, 1e-3, 1);
        add_log(1 - peaks.at(0.4F) / peak, 1e-3, 1);
    }

    //! The amplitude in some bins, at up to `most_rows` rows in a few runs.
    fluctuation amplitudes(const rung& scale, period rows, int level, interval bins) const
    {
        constexpr int runs = 4;
        reals values;
        values.reserve(most_rows);
        const bool is_short = rows.size() <= most_rows;
        for (int run = 0; run < (is_short ? 1 : runs); ++run) {
            const int64_t count = is_short ? rows.size() : most_rows / runs;
            const int64_t first = rows.begin + (rows.size() - count) * run / (runs - 1);
            const reals some = scale.profile({ first, first + count }, level, bins);
            values.insert(values.end(), some.begin(), some.end());
        }
        for (float& value : values)
            value = std::sqrt(value / d_level + tiny); // The fast root of a denormal is not a number.
        return fluctuation(std::move(values));
    }

    //! How its parts, its flanks, its mirror and the blocker rise and fall together: frame by frame, and slowly.
    void rhythms()
    {
        const passband mirror = { -d_box.band.end, -d_box.band.begin };
        const passband blocker = passband{ center_of(d_blocker), center_of(d_blocker) }.widened(
            std::min(1.5 * d_blocker.size(), 32.0 / d_time.bins()));
        const int slow = std::max(d_time.level_for(d_box.time.size() / 16), std::min(1, d_time.levels() - 1));
        for (const bool is_slow : { false, true }) {
            const int level = is_slow ? slow : 0;
            const period rows = d_time.rows_in(d_box.time, level);
            const auto in = [&](passband band) { return amplitudes(d_time, rows, level, d_time.bins_of(band)); };
            std::array<fluctuation, sub_bands.size() - 1> bands;
            for (size_t index = 0; index < bands.size(); ++index) {
                bands[index] = in(across(sub_bands[index], sub_bands[index + 1]));
                add_log(bands[index].variance(), 1e-3, 10);
                if (!is_slow)
                    add(bands[index].persistence());
                for (size_t other = 0; other < index; ++other)
                    add(bands[index].correlation_with(bands[other]));
            }
            const fluctuation all = in(d_box.band);
            add_log(all.variance(), 1e-4, 10);
            add(all.persistence());
            add_log(static_cast<double>(rows.size()), 1, most_rows);
            for (const passband other : { mirror, blocker })
                add(all.correlation_with(in(other)));
        }

        // Whether they start and stop together.
        const period longer = d_box.time.widened(d_box.time.size() / 2) & d_time.kept();
        const int level = d_time.level_for(longer.size() / 16);
        const auto in = [&](passband band) {
            return amplitudes(d_time, d_time.rows_in(longer, level), level, d_time.bins_of(band));
        };
        const fluctuation own = in(d_box.band);
        for (const passband other : { mirror, blocker, across(-1.6, -0.6), across(1.6, 2.6) }) {
            const fluctuation theirs = in(other);
            add(own.correlation_with(theirs));
            add_level(square(theirs.level()) * d_level);
        }
        add(own.correlation_with(in(d_neighbour)));
    }

    //! How much of each fine frame lies in one bin, as in a sweep or slow FSK, and how steady each bin is.
    void tones()
    {
        const period rows = d_shape.rows_in(d_box.time, 0);
        const interval bins = d_shape.bins_of(d_box.band);
        const int64_t stride = rows.size() / 48 + 1;
        reals first(bins.size(), 0.0F);
        reals second(bins.size(), 0.0F);
        float peaks = 0;
        float count = 0;
        for (int64_t index = rows.begin; index < rows.end; index += stride, ++count) {
            const reals row = d_shape.row(0, index, bins);
            peaks += maximum(row) / d_level;
            for (size_t bin = 0; bin < row.size(); ++bin) {
                first[bin] += row[bin] / d_level;
                second[bin] += square(row[bin] / d_level);
            }
        }
        add_log(peaks / (sum(first) + tiny), 0.01, 1);
        for (size_t bin = 0; bin < first.size(); ++bin)
            second[bin] = second[bin] * count / (square(first[bin]) + tiny) - 1; // The spectral kurtosis: 1 in noise.
        add_log(second[argmax(first)], 0.01, 30);
        const ranking kurtosis(second);
        for (const float share : { 0.05F, 0.5F, 0.95F })
            add_log(kurtosis.at(share), 0.01, 30);
    }

    const ladder& d_spectra;
    const box& d_box;
    const rung& d_shape;
    const rung& d_time;
    bool d_is_mirrored = false; //!< So that more of the power lies on the upper side.
    interval d_around;          //!< The bins of the shape rung that the cells span.
    float d_level;
    reals d_spectrum; //!< In those bins.
    passband d_neighbour;
    passband d_blocker;
    reals d_out;
};

} // namespace

reals appearance(const ladder& spectra, const box& place)
{
    reals seen = painter(spectra, place).all();
    if (length(seen) != appearance_size)
        throw std::logic_error("an appearance holds " + std::to_string(seen.size()) + " numbers");
    return seen;
}

} // namespace gr::modclass::dsp
