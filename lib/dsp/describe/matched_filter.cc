#include "matched_filter.h"

#include "../fft.h"

#include <array>

namespace gr::modclass::dsp {
namespace {

constexpr float unseen_floor = 30; // The SNR that is assumed of a signal that fills its frame.

constexpr int edge_cells = 16;

//! One edge of the band as a signal of its own, and the power that it has in each cell.
struct band_edge {
    samples iq;
    std::array<float, edge_cells> power;
};

band_edge weighted_edge(const baseband& signal, int first, int cell_bins, float noise, int size)
{
    samples bins = signal.bins_from(first, edge_cells * cell_bins);
    const reals density = pool(power(bins), cell_bins);
    const reals steady = smooth(density, 3);
    band_edge edge = {};
    for (int cell = 0; cell < edge_cells; ++cell) {
        const float place = std::abs(first + (cell + 0.5F) * cell_bins) / signal.band_bins();
        const float level = std::max(steady[cell], noise);
        const float expected = std::max(level - noise, 0.5F * std::min(signal.measured.snr, 1.0F) * noise) + tiny;
        const float taper = std::clamp((0.76F - place) / 0.32F, 0.0F, 1.0F);
        const float gain = taper * std::sqrt(expected) / level;
        scale(std::span(bins).subspan(static_cast<size_t>(cell) * cell_bins, cell_bins), gain);
        edge.power[cell] = square(gain) * density[cell];
    }
    bins.resize(size, sample());
    edge.iq = inverse_spectrum(std::move(bins));
    return edge;
}

//! The logarithm of the density of the symbol rate over the bandwidth.
float log_prior(float ratio) { return std::log(0.35F + 3.3F * std::exp(-square((ratio - 0.95F) / 0.09F) / 2)); }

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
    pulse_fit best;
    for (size_t each = 0; each < roll_offs.size(); ++each) {
        std::array<float, pulse_cells + 2 * widest_shift> inverse;
        std::array<float, pulse_cells + 2 * widest_shift> logarithm;
        for (size_t cell = 0; cell < inverse.size(); ++cell) {
            inverse[cell] = 1 / (floor + level * pulse_spectra()[each][cell]);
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

} // namespace

float noise_density(const baseband& signal)
{
    const int count = std::max(nearest(signal.measured.width * length(signal.frame_bins)), 1);
    const float snr = signal.measured.snr > 0 ? signal.measured.snr : unseen_floor;
    return std::max(mean_power(signal.bins_from(-count / 2, count)) / (1 + snr), 1e-6F);
}

faint_clock find_clock(const baseband& signal, float noise)
{
    const float width = signal.band_bins();
    const int cell_bins = std::max(nearest(0.6F * width / edge_cells), 1);
    const int span = edge_cells * cell_bins;
    const int outer = nearest(0.74F * width);
    const int size = fast_size(span * 13 / 8);
    const band_edge upper = weighted_edge(signal, outer - span + 1, cell_bins, noise, size);
    const band_edge lower = weighted_edge(signal, -outer, cell_bins, noise, size);
    const int aligned = 2 * outer - span + 1; // The rate at which the edges' first bins are paired.
    const reals beats = centred(power_spectrum(conjugate_product(upper.iq, lower.iq), 2 * size));

    // What noise alone would give at each lag of whole cells, and how likely a clock is there.
    std::array<float, 2 * edge_cells + 1> expected{};
    for (int high = 0; high < edge_cells; ++high)
        for (int low = 0; low < edge_cells; ++low)
            expected[edge_cells + high - low] += upper.power[high] * lower.power[low];
    const float leakage = 0.04F * maximum(expected);
    const float padding = static_cast<float>(length(signal.frame_bins)) / signal.frame_size;
    const float unit = square(size) * cell_bins * padding;

    faint_clock best = { 0, -1e30F };
    for (int lag = -edge_cells * 5 / 8; lag < edge_cells * 5 / 8; ++lag) {
        const float ratio = (aligned + (lag + 0.5F) * cell_bins) / width;
        const int first = size + 2 * lag * cell_bins;
        const int peak = first + argmax(real_view(beats).subspan(first, 2 * static_cast<size_t>(cell_bins)));
        const float along = (peak - first) / (2.0F * cell_bins);
        const float variance =
            unit * std::max(std::lerp(expected[edge_cells + lag], expected[edge_cells + lag + 1], along), leakage);
        const float evidence = beats[peak] / (variance + tiny) + log_prior(ratio) - std::log(width);
        if (evidence <= best.evidence || ratio < 0.5F || ratio > 1.25F)
            continue;
        const float below = std::sqrt(beats[peak - 1]);
        const float above = std::sqrt(beats[peak + 1]);
        const float between = (above - below) / (2 * std::max(2 * std::sqrt(beats[peak]) - below - above, tiny));
        best = { aligned + (peak - size + std::clamp(between, -1.0F, 1.0F)) / 2, evidence };
    }
    return best;
}

matched_signal::matched_signal(const baseband& signal, float rate, float noise_per_bin)
{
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
