// What a box looks like along frequency.
#include "portrait.h"

#include <array>

namespace gr::modclass::dsp {
namespace {

// The edges of cells across a box.
constexpr std::array fine_cells = { -2.0, -1.4, -1.0, -0.7, -0.5, -0.35, -0.22, -0.12, -0.06, 0.0,  0.05, 0.1,  0.15,
                                    0.2,  0.25, 0.3,  0.35, 0.4,  0.45,  0.5,   0.55,  0.6,   0.65, 0.7,  0.75, 0.8,
                                    0.85, 0.9,  0.95, 1.0,  1.06, 1.12,  1.22,  1.35,  1.5,   1.7,  2.0,  2.4,  3.0 };
constexpr std::array coarse_cells = { -2.0, -1.0, -0.4, -0.12, 0.0, 0.15, 0.38, 0.62, 0.85, 1.0, 1.12, 1.4, 2.0, 3.0 };

constexpr int parts = 6;
constexpr float least_detail_looks = 4;

} // namespace

//! Its spectrum: overall, at its least and most over parts of its time, and before and after it.
void add_shape(portrait& of)
{
    for (const float level : of.in_cells(of.spectrum, fine_cells))
        of.add_level(level);
    const interval own = of.shape.bins_of(of.place.band) & of.around;
    const ranking inside(interval{ own.begin - of.around.begin, own.end - of.around.begin }.of(of.spectrum));
    for (const float share : { 0.0F, 0.25F, 0.5F, 0.9F, 1.0F })
        of.add_level(inside.at(share));

    reals least = of.in_cells(of.spectrum, coarse_cells);
    reals most = least;
    for (int part = 0; part < parts; ++part) {
        const auto at = [&](int index) { return of.place.time.begin + of.place.time.size() * index / parts; };
        const reals spectrum = of.shape.spectrum({ at(part), at(part + 1) }, of.around);
        const reals levels = spectrum.empty() ? least : of.in_cells(spectrum, coarse_cells);
        float moment = 0;
        for (size_t cell = 0; cell < levels.size(); ++cell) {
            least[cell] = std::min(least[cell], levels[cell]);
            most[cell] = std::max(most[cell], levels[cell]);
            moment += cell >= 4 && cell < 9 ? (static_cast<float>(cell) - 6) * levels[cell] : 0;
        }
        of.add(moment / (sum(real_view(levels).subspan(4, 5)) + tiny));
    }
    for (const reals* levels : { &least, &most })
        for (const float level : *levels)
            of.add_level(level);

    const int64_t guard = of.shape.bins() / 2;
    const int64_t reach = std::max(std::min(of.place.time.size(), of.place.samples_in(1000)), 2 * guard);
    for (const period time : { period{ of.place.time.begin - guard - reach, of.place.time.begin - guard },
                               period{ of.place.time.end + guard, of.place.time.end + guard + reach } }) {
        const reals spectrum = of.shape.spectrum(time, of.around);
        of.add(spectrum.empty() ? 0 : 1);
        for (const float level :
             spectrum.empty() ? reals(coarse_cells.size() - 1, of.level) : of.in_cells(spectrum, coarse_cells))
            of.add_level(level);
    }
}

//! The middle of its spectrum on finer rungs, where a crowd of carriers or a comb of lines falls apart: on the one
//! that shows the deepest valleys, and on the finest.
void add_detail(portrait& of)
{
    struct texture {
        std::array<float, 3> levels = { 1, 1, 1 }; //!< Quantiles, over the mean.
        float looks = 1;

        float depth() const { return -std::log(levels[0] + tiny) - 2 / std::sqrt(looks); }
    };
    texture deepest;
    texture finest;
    for (const rung* scale = &of.shape + 1; scale != std::to_address(of.spectra.rungs().end()); ++scale) {
        if (scale->looks(of.place.time) < least_detail_looks)
            break;
        const double middle = center_of(of.place.band);
        const passband some = passband{ middle, middle }.widened(32.0 / scale->bins()) & of.place.band;
        const reals spectrum = scale->spectrum(of.place.time, scale->bins_of(some));
        const ranking ranked(spectrum);
        const float level = mean(spectrum) + tiny;
        finest = { { ranked.at(0.12F) / level, ranked.at(0.5F) / level, ranked.at(0.96F) / level },
                   scale->looks(of.place.time) };
        deepest = finest.depth() > deepest.depth() ? finest : deepest;
    }
    for (const texture& each : { deepest, finest }) {
        for (const float level : each.levels)
            of.add_level(level * of.level);
        of.add_log(each.looks, 1, 1000);
    }
}

//! How much of each fine frame lies in one bin, as in a sweep or slow FSK, and how steady each bin is.
void add_tones(portrait& of)
{
    const period rows = of.shape.rows_in(of.place.time, 0);
    const interval bins = of.shape.bins_of(of.place.band);
    const int64_t stride = rows.size() / 48 + 1;
    reals first(bins.size(), 0.0F);
    reals second(bins.size(), 0.0F);
    float peaks = 0;
    float count = 0;
    for (int64_t index = rows.begin; index < rows.end; index += stride, ++count) {
        const reals row = of.shape.row(0, index, bins);
        peaks += maximum(row) / of.level;
        for (size_t bin = 0; bin < row.size(); ++bin) {
            first[bin] += row[bin] / of.level;
            second[bin] += square(row[bin] / of.level);
        }
    }
    of.add_log(peaks / (sum(first) + tiny), 0.01, 1);
    for (size_t bin = 0; bin < first.size(); ++bin)
        second[bin] = second[bin] * count / (square(first[bin]) + tiny) - 1; // The spectral kurtosis: 1 in noise.
    of.add_log(second[argmax(first)], 0.01, 30);
    const ranking kurtosis(second);
    for (const float share : { 0.05F, 0.5F, 0.95F })
        of.add_log(kurtosis.at(share), 0.01, 30);
}

} // namespace gr::modclass::dsp
