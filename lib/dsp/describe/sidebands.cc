#include "groups.h"

namespace gr::modclass::dsp {
namespace {

constexpr int carrier_reach = 3; // In bins.
constexpr int octaves = 9;

//! Bins that lie equally far above and below a carrier.
struct pair_sums {
    sample product;
    float product_power = 0;
    float power = 0;
};

MODCLASS_VECTORISED pair_sums sum_pairs(sample_view above, sample_view below)
{
    const samples products = product(above, below);
    return { mean(products) * static_cast<float>(products.size()), mean_power(products) * length(products),
             (mean_power(above) + mean_power(below)) * length(products) / 2 };
}

} // namespace

// The product of two such bins has twice the carrier's phase in AM, and the opposite in narrow FM. In noise it has
// any, so this needs no floor, and finds sidebands that are too faint to have widened the band.
void describe_sidebands(const baseband& signal, sheet& features, parameters& /*found*/)
{
    const int half_band = nearest(signal.band_bins() / 2);
    const reals density = power(signal.bins_from(-half_band, 2 * half_band + 1));
    const int peak = argmax(density);
    const float line = sum((interval{ peak - 1, peak + 2 } & interval{ 0, length(density) }).of(density));
    const float rest = (sum(density) - line) / length(density) + tiny;
    features.add_log(line / rest);
    if (line < 20 * rest) {
        features.skip(static_cast<int>(features.unused()));
        return;
    }
    // A carrier between two bins is the mirror between them.
    const int lower = density[std::max(peak - 1, 0)] > density[std::min(peak + 1, 2 * half_band)] ? peak - 1 : peak;
    const int other = std::clamp(2 * lower + 1 - peak, 0, 2 * half_band);
    const bool is_between = density[other] > density[peak] / 9;
    const int reach = std::min(length(signal.frame_bins) / 2, (carrier_reach + 1) << octaves);
    const samples above = signal.bins_from((is_between ? lower + 1 : peak) - half_band, reach);
    samples below = signal.bins_from((is_between ? lower : peak) - half_band - reach + 1, reach);
    std::reverse(below.begin(), below.end());
    const auto pairs = [&](int begin, int end) {
        return sum_pairs(sample_view(above).subspan(begin, end - begin),
                         sample_view(below).subspan(begin, end - begin));
    };

    const pair_sums carrier = pairs(0, carrier_reach + 1);
    const sample phase = carrier.product / (std::abs(carrier.product) + tiny);
    float total = 0;
    float variance = tiny;
    float most = 0;
    float least = 0;
    for (int octave = 0, begin = carrier_reach + 1; octave < octaves; ++octave, begin *= 2) {
        if (begin >= reach) {
            features.skip(3);
            continue;
        }
        const pair_sums sums = pairs(begin, std::min(2 * begin, reach));
        const float along = (sums.product * std::conj(phase)).real();
        features.add_evidence(along / std::sqrt(sums.product_power / 2 + tiny));
        features.add(along / (sums.power + tiny));
        features.add_evidence(100 * along / (carrier.power + tiny));
        if (octave < 2) // The carrier's own leakage and drift lie there.
            continue;
        total += along;
        variance += sums.product_power / 2;
        most = std::max(most, total / std::sqrt(variance));
        least = std::min(least, total / std::sqrt(variance));
    }
    features.add_evidence(most);
    features.add_evidence(least);
}

} // namespace gr::modclass::dsp
