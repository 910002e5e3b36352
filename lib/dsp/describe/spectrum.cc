#include "../fft.h"
#include "groups.h"

namespace gr::modclass::dsp {
namespace {

constexpr int shape_cells = 32;
constexpr int lag_octaves = 12;

void add_shape(real_view density, float band_bins, sheet& features)
{
    const float middle = length(density) / 2.0F;
    const float step = 1.25F * band_bins / shape_cells;
    const float level = sum(density) / band_bins + tiny;
    for (int cell = 0; cell < shape_cells; ++cell) {
        const int begin = nearest(middle + (cell - shape_cells / 2.0F) * step);
        const real_view part = density.subspan(begin, std::max(nearest(step), 1));
        features.add_log(mean(part) / level);
        if (cell % 2 == 0)
            features.add_log(maximum(density.subspan(begin, std::max(nearest(2 * step), 1))) / level);
    }
}

//! The share of the power and the place of the four strongest lines. Returns the frequency of the first.
float add_lines(reals density, float band_bins, sheet& features)
{
    const int size = length(density);
    const float total = sum(density) + tiny;
    float carrier = 0;
    for (int rank = 0; rank < 4; ++rank) {
        const int peak = argmax(density);
        const interval lobe = interval{ peak - 2, peak + 3 } & interval{ 0, size };
        const float in_lobe = sum(lobe.of(density));
        features.add_log(in_lobe / total, 1e-4F);
        features.add(std::abs(peak - size / 2.0F) / band_bins);
        if (rank == 0) {
            for (int bin = lobe.begin; bin < lobe.end; ++bin)
                carrier += (bin - size / 2.0F) * density[bin] / (in_lobe + tiny) / size;
            for (const int reach : { 8, 32 })
                features.add_log(1 - sum((lobe.widened(reach) & interval{ 0, size }).of(density)) / total, 1e-4F);
        }
        std::fill(density.begin() + lobe.begin, density.begin() + lobe.end, 0.0F);
    }
    return carrier;
}

//! Peaks of the autocorrelation by octave of lag, which show a cyclic prefix. The spectrum is whitened
//! first, so that a line or a loud subcarrier does not bury them.
MODCLASS_VECTORISED void add_repeats(const baseband& signal, real_view density, sheet& features)
{
    const int size = length(density);
    const int half = std::min(nearest(0.55F * signal.width * size), size / 2);
    const real_view inside = density.subspan(size / 2 - half, 2 * static_cast<size_t>(half));
    const reals local = smooth(inside, std::max(half / 8, 8));
    const float least = 0.05F * mean(inside) + tiny;
    reals whitened(inside.size());
    for (size_t k = 0; k < inside.size(); ++k)
        whitened[k] = std::min(inside[k] / (local[k] + least), 6.0F);

    const int lags = fast_size(3 * half);
    const reals repeats = power_spectrum(real_view(whitened), lags);
    const float lags_per_cycle = lags / (signal.width * size);
    for (int octave = 0; octave < lag_octaves; ++octave) {
        const interval range =
            interval{ nearest(lags_per_cycle * (1 << octave)), nearest(lags_per_cycle * (2 << octave)) } &
            interval{ 0, length(repeats) };
        if (range.size() <= 0) {
            features.skip(3);
            continue;
        }
        const float peak = maximum(range.of(repeats)) / length(inside);
        features.add_log(peak, 1);
        features.add_log(mean(range.of(repeats)) / length(inside), 0.1F);
        features.add(std::sqrt(peak / length(inside)));
    }
    const real_view far = real_view(repeats).subspan(std::min(nearest(12 * lags_per_cycle), length(repeats) - 1));
    features.add_log(maximum(far) / (mean(far) + tiny), 1);
    features.add_log(argmax(far) / lags_per_cycle, 12);
    features.add(mean(whitened));
    features.add(correlation(real_view(whitened).first(whitened.size() - 1), real_view(whitened).subspan(1)));
}

} // namespace

void describe_spectrum(const baseband& signal, sheet& features, parameters& found)
{
    const float band_bins = signal.width * signal.size();
    const float cycles = signal.width * length(signal.iq);
    features.add_log(cycles);
    features.add_log(signal.measured.snr, 0.05F);
    features.add(std::min(1 / (signal.measured.snr + tiny), 3.0F));
    features.add(signal.width);
    features.add(signal.from_dc);
    features.add(cycles / band_bins);
    features.add(std::min(signal.measured.width / (signal.width * signal.rate), 1.0F));

    const reals density = centred(power(signal.bins));
    add_shape(density, band_bins, features);
    found.carrier = add_lines(density, band_bins, features);
    add_repeats(signal, density, features);
}

} // namespace gr::modclass::dsp
