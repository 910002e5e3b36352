#include "floor.h"

namespace gr::modclass::dsp {
namespace {

constexpr float cell_looks = 100;
constexpr double reach_in_widths = 3;
constexpr double reach_in_cycles = 2000;

void add_cells(const rung& scale, period time, passband band, reals& cells)
{
    const reals spectrum = scale.spectrum(time, scale.bins_of(band));
    if (spectrum.empty() || band.size() <= 0)
        return;
    const int group = std::clamp(static_cast<int>(2 * cell_looks / scale.looks(time)), 1, length(spectrum));
    const reals some = pool(spectrum, group);
    cells.insert(cells.end(), some.begin(), some.end());
}

} // namespace

float floor_under(const ladder& spectra, const box& place, float guess)
{
    const rung& scale = spectra.shape_rung(place);
    const passband around = place.band.widened(reach_in_widths * place.width()) & whole_band;
    const period longer = place.time.widened(place.samples_in(reach_in_cycles));
    const period guarded = place.time.widened(scale.bins());
    reals cells;
    add_cells(scale, place.time, { around.begin, place.band.begin }, cells);
    add_cells(scale, place.time, { place.band.end, around.end }, cells);
    add_cells(scale, { longer.begin, guarded.begin }, place.band, cells);
    add_cells(scale, { guarded.end, longer.end }, place.band, cells);

    // The mean shift, with a window that narrows.
    float level = guess;
    for (const float tolerance : { 2.0F, 1.6F, 1.4F, 1.4F }) {
        reals near;
        std::ranges::copy_if(cells, std::back_inserter(near),
                             [&](float cell) { return cell < level * tolerance && level < cell * tolerance; });
        if (8 * near.size() <= cells.size())
            break;
        level = mean(near);
    }
    return std::min(level, 0.95F * place.on);
}

} // namespace gr::modclass::dsp
