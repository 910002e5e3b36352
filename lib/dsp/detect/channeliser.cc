#include "channeliser.h"

#include <gnuradio/filter/firdes.h>

#include <cmath>

namespace gr::modclass::dsp {
namespace {

constexpr int smallest_inverse = 128;
constexpr double widest_coarse = 0.4; // A channel's share of the rate after the inverse FFT.
constexpr double coarse_cutoff = 0.41;

int64_t divided_up(int64_t a, int64_t b) { return a / b + (a % b > 0 ? 1 : 0); }

} // namespace

channel::channel(double center, double width, int decimation, int block)
    : d_center(center), d_width(width), d_decimation(decimation), d_taps(1, sample(1))
{
    const auto most = static_cast<unsigned>(std::clamp(widest_coarse / width, 1.0, 1e9));
    d_coarse_decimation = std::min({ static_cast<int>(std::bit_floor(most)), decimation, block / smallest_inverse });
    // Blocks lie three quarters of their size apart, so a shift by a multiple of four bins keeps them in phase.
    if (d_coarse_decimation > 1)
        d_coarse_bin = 4 * static_cast<int>(std::lround(center * block / 4));
    const double share = width * d_coarse_decimation;
    if (share >= 0.5)
        return;
    const std::vector<float> low_pass =
        gr::filter::firdes::low_pass(1, 1, 0.75 * share, 0.3 * share, gr::fft::window::WIN_BLACKMAN);
    d_taps.assign(low_pass.begin(), low_pass.end());
    // Shifting the taps to the signal leaves only the output, at its low rate, to be shifted back.
    const double rest = (center - static_cast<double>(d_coarse_bin) / block) * d_coarse_decimation;
    const int middle = length(d_taps) / 2;
    mix(d_taps, rest, -rest * middle);
}

channeliser::channeliser(const scales& sizes)
    : d_size(sizes.block), d_hop(d_size / 4 * 3), d_fft(d_size), d_input(d_size, sample()),
      d_blocks(sizes.history / d_hop + 2)
{
}

// Block b holds the samples from b hops less a quarter of its size. All but an eighth at each end can be used.
void channeliser::extend(sample_view chunk, bool last)
{
    d_now += length(chunk);
    d_has_ended = last;
    const int overlap = d_size - d_hop;
    samples next(d_size);
    while (!chunk.empty() || (last && d_count * d_hop - overlap / 2 < d_now)) {
        const sample_view fresh = chunk.first(std::min(length(chunk), d_hop));
        chunk = chunk.subspan(fresh.size());
        std::fill(std::ranges::copy(fresh, d_input.begin() + overlap).out, d_input.end(), sample());
        std::copy(d_input.end() - overlap, d_input.end(), next.begin());
        samples& block = d_blocks[d_count++ % length(d_blocks)];
        block.resize(d_size);
        d_fft(d_input, block);
        d_input.swap(next);
    }
}

period channeliser::available(const channel& wanted) const
{
    const int64_t oldest = d_count - length(d_blocks);
    return { oldest > 0 ? oldest * d_hop + wanted.reach() : 0,
             d_has_ended ? d_now : d_now - d_size / 8 - wanted.reach() };
}

// Those of a filter that is no longer than the overlap, so that the blocks join exactly.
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
            gains.push_back((size == d_size ? 1 : gain.real()) / static_cast<float>(d_size));
    }
    return gains;
}

MODCLASS_VECTORISED samples channeliser::coarse(const channel& wanted, period indices)
{
    const int size = d_size / wanted.d_coarse_decimation;
    const int hop = size / 4 * 3;
    const reals& gains = gains_for(size);
    samples output(indices.size(), sample());
    const period blocks = period{ (indices.begin + size / 8) / hop, divided_up(indices.end + size / 8, hop) } &
                          period{ std::max<int64_t>(d_count - length(d_blocks), 0), d_count };
    for (int64_t block = blocks.begin; block < blocks.end; ++block) {
        const samples& all = d_blocks[block % length(d_blocks)];
        samples bins(size);
        for (int k = 0; k < size; ++k)
            bins[k] = all[(wanted.d_coarse_bin + (2 * k < size ? k : k - size)) & (d_size - 1)] * gains[k];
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
    const int half = length(wanted.d_taps) / 2;
    const samples input = coarse(wanted, { indices.begin * stride - half, (indices.end - 1) * stride + half + 1 });
    samples output(indices.size());
    for (size_t k = 0; k < output.size(); ++k)
        output[k] = half == 0 ? input[k * stride]
                              : correlate(sample_view(input).subspan(k * stride, wanted.d_taps.size()), wanted.d_taps);
    const double turn = (wanted.d_center - static_cast<double>(wanted.d_coarse_bin) / d_size) * wanted.d_decimation;
    mix(output, -turn, -std::fmod(turn * static_cast<double>(indices.begin), 1.0));
    return output;
}

} // namespace gr::modclass::dsp
