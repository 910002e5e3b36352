#include "portrait.h"

#include <array>

namespace gr::modclass::dsp {

portrait::portrait(const ladder& spectra, const box& place)
    : spectra(spectra), place(place), shape(spectra.shape_rung(place)), time(spectra.time_rung(place)),
      around(shape.bins_of(place.band.widened(flank * place.width()))), level(place.on + tiny),
      spectrum(shape.spectrum(place.time, around))
{
    spectrum.resize(around.size(), level); // If it is shorter than a frame.
    const auto power_in = [&](double low, double high) { return mean(in_cells(spectrum, std::array{ low, high })); };
    d_is_mirrored = power_in(-1, 0.5) > power_in(0.5, 2);
}

passband portrait::across(double low, double high) const
{
    if (d_is_mirrored)
        return { place.band.end - high * place.width(), place.band.end - low * place.width() };
    return { place.band.begin + low * place.width(), place.band.begin + high * place.width() };
}

//! Small differences matter most near the box's own level.
void portrait::add_level(float density)
{
    const float bels = std::log10(std::clamp(density / level, 1e-7F, 1e6F));
    add(bels / std::sqrt(1 + std::abs(bels)));
}

//! Past the edge of the band, the outermost bin goes on.
reals portrait::in_cells(real_view levels_by_bin, std::span<const double> edges) const
{
    reals levels(edges.size() - 1);
    for (size_t cell = 0; cell < levels.size(); ++cell) {
        const interval bins = shape.bins_of(across(edges[cell], edges[cell + 1]));
        const int begin = std::clamp(bins.begin - around.begin, 0, around.size() - 1);
        levels[cell] =
            mean(interval{ begin, std::clamp(bins.end - around.begin, begin + 1, around.size()) }.of(levels_by_bin));
    }
    return levels;
}

fluctuation portrait::amplitudes(const rung& scale, period rows, int depth, interval bins) const
{
    constexpr int runs = 4;
    reals values;
    values.reserve(most_rows);
    const bool is_short = rows.size() <= most_rows;
    for (int run = 0; run < (is_short ? 1 : runs); ++run) {
        const int64_t count = is_short ? rows.size() : most_rows / runs;
        const int64_t first = rows.begin + (rows.size() - count) * run / (runs - 1);
        const reals some = scale.profile({ first, first + count }, depth, bins);
        values.insert(values.end(), some.begin(), some.end());
    }
    for (float& value : values)
        value = std::sqrt(value / level + tiny); // The fast root of a denormal is not a number.
    return fluctuation(std::move(values));
}

} // namespace gr::modclass::dsp
