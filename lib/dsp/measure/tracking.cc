#include "tracking.h"

#include "../fft.h"
#include "filters.h"

#include <algorithm>
#include <numeric>

namespace gr::modclass::dsp {
namespace {

constexpr int spans_in_block = 4;
constexpr int least_points = 16; // In a span, after pooling.
constexpr int padding = 3;

samples pooled(sample_view x, int group)
{
    samples sums((length(x) + group - 1) / group, sample());
    for (int k = 0, n = 0; n < length(x); ++k)
        for (const int end = std::min(n + group, length(x)); n < end; ++n)
            sums[k] += x[n];
    return sums;
}

double peak_within(sample_view x, double reach)
{
    const int size = fast_size(padding * length(x));
    const reals density = centred(power_spectrum(x, size));
    const int bins = std::min(static_cast<int>(reach * size), size / 2 - 2);
    const int peak = size / 2 - bins + argmax(real_view(density).subspan(size / 2 - bins, 2 * bins + 1));
    const float bend = 2 * density[peak] - density[peak - 1] - density[peak + 1];
    const double between = (density[peak + 1] - density[peak - 1]) / (2 * std::max(bend, tiny));
    return std::clamp((peak - size / 2.0 + std::clamp(between, -0.5, 0.5)) / size, -reach, reach);
}

//! Straight lines through `values`, which lie `step` apart from `first` on, at 0, 1, 2... They go on past the ends.
std::vector<double> joined(const std::vector<double>& values, double first, double step, int count)
{
    std::vector<double> result(count, values.front());
    const int last = length(values) - 2;
    for (int n = 0; n < count && last >= 0; ++n) {
        const double place = (n - first) / step;
        const int k = std::clamp(static_cast<int>(place), 0, last);
        result[n] = values[k] + (values[k + 1] - values[k]) * (place - k);
    }
    return result;
}

//! The phase that the peaks of overlapping blocks add up to. A median leaves out the block that noise has misled.
std::vector<double> coarse_phase(sample_view x, double reach, int block)
{
    const int blocks = length(x) < 2 * block ? 1 : 2 * length(x) / block - 1;
    const int hop = length(x) / (blocks + 1);
    std::vector<double> peaks(blocks);
    for (int k = 0; k < blocks; ++k)
        peaks[k] = peak_within(x.subspan(static_cast<size_t>(k) * hop, blocks > 1 ? 2 * hop : length(x)), reach);
    std::vector<double> steady = peaks;
    for (int k = 0; k < blocks && blocks > 2; ++k) {
        const double* near = &peaks[std::clamp(k, 1, blocks - 2)];
        steady[k] = std::clamp(near[0], std::min(near[-1], near[1]), std::max(near[-1], near[1]));
    }
    std::vector<double> phase = joined(steady, hop, hop, length(x));
    std::exclusive_scan(phase.begin(), phase.end(), phase.begin(), 0.0);
    return phase;
}

} // namespace

std::vector<double> track_line(sample_view x, double frequency, double reach, double span)
{
    samples line(x.size());
    copy_finite(x, line.data());
    mix(line, -frequency);
    const double widest = std::min<double>(span, length(x)) / least_points;
    const int group = std::max(static_cast<int>(reach > 0 ? std::min(widest, 0.2 / reach) : widest), 1);
    line = pooled(line, group);

    std::vector<double> phase(line.size(), 0.0);
    const double points = std::clamp<double>(span / group, 1, 4.0 * length(line));
    if (reach > 0)
        phase = coarse_phase(line, reach * group, static_cast<int>(spans_in_block * points));
    for (size_t k = 0; k < line.size(); ++k)
        line[k] *= std::polar(1.0F, -two_pi * static_cast<float>(phase[k] - std::floor(phase[k])));
    const reals fine = angle(moving_mean(moving_mean(line, points / 2), points / 2));
    for (int k = 0, turns = 0; k < length(fine); ++k) {
        turns += k > 0 ? nearest((fine[k - 1] - fine[k]) / two_pi) : 0;
        phase[k] += turns + static_cast<double>(fine[k] / two_pi);
    }
    phase = joined(phase, (group - 1) / 2.0, group, length(x));
    for (int n = 0; n < length(phase); ++n)
        phase[n] += frequency * n;
    return phase;
}

} // namespace gr::modclass::dsp
