#include "floor.h"

#include <cmath>

namespace gr::modclass::dsp {
namespace {

constexpr float cell_looks = 100;
constexpr int most_cells = 24; // On each side.
constexpr float alike = 1.35F;
constexpr float guess_error = 0.8F; // In bels.
constexpr float least_support = 0.05F;
constexpr double reach_in_widths = 3;
constexpr double reach_in_cycles = 2000;

void add_cells(const rung& scale, period time, passband band, reals& cells)
{
    const reals spectrum = scale.spectrum(time, scale.bins_of(band));
    if (spectrum.empty() || band.size() <= 0)
        return;
    const int group =
        std::min(std::max(static_cast<int>(2 * cell_looks / scale.looks(time)), length(spectrum) / most_cells + 1),
                 length(spectrum));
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

    // The commonest level, of those that the guess makes plausible; then the mean of what lies near that.
    const auto near = [&](float level) {
        reals some;
        std::ranges::copy_if(cells, std::back_inserter(some),
                             [&](float cell) { return cell < level * alike && level < cell * alike; });
        return some;
    };
    float level = guess;
    float support = least_support * static_cast<float>(cells.size());
    for (const float cell : cells) {
        const float miss = std::log10((cell + tiny) / (guess + tiny)) / guess_error;
        const float own =
            cell < 0.8F * place.on ? static_cast<float>(near(cell).size()) * std::exp(-miss * miss / 2) : 0;
        level = own > support ? cell : level;
        support = std::max(support, own);
    }
    if (const reals floor = near(level); !floor.empty())
        level = mean(near(mean(floor)));
    return std::min(level, 0.95F * place.on);
}

} // namespace gr::modclass::dsp
