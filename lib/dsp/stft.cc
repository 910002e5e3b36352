#include "stft.h"

#include <gnuradio/fft/window.h>

#include <bit>
#include <stdexcept>
#include <string>

namespace gr::modclass::dsp {
namespace {

int checked_size(int size, int hop)
{
    if (size < 4 || size > stft::largest_size || size % 2 != 0)
        throw std::invalid_argument("fft_size must be even and from 4 to " + std::to_string(stft::largest_size) +
                                    ", not " + std::to_string(size));
    if (hop < 1 || hop > stft::largest_size)
        throw std::invalid_argument("hop must be from 1 to " + std::to_string(stft::largest_size) + ", not " +
                                    std::to_string(hop));
    return size;
}

MODCLASS_VECTORISED void apply_window(const sample* frame, real_view window, samples& windowed)
{
    const auto* in = reinterpret_cast<const float*>(frame);
    auto* out = reinterpret_cast<float*>(windowed.data());
    for (size_t n = 0; n < window.size(); ++n)
        out[n] = finite_or_zero(in[n]) * window[n];
}

// The exponent, plus a polynomial in the mantissa: within 0.001 dB, and fused with the squaring.
MODCLASS_VECTORISED void write_decibels(sample_view bins, float* row)
{
    for (size_t n = 0; n < bins.size(); ++n) {
        const auto bits = std::bit_cast<int32_t>(std::norm(bins[n]) + tiny);
        const float m = std::bit_cast<float>((bits & 0x007FFFFF) | 0x3F800000) - 1;
        const float fraction = m * (1.4386380F + m * (-0.6777433F + m * (0.3218797F - m * 0.0828607F)));
        row[n] = 3.0103F * (static_cast<float>((bits >> 23) - 127) + fraction);
    }
}

} // namespace

stft::stft(int size, int hop)
    : d_hop(hop), d_frame(checked_size(size, hop)), d_bins(size), d_window(2 * d_frame.size()), d_fft(size)
{
    // One point longer makes GNU Radio's symmetric window periodic. Alternate signs put DC in the middle.
    const std::vector<float> hann = gr::fft::window::hann(size + 1);
    for (size_t n = 0; n < d_frame.size(); ++n)
        d_window[2 * n] = d_window[2 * n + 1] = hann[n] * (n % 2 == 0 ? 2.0F : -2.0F) / size;
}

size_t stft::frames_in(size_t count) const { return count < d_frame.size() ? 0 : (count - d_frame.size()) / d_hop + 1; }

void stft::decibels(sample_view x, float* rows)
{
    for (size_t frame = 0; frame < frames_in(x.size()); ++frame) {
        apply_window(&x[frame * d_hop], d_window, d_frame);
        d_fft(d_frame, d_bins);
        write_decibels(d_bins, rows + frame * size());
    }
}

} // namespace gr::modclass::dsp
