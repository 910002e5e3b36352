#include "matched_filter.h"

#include "../fft.h"

#include <array>

namespace gr::modclass::dsp {
namespace {

constexpr float unseen_floor = 30; // The SNR that is assumed of a signal that fills its frame.

constexpr int pulse_cells = 48; // They span twice the symbol rate.
constexpr int widest_shift = 4;
constexpr std::array roll_offs = { 0.1F, 0.18F, 0.27F, 0.38F, 0.52F, 0.72F, 1.0F };

//! Each raised cosine, with room to shift it.
const auto& pulse_spectra()
{
    static const auto spectra = [] {
        std::array<std::array<float, pulse_cells + 2 * widest_shift>, roll_offs.size()> made = {};
        for (size_t each = 0; each < made.size(); ++each) {
            for (int cell = 0; cell < length(made[each]); ++cell) {
                const float place = std::abs(2 * (cell - widest_shift + 0.5F) / pulse_cells - 1);
                made[each][cell] =
                    square(std::cos(pi / 2 * std::clamp((place - 0.5F) / roll_offs[each] + 0.5F, 0.0F, 1.0F)));
            }
        }
        return made;
    }();
    return spectra;
}

struct pulse_fit {
    float roll_off = 1;
    float shift = 0; //!< In cells.
    float cost = 1e30F;
};

//! Whittle's likelihood, over the cells that `counts` marks. `density` is in units of the noise.
MODCLASS_VECTORISED pulse_fit fit_pulse(real_view density, real_view counts)
{
    const float level = std::max((dot_product(density, counts) - sum(counts)) / (pulse_cells / 2.0F), 0.05F);
    const float floor = 1 + 0.01F * level; // Splatter and leakage must not choose the roll-off.
    reals seen(pulse_cells);
    for (int cell = 0; cell < pulse_cells; ++cell)
        seen[cell] = (density[cell] + floor - 1) * counts[cell];
    const auto& spectra = pulse_spectra();
    pulse_fit best;
    for (size_t each = 0; each < roll_offs.size(); ++each) {
        std::array<float, pulse_cells + 2 * widest_shift> inverse;
        std::array<float, pulse_cells + 2 * widest_shift> logarithm;
        for (size_t cell = 0; cell < inverse.size(); ++cell) {
            inverse[cell] = 1 / (floor + level * spectra[each][cell]);
            logarithm[cell] = -std::log(inverse[cell]);
        }
        std::array<float, 2 * widest_shift + 1> costs{};
        for (size_t first = 0; first < costs.size(); ++first)
            for (size_t cell = 0; cell < pulse_cells; ++cell)
                costs[first] += seen[cell] * inverse[first + cell] + counts[cell] * logarithm[first + cell];
        const int least =
            std::clamp<int>(std::min_element(costs.begin(), costs.end()) - costs.begin(), 1, 2 * widest_shift - 1);
        if (costs[least] >= best.cost)
            continue;
        const float bend = std::max(costs[least - 1] + costs[least + 1] - 2 * costs[least], 1e-6F);
        const float between = std::clamp((costs[least - 1] - costs[least + 1]) / (2 * bend), -1.0F, 1.0F);
        best = { roll_offs[each], widest_shift - least - between, costs[least] };
    }
    for (int cell = 0; cell < pulse_cells; ++cell)
        best.cost -= counts[cell] * (1 + std::log(seen[cell] + 1e-6F));
    best.cost /= sum(counts) + tiny;
    return best;
}

//! The mean of the values in each of `count` equal cells, which may begin and end within a value.
reals in_cells(real_view values, float first, float cell_size, int count)
{
    reals means(count);
    for (int cell = 0; cell < count; ++cell) {
        const int begin = nearest(first + cell * cell_size);
        means[cell] = mean(values.subspan(begin, std::max(nearest(first + (cell + 1) * cell_size) - begin, 1)));
    }
    return means;
}

//! The noise in each bin of the frame.
float noise_density(const baseband& signal)
{
    const int count = std::max(nearest(signal.measured.width * length(signal.frame_bins)), 1);
    const float snr = signal.measured.snr > 0 ? signal.measured.snr : unseen_floor;
    return std::max(mean_power(signal.bins_from(-count / 2, count)) / (1 + snr), 1e-6F);
}

} // namespace

matched_signal::matched_signal(const baseband& signal, float rate)
{
    const float noise_per_bin = noise_density(signal);
    const int reach = static_cast<int>(rate) + 2;
    const float cell_bins = 2 * rate / pulse_cells;
    const samples near = signal.bins_from(-reach, 2 * reach + 1);
    reals density = in_cells(power(near), reach + 0.5F - rate, cell_bins, pulse_cells);
    reals counts(pulse_cells);
    const float farthest = std::min(0.75F * signal.band_bins(), length(signal.frame_bins) / 2.0F - cell_bins);
    for (int cell = 0; cell < pulse_cells; ++cell) { // Further out there may be a neighbour.
        counts[cell] = std::abs((cell + 0.5F) * cell_bins - rate) < farthest ? 1 : 0;
        density[cell] /= noise_per_bin;
    }
    const pulse_fit pulse = fit_pulse(density, counts);
    roll_off = pulse.roll_off;
    shift = pulse.shift * 2 / pulse_cells;
    misfit = pulse.cost;

    const int size = fast_size(nearest((signal.measured.snr < 10 ? 2.3F : 3) * rate));
    const reals gains = cosine_edge((1 - roll_off) * rate / 2, (1 + roll_off) * rate / 2);
    samples bins = select_bins(signal.frame_bins, signal.center_bin() + nearest(shift * rate), gains, size);
    noise = (2 * dot_product(gains, gains) - 1) * noise_per_bin / (mean_power(bins) * size + tiny);
    clock = rate / size;
    iq = inverse_spectrum(std::move(bins));
    const float step = static_cast<float>(size) / length(signal.frame_bins);
    iq.resize(static_cast<int>(signal.frame_size * step));
    scale(iq, 1 / std::sqrt(mean_power(iq) + tiny));
}

} // namespace gr::modclass::dsp
