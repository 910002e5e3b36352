#include "extract.h"

#include "span.h"

#include <gnuradio/filter/firdes.h>

namespace gr::modclass::dsp {

extractor::extractor(double center, float width, int most_decimation)
    : d_center(center), d_decimation(std::clamp(static_cast<int>(0.5F / width), 1, std::max(most_decimation, 1))),
      d_passband(width < 0.5F ? 1.5F * width : 1), d_taps(1, sample(1))
{
    if (d_passband == 1)
        return;
    const std::vector<float> low_pass =
        gr::filter::firdes::low_pass(1, 1, d_passband / 2, 0.4 * width, gr::fft::window::WIN_BLACKMAN);
    d_taps.assign(low_pass.begin(), low_pass.end());
    // Shifting the taps to the signal leaves only the output, at its low rate, to be shifted back.
    const int middle = length(d_taps) / 2;
    mix(d_taps, center, -center * middle);
}

samples extractor::read(const recording& input, int64_t first, int64_t end) const
{
    const int half = length(d_taps) / 2;
    const auto leak = [&](sample_view taps) {
        return input.dc * std::conj(mean(taps)) * static_cast<float>(taps.size());
    };
    const sample whole_leak = leak(d_taps);
    samples output(std::max<int64_t>(end - first + d_decimation - 1, 0) / d_decimation);
    for (int k = 0; k < length(output); ++k) {
        const int at = static_cast<int>(first - input.start) + k * d_decimation;
        const interval seen = interval{ at - half, at + half + 1 } & interval{ 0, length(input.iq) };
        const sample_view taps = sample_view(d_taps).subspan(seen.begin - (at - half), seen.size());
        output[k] = half == 0 ? input.iq[at] : correlate(input.iq.subspan(seen.begin, seen.size()), taps);
        output[k] -= taps.size() == d_taps.size() ? whole_leak : leak(taps);
    }
    mix(output, -d_center * d_decimation, -std::fmod(d_center * static_cast<double>(first), 1.0));
    return output;
}

int64_t find_edge(const extractor& tuner, const recording& input, int64_t first, int64_t end, float signal,
                  float noise_density, bool rising)
{
    const float noise = noise_density * tuner.passband();
    const float threshold = std::max(1.3F * dividing_level(signal, noise), noise + signal / 8);
    const int edge = change_point(power(tuner.read(input, first, end)), threshold, rising);
    return std::min(first + static_cast<int64_t>(edge) * tuner.decimation(), end);
}

} // namespace gr::modclass::dsp
