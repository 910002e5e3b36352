#include "channeliser.h"

#include "lanes.h"

#include <gnuradio/filter/firdes.h>

#include <cmath>

namespace gr::modclass::dsp {
namespace {

constexpr int smallest_inverse = 128;
constexpr double widest_coarse = 0.4; // A channel's share of the rate after the inverse FFT.
constexpr double coarse_cutoff = 0.41;
constexpr size_t padded_rails = 2 * lane_count; // A filter is padded to a multiple of this many rails.

int64_t divided_up(int64_t a, int64_t b) { return a / b + (a % b > 0 ? 1 : 0); }

MODCLASS_VECTORISED void filter(const sample* input, int stride, real_view taps, std::span<sample> output)
{
    for (sample& value : output) {
        const auto* rails = reinterpret_cast<const lanes*>(input);
        const auto* gains = reinterpret_cast<const lanes*>(taps.data());
        lanes even = {};
        lanes odd = {};
#pragma GCC unroll 1
        for (size_t k = 0; k < taps.size() / lane_count; k += 2) {
            even += rails[k] * gains[k];
            odd += rails[k + 1] * gains[k + 1];
        }
        const lanes sums = even + odd;
        const lanes halves = sums + __builtin_shufflevector(sums, sums, 4, 5, 6, 7, 0, 1, 2, 3);
        const lanes total = halves + __builtin_shufflevector(halves, halves, 2, 3, 0, 1, 6, 7, 4, 5);
        value = { total[0], total[1] };
        input += stride;
    }
}

} // namespace

channel::channel(double center, double width, int decimation, int block)
    : d_center(center), d_width(width), d_decimation(decimation)
{
    const auto most = static_cast<unsigned>(std::clamp(widest_coarse / width, 1.0, 1e9));
    d_coarse_decimation = std::min({ static_cast<int>(std::bit_floor(most)), decimation, block / smallest_inverse });
    // Blocks lie three quarters of their size apart, so a shift by a multiple of four bins keeps them in phase.
    if (d_coarse_decimation > 1)
        d_coarse_bin = 4 * static_cast<int>(std::lround(center * block / 4));
    const double share = width * d_coarse_decimation;
    if (share >= 0.5 && decimation == d_coarse_decimation)
        return;
    const std::vector<float> low_pass =
        gr::filter::firdes::low_pass(1, 1, 0.75 * share, 0.3 * share, gr::fft::window::WIN_BLACKMAN);
    d_half = length(low_pass) / 2;
    d_taps.assign((2 * low_pass.size() + padded_rails - 1) / padded_rails * padded_rails, 0.0F);
    for (size_t k = 0; k < 2 * low_pass.size(); ++k)
        d_taps[k] = low_pass[k / 2];
}

channeliser::channeliser(const scales& sizes)
    : d_size(sizes.block), d_hop(d_size / 4 * 3), d_fft(d_size), d_capacity(sizes.history / d_hop + 2),
      d_blocks(d_capacity * d_size)
{
}

// Block b holds the samples from b hops less a quarter of its size. All but an eighth at each end can be used.
void channeliser::extend(const backlog& input, bool last)
{
    d_now = input.end();
    d_has_ended = last;
    while (needed_from() + (last ? d_size / 8 + 1 : d_size) <= d_now) {
        const period time = { needed_from(), needed_from() + d_size };
        const period known = time & period{ 0, d_now };
        samples padded(known == time ? 0 : d_size, sample());
        if (!padded.empty())
            std::ranges::copy(input.during(known), &padded[known.begin - time.begin]);
        d_fft(padded.empty() ? input.during(time) : padded, bins_of(d_count++));
    }
}

period channeliser::available(const channel& wanted) const
{
    const int64_t oldest = d_count - d_capacity;
    return { oldest > 0 ? oldest * d_hop + wanted.reach() : 0,
             d_has_ended ? d_now : d_now - d_size / 8 - wanted.reach() };
}

// Those of a filter that is no longer than the overlap, so that the blocks join exactly. One for each rail.
const reals& channeliser::gains_for(int size)
{
    reals& gains = d_gains[size];
    if (gains.empty()) {
        const int half = size / 8;
        const std::vector<float> window = gr::fft::window::blackman(2 * half + 1);
        samples taps(size, sample());
        for (int n = -half; n <= half; ++n)
            taps[wrap(n, size)] =
                window[n + half] * static_cast<float>(n == 0 ? 2 * coarse_cutoff
                                                             : std::sin(2 * std::numbers::pi * coarse_cutoff * n) /
                                                                   (std::numbers::pi * n));
        for (const sample gain : spectrum(taps, size))
            gains.insert(gains.end(), 2, (size == d_size ? 1 : gain.real()) / static_cast<float>(d_size));
    }
    return gains;
}

samples channeliser::coarse(const channel& wanted, period indices)
{
    const int size = d_size / wanted.d_coarse_decimation;
    const int hop = size / 4 * 3;
    const reals& gains = gains_for(size);
    samples output(indices.size(), sample());
    const period blocks = period{ (indices.begin + size / 8) / hop, divided_up(indices.end + size / 8, hop) } &
                          period{ std::max<int64_t>(d_count - d_capacity, 0), d_count };
    for (int64_t block = blocks.begin; block < blocks.end; ++block) {
        samples bins(size);
        // The upper half of the channel, and then the lower. Either may wrap round the ends of the block.
        for (int k = 0; k < size;) {
            const int from = (wanted.d_coarse_bin + (2 * k < size ? k : k - size)) & (d_size - 1);
            const int count = std::min((2 * k < size ? size / 2 : size) - k, d_size - from);
            weigh(&bins_of(block)[from], interval{ 2 * k, 2 * (k + count) }.of(gains), &bins[k]);
            k += count;
        }
        const samples values = inverse_spectrum(std::move(bins));
        const int64_t origin = block * hop - size / 4;
        const period usable = period{ origin + size / 8, origin + size / 8 + hop } & indices;
        if (usable.size() > 0)
            std::copy_n(&values[usable.begin - origin], usable.size(), &output[usable.begin - indices.begin]);
    }
    return output;
}

samples channeliser::read(const channel& wanted, period time)
{
    const period indices = { divided_up(time.begin, wanted.d_decimation), divided_up(time.end, wanted.d_decimation) };
    if (indices.size() <= 0)
        return {};
    const int stride = wanted.d_decimation / wanted.d_coarse_decimation;
    const int64_t first = indices.begin * stride - wanted.d_half;
    samples input =
        coarse(wanted, { first, first + (indices.size() - 1) * stride + std::max(length(wanted.d_taps) / 2, 1) });
    const double rest =
        (wanted.d_center - static_cast<double>(wanted.d_coarse_bin) / d_size) * wanted.d_coarse_decimation;
    mix(input, -rest, -std::fmod(rest * static_cast<double>(first), 1.0));
    if (wanted.d_taps.empty())
        return input;
    samples output(indices.size());
    filter(input.data(), stride, wanted.d_taps, output);
    return output;
}

} // namespace gr::modclass::dsp
