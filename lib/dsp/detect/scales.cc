#include "scales.h"

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <string>

namespace gr::modclass::dsp {
namespace {

constexpr double assumed_rate = 1e7;
constexpr double longest_frame_seconds = 5e-6; // Of the first rung: a tenth of the shortest burst.
constexpr double narrowest_bin_hz = 0.35;
constexpr int smallest_fft = 16;
constexpr int largest_fft = 1 << 18;
constexpr double widest_bin_hz = 64; // Above this, one more rung is worth its memory.
constexpr double most_overlapped_rate = 1e7;
constexpr double most_fully_overlapped_rate = 4e6; // Above it, long frames cost too much for that.
constexpr int least_costly_fft = 1 << 14;
constexpr double beat_seconds = 0.05;
constexpr int most_step = 1 << 19;
constexpr int64_t most_beat = 1 << 21;
constexpr int most_slice = 1 << 17; // It stays in the cache while every rung reads it.
constexpr double history_seconds = 30;

int power_of_two_below(double count, int least, int most)
{
    return static_cast<int>(std::bit_floor(static_cast<unsigned>(std::clamp<double>(count, least, most))));
}

int power_of_four_below(double count, int least, int most)
{
    const int size = power_of_two_below(count, least, most);
    return std::countr_zero(static_cast<unsigned>(size)) % 2 == 0 ? size : size / 2;
}

double checked(double sample_rate)
{
    // By its bits, which order as the numbers do and put NaN and negatives last.
    if (std::bit_cast<uint64_t>(sample_rate) - 1 >= std::bit_cast<uint64_t>(1e13))
        throw std::invalid_argument("sample_rate must be a positive number, not " + std::to_string(sample_rate));
    return sample_rate == 1 ? assumed_rate : sample_rate;
}

} // namespace

scales::scales(double sample_rate)
    : rate(checked(sample_rate)), line_band(std::min(0.002, 1000 / rate)),
      coarsest(power_of_four_below(longest_frame_seconds * rate, smallest_fft, 256)),
      finest(power_of_four_below(rate / narrowest_bin_hz, 1024,
                                 largest_fft * (rate > widest_bin_hz * largest_fft ? 4 : 1))),
      overlapped(rate <= most_overlapped_rate), block(power_of_two_below(beat_seconds * rate / 8, 256, 1 << 15))
{
    const int hop = block / 4 * 3;
    const int hops = std::max(static_cast<int>(std::min<double>(beat_seconds * rate, most_step) / hop), 2);
    slice = hop * std::min(hops, (overlapped ? most_slice : most_step) / hop);
    step = hop * hops / slice * slice;
    beat = std::clamp<int64_t>(samples_in(beat_seconds), step, most_beat);
    batch = beat / step * step;
    window = beat * (overlapped ? 6 : 4);
    history = std::clamp<int64_t>(samples_in(history_seconds), 1 << 16, overlapped ? 1 << 23 : 1 << 24);
}

int scales::hop_for(int bins) const
{
    if (overlapped)
        return bins < least_costly_fft || rate <= most_fully_overlapped_rate ? bins / 2 : bins;
    return bins * power_of_two_below(rate / most_overlapped_rate, 1, std::clamp(bins / 2048, 1, 4)) *
           (bins > largest_fft ? 2 : 1);
}

} // namespace gr::modclass::dsp
